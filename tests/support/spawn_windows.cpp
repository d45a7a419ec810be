// The tests' manifest makes UTF-8 their code page, so the functions that take `char` take UTF-8.
#include "support/spawn.hpp"

#include <windows.h>

#include <filesystem>
#include <memory>
#include <system_error>

namespace support {
namespace {

using handle = std::unique_ptr<void, decltype(&CloseHandle)>;

[[noreturn]] void fail(const std::string& what) {
  throw std::system_error{static_cast<int>(GetLastError()), std::system_category(), what};
}

handle open_for_child(const std::string& path, DWORD access) {
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  HANDLE file = CreateFileA(path.c_str(), access, 0, &inherited, OPEN_EXISTING, 0, nullptr);
  if (file == INVALID_HANDLE_VALUE)
    fail("cannot open " + path);
  return {file, CloseHandle};
}

/// `word` as the C library reads it back from a command line. There, backslashes are special only
/// when they come just before a quote.
std::string quoted(const std::string& word) {
  std::string result = "\"";
  std::size_t backslashes = 0;
  for (const char each : word) {
    if (each == '"')
      result.append(backslashes + 1, '\\');
    backslashes = each == '\\' ? backslashes + 1 : 0;
    result += each;
  }
  return result.append(backslashes, '\\') + '"';
}

}

std::vector<std::string> own_environment() {
  const std::unique_ptr<char, decltype(&FreeEnvironmentStringsA)> block{GetEnvironmentStringsA(),
                                                                        FreeEnvironmentStringsA};
  std::vector<std::string> variables;
  for (const char* each = block.get(); *each != '\0'; each += variables.back().size() + 1)
    variables.emplace_back(each);
  return variables;
}

int spawn_and_wait(const std::vector<std::string>& command,
                   const std::vector<std::string>& environment, const std::string& folder,
                   const standard_files& files) {
  std::string line, block;
  for (const std::string& word : command)
    line += quoted(word) + ' ';
  for (const std::string& variable : environment)
    block += variable + '\0';

  const handle input = open_for_child(files.input, GENERIC_READ);
  const handle output = open_for_child(files.output, GENERIC_WRITE);
  const handle errors = open_for_child(files.errors, GENERIC_WRITE);
  STARTUPINFOA start{};
  start.cb = sizeof start;
  start.dwFlags = STARTF_USESTDHANDLES;
  start.hStdInput = input.get();
  start.hStdOutput = output.get();
  start.hStdError = errors.get();
  PROCESS_INFORMATION child{};
  if (!CreateProcessA(nullptr, line.data(), nullptr, nullptr, TRUE, 0, block.data(),
                      std::filesystem::absolute(folder).string().c_str(), &start, &child))
    fail("cannot run " + command[0]);
  const handle process{child.hProcess, CloseHandle}, thread{child.hThread, CloseHandle};

  DWORD status = 0;
  WaitForSingleObject(process.get(), INFINITE);
  GetExitCodeProcess(process.get(), &status);
  return status <= 255 ? static_cast<int>(status) : -1; // a crash gives its exception's code
}

}
