// Boots Linux with QEMU's edu device, where guest_test.cpp runs, and then holds QEMU's own record
// of what reached the device to what the library promises.
#include "sections.hpp"

#include <support/files.hpp>

#include <doctest/doctest.h>

#include <unistd.h>

#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <sstream>

namespace {

/// For each section, its accesses as "R32@0x20 W64@0x80=0x1 ".
std::map<section, std::string> sections_of(const std::string& trace) {
  std::map<section, std::string> sections;
  section current = section::end;
  std::istringstream lines{trace};
  for (std::string line; std::getline(lines, line);) {
    std::uint64_t address = 0, value = 0;
    unsigned size = 0;
    if (!line.ends_with("'edu-mmio'"))
      continue;
    REQUIRE(std::sscanf(line.c_str() + line.find(" addr "),
                        " addr %" SCNx64 " value %" SCNx64 " size %u", &address, &value,
                        &size) == 3);
    const bool writing = line.find("ops_write") != line.npos;
    const std::uint64_t offset = address % 0x10'0000;
    if (writing && offset == 4 && value >> 16 == static_cast<std::uint32_t>(section::end) >> 16) {
      current = static_cast<section>(value);
      sections.try_emplace(current);
      continue;
    }
    std::ostringstream text;
    text << (writing ? 'W' : 'R') << 8 * size << "@0x" << std::hex << offset;
    if (writing)
      text << "=0x" << value;
    sections[current] += text.str() + ' ';
  }
  return sections;
}

}

TEST_CASE("the guest's tests pass, and the device saw exactly the promised accesses") {
  if (access(KERNEL, R_OK) != 0) {
    std::puts("There is no kernel: see qemu.kernel.");
    std::exit(77);
  }
  const support::scratch_folder folder;
  const support::outcome guest = support::run({"timeout",
                                               "280",
                                               QEMU,
                                               "-accel",
                                               "tcg",
                                               "-M",
                                               "pc",
                                               "-m",
                                               "768",
                                               "-nic",
                                               "none",
                                               "-nodefaults",
                                               "-display",
                                               "none",
                                               "-serial",
                                               "stdio",
                                               "-no-reboot",
                                               "-device",
                                               "edu,addr=4,dma_mask=0xffffffff",
                                               "-device",
                                               "nvme,addr=5,serial=1",
                                               "-kernel",
                                               KERNEL,
                                               "-initrd",
                                               INITRD,
                                               "-append",
                                               "console=ttyS0 quiet panic=-1 tilehal_guest=1",
                                               "-trace",
                                               "memory_region_ops_*",
                                               "-D",
                                               folder.path("trace")});
  INFO(guest.output, guest.errors);
  REQUIRE(guest.output.find("guest status: 0.") != std::string::npos);
  REQUIRE(guest.output.find("0 failed | 0 skipped") != std::string::npos);

  const std::map<section, std::string> seen = sections_of(support::read_file(folder.path("trace")));
  // A snapshot is one read. A write never reads, a modify of a field beside others reads once, and
  // each register has its own width.
  for (const section backend : {section::dev_mem, section::bar, section::uio})
    CHECK(seen.at(backend) == "R32@0x0 W32@0x4=0x12345678 R32@0x4 W64@0x80=0x1122334455667788 "
                              "W64@0x88=0x2 R64@0x80 R64@0x98 W64@0x98=0x2 W32@0x20=0x0 ");
  CHECK(seen.at(section::blocks) ==
        "W64@0x80=0x1 W64@0x88=0x2 W64@0x90=0x3 R32@0x0 R32@0x4 R32@0x8 ");
  CHECK(seen.at(section::refused).empty());
  CHECK(seen.at(section::command_read) == "R32@0x0 R64@0x90 ");
  CHECK(seen.at(section::command_write) ==
        "W64@0x90=0x100000002 R32@0x20 W32@0x20=0x80 W32@0x20=0x0 ");
  CHECK(seen.at(section::command_dry_run).empty());
  CHECK(seen.at(section::command_dump) == "R32@0x0 R32@0x20 ");
}
