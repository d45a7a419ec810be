// Every file here is the test's own. tests/system/qemu has the real /dev/mem, BAR and UIO device.
#include "described.hpp"

#include <support/files.hpp>
#include <tilehal/backend/deadline.hpp>
#include <tilehal/backend/mapped.hpp>
#include <tilehal/backend/uio_interrupt.hpp>
#include <tilehal/core/wait.hpp>
#include <tilehal/embed/regs.hpp>
#include <tilehal/tilehal.hpp>

#include <doctest/doctest.h>

#include <thread>

namespace {

using namespace std::chrono_literals;
using namespace tilehal::literals;
using doctest::Contains;
using tilehal::address_range;
using tilehal::mapped;
using tilehal::plain_file;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

const u64 page = tilehal::detail::page_size();

/// Bytes in which each 32-bit word holds its own offset.
std::string counting(u64 size) {
  std::string bytes(size, '\0');
  for (u32 offset = 0; offset < size; offset += 4)
    std::memcpy(&bytes[offset], &offset, 4);
  return bytes;
}

template <class Bus>
concept can_write = requires(Bus& bus) { bus.template write<u32>(0, 0); } ||
                    requires(Bus& bus, u32* words) { bus.template write_block<u32>(0, words, 1); };
static_assert(can_write<mapped> && !can_write<tilehal::read_only_mapped>);
static_assert(!std::is_constructible_v<mapped, tilehal::dev_mem>, "it needs a range");

}

