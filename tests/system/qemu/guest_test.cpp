// Runs in the guest, in this order: lockdown comes last, because it cannot be undone.
#include "edu.hpp"
#include "guest.hpp"

#include "library/backend/described.hpp"
#include <support/files.hpp>
#include <tilehal/backend/mapped.hpp>
#include <tilehal/backend/uio_interrupt.hpp>
#include <tilehal/tilehal.hpp>

#include <doctest/doctest.h>

namespace {

using namespace std::chrono_literals;
using doctest::Contains;
using tilehal::deadline;
using tilehal::mapped;
using tilehal::pci_bar;
using handle = tilehal::handle<mapped, decltype(edu::edu)>;

constexpr auto regs = edu::edu;
constexpr std::uint64_t device_buffer = 0x4'0000;

void check_accesses(handle device, section name) {
  const guest::marked witness{name};
  const auto id = device.read(regs.id);
  CHECK(id[regs.id.major] == 1);
  CHECK(id[regs.id.magic] == 0xED);
  device.write(regs.liveness = 0x1234'5678);
  CHECK(device.read(regs.liveness) == 0xEDCB'A987);
  device.write(regs.dma_source = 0x1122'3344'5566'7788, regs.dma_destination = 2);
  CHECK(device.read(regs.dma_source) == 0x1122'3344'5566'7788);
  device.modify(regs.dma_command.direction = regs.dma_command.direction.to_ram);
  device.write(regs.status.interrupt = false);
}

void check_factorial(handle device) {
  device.write(regs.factorial = 12);
  REQUIRE(device.poll(deadline{30s}, regs.status.busy = false).met);
  CHECK(device.read(regs.factorial) == 479'001'600);
}

void check_dma(handle device) {
  constexpr auto command = regs.dma_command;
  static unsigned char seed = 0;
  const guest::dma_page page = guest::lock_page();
  ++seed;
  for (unsigned i = 0; i < 256; ++i)
    page.bytes[i] = static_cast<unsigned char>(seed + i);
  guest::set_command(guest::bus_master, true);

  const auto transfer = [&](std::uint64_t from, std::uint64_t to, auto direction) {
    device.write(regs.dma_source = from, regs.dma_destination = to, regs.dma_count = 256);
    device.barrier(); // the buffer is written before the device starts
    device.write(command.direction = direction, command.run = true);
    REQUIRE(device.poll(deadline{30s}, command.run = false).met);
    device.barrier(); // the buffer is read only after the device has finished
  };
  transfer(page.physical, device_buffer, command.direction.from_ram);
  transfer(device_buffer, page.physical + 2048, command.direction.to_ram);
  CHECK(std::memcmp(page.bytes, page.bytes + 2048, 256) == 0);
  device.write(command.run = false);
}

void check_device(handle device, section name) {
  check_accesses(device, name);
  check_factorial(device);
  check_dma(device);
}

support::outcome command(std::vector<std::string> words) {
  words.insert(words.begin(), "/tilehal");
  return support::run(words);
}

/// The message of a command that fails with status 1.
doctest::String refusal(const std::vector<std::string>& words) {
  const support::outcome run = command(words);
  return run.status == 1 ? run.errors.c_str() : "another status";
}

}

TEST_CASE("through /dev/mem") {
  const auto placed = tilehal::based(regs, guest::bar_address());
  mapped bus{tilehal::dev_mem{}, tilehal::range_of(placed)};
  check_device(tilehal::open(bus, placed), section::dev_mem);

  const std::uint64_t liveness = guest::bar_address() + 4;
  const tilehal::read_only_mapped off_page{tilehal::dev_mem{}, {liveness, liveness + 3}};
  CHECK(off_page.read<std::uint32_t>(liveness) == ~static_cast<std::uint32_t>(section::end));
}

TEST_CASE("through resource0") {
  mapped bus{pci_bar{"00:04.0"}};
  CHECK(bus.range() == tilehal::address_range{0, 0xF'FFFF});
  check_device(tilehal::open(bus, tilehal::based(regs, 0)), section::bar);
  {
    const guest::marked witness{section::blocks};
    const std::uint64_t out[] = {1, 2, 3};
    std::uint32_t in[3];
    bus.write_block(0x80, out, 3);
    bus.read_block(0, in, 3);
  }
  const guest::marked witness{section::refused};
  CHECK(MESSAGE_OF(bus.read<std::uint32_t>(2)) == Contains("misaligned"));
  CHECK(MESSAGE_OF(bus.write<std::uint32_t>(0x10'0000, 0)) == Contains("outside the mapped range"));
  CHECK(MESSAGE_OF(tilehal::open(bus, tilehal::based(regs, 0xF'FF80))) == Contains("outside"));
}

TEST_CASE("through UIO, with interrupts") {
  CHECK(MESSAGE_OF(mapped{tilehal::uio_map{"/dev/uio0"}}) == Contains("no such device"));
  guest::bind_uio();
  mapped bus{tilehal::uio_map{"/dev/uio0"}};
  const handle device = tilehal::open(bus, tilehal::based(regs, 0));
  check_device(device, section::uio);

  CHECK(MESSAGE_OF(tilehal::uio_interrupt{"/dev/null"}) == Contains("is not a UIO device"));
  tilehal::uio_interrupt interrupt{"/dev/uio0"};
  device.modify(regs.status.interrupt = true);
  for (std::uint32_t round = 1; round <= 3; ++round) {
    CHECK(interrupt.wait(deadline{20ms}).timed_out());
    device.write(regs.factorial = 5);
    REQUIRE(interrupt.wait(deadline{30s}).met);
    CHECK(interrupt.count() == round);
    CHECK(device.read(regs.irq_status.factorial));
    CHECK(device.read(regs.factorial) == 120);
    device.write(regs.irq_ack.factorial = true);
  }
  device.modify(regs.status.interrupt = false);
}

TEST_CASE("the command reads, writes and dumps") {
  const std::string base = tilehal::to_hex(guest::bar_address());
  {
    const guest::marked witness{section::command_read};
    CHECK(command({"read", "/edu.regs", "ID.Magic", "DMA_COUNT", "--dev-mem", "--base", base})
              .output.starts_with(base + "  edu.ID = 0x010000ed\n      7:0  Magic = 237\n"));
  }
  {
    const guest::marked witness{section::command_write};
    CHECK(command({"write", "/edu.regs", "DMA_COUNT=0x100000002", "STATUS.Interrupt=1", "--pci",
                   guest::function})
              .status == 0);
    CHECK(command({"write", "/edu.regs", "STATUS.Interrupt=0", "--no-read", "--uio", "/dev/uio0"})
              .status == 0);
  }
  {
    const guest::marked witness{section::command_dry_run};
    CHECK(
        command({"write", "/edu.regs", "STATUS.Interrupt=1", "--dry-run", "--pci", guest::function})
            .status == 0);
  }
  CHECK(command({"dump", "/edu.regs", "--uio", "/dev/uio0"})
            .output.find("edu.DMA_COUNT = 0x0000000100000002") != std::string::npos);

  // edu has no FIFO, so this description says that one of its registers is one.
  guest::put("/tmp/fifo.regs",
             "tilehal 1\ndevice d\nmodule m at 0\n register ID at 0\n register FIFO "
             "at 8 rexternal\n register STATUS at 0x20\n register ACK at 0x64 wo\n");
  const guest::marked witness{section::command_dump};
  CHECK(
      command({"dump", "/tmp/fifo.regs", "--pci", guest::function}).output.find("m.FIFO skipped") !=
      std::string::npos);
}

TEST_CASE("each refusal says what to do") {
  const auto at = [](std::uint64_t physical) {
    return mapped{tilehal::dev_mem{}, {physical, physical + 3}};
  };
  CHECK(refusal({"read", "/edu.regs", "ID", "--dev-mem", "--base", "0x2000000"}) ==
        Contains("0x2000000..0x2000003 is RAM, which the kernel keeps to itself (STRICT_DEVMEM)"));
  CHECK(MESSAGE_OF(at(0xFEC0'0000)) == Contains("claimed by the driver \"IOAPIC 0\""));
  CHECK(MESSAGE_OF(mapped{pci_bar{"00:05.0"}}) == Contains("claimed by the driver \"nvme\""));
  CHECK(MESSAGE_OF(at(std::uint64_t{1} << 52)) == Contains("beyond this machine's physical"));
  CHECK(refusal({"dump", "/edu.regs", "--pci", "00:1f.7"}) == Contains("no such device; `lspci"));
  CHECK(MESSAGE_OF(mapped{pci_bar{guest::function, 3}}) == Contains("no such BAR"));
  CHECK(MESSAGE_OF(mapped{tilehal::uio_map{"/dev/uio0", 1}}) == Contains("no such map"));
  CHECK(refusal({"read", "/edu.regs", "ID", "--pci", guest::function, "--base", "0x100000"}) ==
        Contains("is past the BAR, which has 0x0..0xfffff"));

  const std::uint64_t bar = guest::bar_address();
  const Contains not_root{"permission denied: run as root"};
  REQUIRE(seteuid(1000) == 0);
  CHECK(MESSAGE_OF(at(bar)) == not_root);
  CHECK(MESSAGE_OF(mapped{pci_bar{guest::function}}) == not_root);
  CHECK(MESSAGE_OF(tilehal::uio_interrupt{"/dev/uio0"}) == not_root);
  REQUIRE(seteuid(0) == 0);

  const Contains is_off{"memory decoding is off, so every access would be lost. Turn it on: setpci "
                        "-s 0000:00:04.0 COMMAND=2:2"};
  guest::set_command(guest::memory_decoding, false);
  CHECK(MESSAGE_OF(at(bar)) == is_off);
  CHECK(MESSAGE_OF(mapped{pci_bar{guest::function}}) == is_off);
  CHECK(MESSAGE_OF(mapped{tilehal::uio_map{"/dev/uio0"}}) == is_off);
  guest::set_command(guest::memory_decoding, true);

  guest::put("/sys/kernel/security/lockdown", "integrity");
  CHECK(MESSAGE_OF(at(bar)) == Contains("the kernel is in lockdown"));
  CHECK(refusal({"dump", "/edu.regs", "--pci", guest::function}) == Contains("is in lockdown"));
  CHECK(mapped{tilehal::uio_map{"/dev/uio0"}}.read<std::uint32_t>(0) == 0x0100'00ED); // as advised
}
