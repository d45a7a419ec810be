#include "guest.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <system_error>

namespace guest {
namespace {

void require(bool success, const std::string& what) {
  if (!success)
    throw std::system_error{errno, std::generic_category(), what};
}

class file {
public:
  file(const std::string& path, int flags) : number{open(path.c_str(), flags, 0600)} {
    require(number >= 0, path);
  }
  file(const file&) = delete;
  file& operator=(const file&) = delete;
  ~file() { close(number); }

  [[nodiscard]] std::string start() const {
    char text[1024]{};
    require(read(number, text, sizeof text - 1) >= 0, "read");
    return text;
  }

  const int number;
};

/// These tests poke at physical memory and lock the kernel down, so a real machine must not run
/// them.
[[gnu::constructor]] void refuse_outside_the_guest() {
  if (file{"/proc/cmdline", O_RDONLY}.start().find("tilehal_guest=1") == std::string::npos) {
    std::fputs("This program runs only in the guest of the test qemu.devmem.\n", stderr);
    std::_Exit(1);
  }
}

void mark(section name) {
  static void* const registers =
      mmap(nullptr, 4096, PROT_WRITE, MAP_SHARED, file{folder + "/resource0", O_RDWR}.number, 0);
  require(registers != MAP_FAILED, "mmap");
  static_cast<volatile std::uint32_t*>(registers)[1] = static_cast<std::uint32_t>(name);
}

}

std::uint64_t bar_address() {
  return std::stoull(file{folder + "/resource", O_RDONLY}.start(), nullptr, 16);
}

void set_command(command_bit bit, bool on) {
  const file config{folder + "/config", O_RDWR};
  std::uint16_t command = 0;
  require(pread(config.number, &command, 2, 4) == 2, "config");
  command = static_cast<std::uint16_t>(on ? command | bit : command & ~bit);
  require(pwrite(config.number, &command, 2, 4) == 2, "config");
}

void put(const std::string& path, const std::string& text) {
  require(write(file{path, O_WRONLY | O_CREAT}.number, text.data(), text.size()) >= 0, path);
}

void bind_uio() {
  if (access("/dev/uio0", F_OK) == 0)
    return;
  for (const char* module : {"/uio.ko", "/uio_pci_generic.ko"})
    require(syscall(SYS_finit_module, file{module, O_RDONLY}.number, "", 0) == 0, module);
  put("/sys/bus/pci/drivers/uio_pci_generic/new_id", "1234 11e8");
}

dma_page lock_page() {
  constexpr std::uint64_t size = 4096, frame_bits = (std::uint64_t{1} << 55) - 1;
  void* const page =
      mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_LOCKED, -1, 0);
  require(page != MAP_FAILED, "mmap");
  std::memset(page, 0, size);
  std::uint64_t entry = 0;
  const auto place = static_cast<off_t>(reinterpret_cast<std::uintptr_t>(page) / size * 8);
  require(pread(file{"/proc/self/pagemap", O_RDONLY}.number, &entry, 8, place) == 8, "pagemap");
  return {static_cast<unsigned char*>(page), (entry & frame_bits) * size};
}

marked::marked(section name) { mark(name); }
marked::~marked() { mark(section::end); }

}