TEST_CASE("a base off a page boundary is reached, with its in-page offset added once") {
  const support::scratch_folder folder;
  const std::string path = folder.write("memory", counting(4 * page));
  for (const u64 origin : {u64{0}, u64{0x200'0000'0000}, u64{0x4000'0F08}})
    for (const u64 start : {u64{0}, u64{0x124}, page - 4, page, page + 0x124}) {
      const tilehal::read_only_mapped bus{plain_file{path, origin},
                                          {origin + start, origin + start + page + 3}};
      CHECK(bus.read<u32>(origin + start) == start);
      CHECK(bus.read<u32>(origin + start + page) == start + page);
      CHECK(tilehal::direct::read<u32>(bus.locate(origin + start + 8, origin + start + 11)) ==
            start + 8);
    }
}

TEST_CASE("writes reach the file at their own width, and no other byte") {
  const support::scratch_folder folder;
  const std::string path = folder.write("memory", std::string(24, '.'));
  mapped bus{plain_file{path, 0x1000}};
  CHECK(bus.range() == address_range{0x1000, 0x1017});
  const std::uint16_t halves[] = {0x6262, 0x6363};
  bus.write<std::uint8_t>(0x1001, 'a');
  bus.write_block(0x1004, halves, 2);
  bus.write<u64>(0x1010, 0x6464'6464'6464'6464);
  bus.barrier();
  CHECK(support::read_file(path) == ".a..bbcc........dddddddd");
  std::uint16_t back[2]{};
  bus.read_block(0x1004, back, 2);
  CHECK(back[1] == 0x6363);
}

TEST_CASE("a raw access outside the range, or misaligned, is an error and writes nothing") {
  const support::scratch_folder folder;
  const std::string path = folder.write("memory", counting(page));
  mapped bus{plain_file{path}, {0x100, 0x1FF}};
  const u32 words[2]{};
  CHECK(FAILURE(bus.read<u32>(0xFC)) ==
        path + ": 0xfc..0xff is outside the mapped range 0x100..0x1ff");
  CHECK(MESSAGE_OF(bus.write<u32>(0x200, 0)) == Contains("outside"));
  CHECK(MESSAGE_OF(bus.write_block(0x1FC, words, 2)) == Contains("0x1fc..0x203 is outside"));
  CHECK(MESSAGE_OF(bus.write_block(0x100, words, SIZE_MAX / 4 + 2)) == Contains("outside"));
  CHECK(MESSAGE_OF(bus.read<u64>(UINT64_MAX - 3)) == Contains("outside"));
  CHECK(MESSAGE_OF(bus.locate(0x100, 0x200)) == Contains("outside"));
  CHECK(MESSAGE_OF(bus.write<u64>(0x104, 0)) == Contains("misaligned for a 64-bit access"));
  CHECK(support::read_file(path) == counting(page));
}

TEST_CASE("a handle is refused where the origin would misalign a 64-bit register") {
  static constexpr char text[] = "tilehal 1\nmodule CLOCK at 0x10\n  register NOW at 0 width 64\n";
  constexpr auto clock = tilehal::embed::regs<text>["clock"_name];
  const support::scratch_folder folder;
  const std::string path = folder.write("memory", counting(32));
  mapped aligned{plain_file{path, 8}}, skewed{plain_file{path, 4}};
  CHECK(tilehal::open(aligned, clock).read(clock["now"_name]) == 0xC'0000'0008);
  CHECK(FAILURE(tilehal::open(skewed, clock)) ==
        "CLOCK: the mapping's origin misaligns its widest registers");
}

TEST_CASE("a move keeps pointers valid, and leaves nothing behind") {
  const support::scratch_folder folder;
  const plain_file file{folder.write("memory", counting(page))};
  mapped first{file}, second{file, {0, 3}};
  const std::uintptr_t pointer = first.locate(8, 11);
  second = std::move(first);
  CHECK(second.locate(8, 11) == pointer);
  CHECK(tilehal::direct::read<u32>(pointer) == 8);
  // NOLINTNEXTLINE(bugprone-use-after-move)
  CHECK(FAILURE(first.read<u32>(0)) == "mapped: it has been moved from");
}

TEST_CASE("a file that cannot hold the range is refused, not left to raise SIGBUS") {
  const support::scratch_folder folder;
  const std::string path = folder.write("memory", counting(16));
  CHECK(MESSAGE_OF(mapped{plain_file{path}, {0, 16}}) ==
        Contains("0x0..0x10 is past the file, which has 0x0..0xf"));
  CHECK(MESSAGE_OF(mapped{plain_file{path, 8}, {0, 11}}) == Contains("is before the file"));
  CHECK(MESSAGE_OF(mapped{plain_file{path}, {8, 4}}) == Contains("ends before it starts"));
  CHECK(MESSAGE_OF(mapped{plain_file{path, 2}}) == Contains("would misalign"));
  CHECK(MESSAGE_OF(mapped{plain_file{path, UINT64_MAX - 3}}) == Contains("beyond 64 bits"));
  CHECK(MESSAGE_OF(mapped{plain_file{folder.write("empty", "")}}) == Contains("it is empty"));
  CHECK(MESSAGE_OF(mapped{plain_file{folder.path("absent")}}) == Contains("no such file"));
  CHECK(MESSAGE_OF(mapped{plain_file{folder.path()}}) == Contains("Is a directory"));
}

TEST_CASE("a range holds just what some modules or tiles need") {
  const auto& chip = described(R"(
module a at 0x10000
  columns 1..3 stride 0x1000
  rows 1..2 stride 0x100
  register R{0..1} at 0x10 stride 8
module b at base+0x40
  register R at 4 width 16)");
  const tilehal::base_address base{0x20000};
  CHECK(tilehal::range_of(chip[0]) == address_range{0x11110, 0x1321B});
  CHECK(tilehal::range_of(chip, base) == address_range{0x11110, 0x20045});
  CHECK(tilehal::range_of_tiles({2, 0}, {2, 1}, chip, base) == address_range{0x12110, 0x1211B});
  CHECK(FAILURE(tilehal::range_of_tiles({4, 0}, {9, 9}, chip[0])).ends_with("that rectangle"));
}

TEST_CASE("a BAR smaller than a page lies within the page that its file maps") {
  const support::scratch_folder folder;
  folder.write("pci/resource",
               "0xfeb00200 0xfeb002ff 0x40200\n0xc000 0xc03f 0x40101\n0x0 0x0 0x0\n");
  folder.write("pci/resource0", counting(page));
  folder.write("pci/config", std::string{"1234\x02\x00", 6});
  const std::string device = folder.path("pci");
  CHECK(mapped{tilehal::pci_bar{device}}.read<u32>(0x10) == 0x210);
  CHECK(mapped{tilehal::pci_bar{device, 0, 0xfeb00200}}.read<u32>(0xfeb002fc) == 0x2FC);
  CHECK(MESSAGE_OF(mapped{tilehal::pci_bar{device}, {0xfeb00200, 0xfeb00203}}) ==
        Contains("is past the BAR, which has 0x0..0xff. If these addresses are physical, give it "
                 "the origin 0xfeb00200"));
  CHECK(MESSAGE_OF(mapped{tilehal::pci_bar{device, 1}}) == Contains("I/O ports"));
  CHECK(MESSAGE_OF(mapped{tilehal::pci_bar{device, 2}}) == Contains("no such BAR"));

  folder.write("pci/config", std::string{"1234\x05\x00", 6});
  CHECK(MESSAGE_OF(mapped{tilehal::pci_bar{device}}) == Contains("memory decoding is off"));
  folder.write("pci/physfn/config", "");
  CHECK(FAILURE(mapped{tilehal::pci_bar{device}}).empty());
}

TEST_CASE("a UIO map's in-page offset is added once, whichever way its driver states it") {
  for (const auto& [address, size] : {std::pair{"0x40000000", "0x240"}, {"0x40000200", "0x40"}}) {
    const support::scratch_folder folder;
    folder.write("class/uio3/maps/map1/addr", address);
    folder.write("class/uio3/maps/map1/size", size);
    folder.write("class/uio3/maps/map1/offset", "0x200\n");
    tilehal::uio_map source{folder.write("uio3", counting(2 * page)), 1, 0, folder.path("class")};
    const mapped bus{source};
    CHECK(bus.range() == address_range{0, 0x3F});
    CHECK(bus.read<u32>(4) == page + 0x204);
    CHECK(mapped{source, {0x10, 0x13}}.read<u32>(0x10) == page + 0x210);
    source.map = 0;
    CHECK(MESSAGE_OF(mapped{source}) == Contains("no such map"));
  }
}

TEST_CASE("an interrupt refuses a file that is not a UIO device, and leaves it whole") {
  const support::scratch_folder folder;
  const std::string path = folder.write("memory", counting(16));
  CHECK(MESSAGE_OF(tilehal::uio_interrupt{path}) == Contains("is not a UIO device"));
  CHECK(support::read_file(path) == counting(16));
}

TEST_CASE("a barred range is put down to RAM, or to the innermost owner") {
  const std::string iomem = "00100000-0ffdffff : System RAM\n  01000000-01e01ef1 : Kernel code\n"
                            "10000000-febfffff : PCI Bus 0000:00\n"
                            "  feb00000-febfffff : 0000:00:04.0\n    feb00000-febfffff : e1000\n";
  const auto why = [&](u64 first) {
    return tilehal::detail::why_range_is_barred({first, first + 3}, iomem);
  };
  CHECK(why(0x100'0000).starts_with("0x1000000..0x1000003 is RAM"));
  CHECK(why(0xfeb0'0010).find("claimed by the driver \"e1000\"") != std::string::npos);
}

TEST_CASE("a wait looks once more after its deadline") {
  int looks = 0;
  const auto descheduled = [&] {
    std::this_thread::sleep_for(2ms);
    return ++looks == 2;
  };
  CHECK(tilehal::wait_until(tilehal::deadline{1ms}, descheduled).met);

  const auto start = tilehal::deadline::clock::now();
  CHECK(tilehal::wait_until(tilehal::deadline{5ms}, [] { return false; }).timed_out());
  CHECK(tilehal::deadline::clock::now() - start >= 5ms);
  CHECK(tilehal::deadline{std::chrono::hours::max()}.remaining() > 24h);
  CHECK(tilehal::deadline{std::chrono::hours::min()}.remaining() == 0s);
}
