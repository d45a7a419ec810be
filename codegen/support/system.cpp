#include "support/system.hpp"

#include <unistd.h>
#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#define NOGDI
#include <fcntl.h>
#include <windows.h>
#endif

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>

namespace codegen {

void prepare_standard_streams() {
#ifdef _WIN32
  for (std::FILE* stream : {stdin, stdout, stderr})
    _setmode(_fileno(stream), _O_BINARY);
  const HANDLE console = GetStdHandle(STD_OUTPUT_HANDLE);
  if (DWORD mode = 0; GetConsoleMode(console, &mode))
    SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  // The code page belongs to the console, which outlives this program.
  static const UINT code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] { SetConsoleOutputCP(code_page); });
#endif
}

bool standard_output_is_terminal() { return isatty(STDOUT_FILENO) != 0; }

void read_pieces(const std::string& path, const piece_handler& take) {
  const auto cannot_read = [&] {
    return std::system_error{errno, std::generic_category(), "cannot read " + path};
  };
  const auto close = [](std::FILE* file) { return file == stdin ? 0 : std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file{
      path == "-" ? stdin : std::fopen(path.c_str(), "rb"), close};
  if (!file)
    throw cannot_read();
  // fread would wait until the block is full.
  char block[1 << 16];
  while (const auto size = read(fileno(file.get()), block, sizeof block)) {
    if (size < 0)
      throw cannot_read();
    take({block, static_cast<std::size_t>(size)});
  }
}

}
