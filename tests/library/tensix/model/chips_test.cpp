// Blackhole's differences, the expanders and the costs, in bare words that ran on the simulator.

#include "reports.hpp"
#include "sequences.hpp"

#include <tilehal/tile/layout.hpp>

#include <doctest/doctest.h>

#include <cstring>

using namespace raw;
using tilehal::tensix::model::blackhole_a0;
using tilehal::tensix::model::wormhole_b0;

namespace {

program blackhole_init(uint32_t block) {
  program p;
  p.cfg(1, 0x0AAA'0000).cfg(2, 0).cfg(12, 0x20'0000).cfg(13, 0x400).cfg(18, 0).cfg(24, 0xFFFF);
  p.cfg(28, 0x1000).cfg(50, 0x100).cfg(57, 0x400).cfg(64, 0x15).cfg(65, 0x1'0001).cfg(68, 0);
  p.cfg(70, 0x551).cfg(72, 0x225 | 4 * block << 16).cfg(73, 1).cfg(84, 0x40).cfg(86, 0x10);
  p.push({0xB2050004, 0xB2250004, 0xB2260020, 0xB2271020, 0xB2282020, 0x5E2FFC00, 0x5E803C00});
  return p.push({0x51E0000A, 0x54E0000F});
}

program& pack_faces(program& p, uint32_t left_end, uint32_t right_end) {
  for (uint32_t i = 1; i <= 16; ++i)
    p.push({i < 8 ? 0x41000500 : i == 8 ? left_end : i < 16 ? 0x41000A00 : right_end});
  return p;
}

program blackhole_tile() {
  program p = blackhole_init(1);
  p.cfg(76, input / 16 - 1).cfg(69, output / 16 - 1).push({0xA2FF8400, 0x420000C1});
  move_rows(p, 64);
  pack_faces(p.push({0x3740000F, 0xA2020010}), 0x41008500, 0x41010A00);
  return pack_faces(p, 0x41008500, 0x41018A01).drain();
}

/// Three tiles by one MOP.
program blackhole_loop() {
  program p = blackhole_init(3);
  p.cfg(86, 32).cfg(76, input / 16 - 1).cfg(69, output / 16 - 129).cfg(209, 128);
  pack_faces(p.push({0xA2FF8400, 0x040001D1}), 0x41008500, 0x41010A00);
  move_rows(p.push({0x420200C1, 0xA2FF8008, 0xB8BF8345}), 64);
  p.push({0x3740000F, 0xA2020010}).mop(1, 2).mop(3, 0x040400D0).mop(4, 0x04000100);
  return p.mop(5, 0x040000F0).mop(6, 0x41018A01).push({0x01020000}).drain();
}

/// Three tiles by one MOP, on Wormhole's four packers.
program wormhole_loop() {
  program p;
  tilize_init(p, {}, 96);
  p.cfg(152, 0).cfg(153, 32).cfg(154, 16).cfg(155, 48).cfg(85, 31).cfg(97, 63).cfg(125, 95);
  p.cfg(64, input / 16 - 1).push({0x45008002, 0x45000003, 0x45BF7F00, 0x45800001, 0xB21F0000});
  p.push({0xA2FFA000, 0x04000111, 0x420A0081, 0x420200C1, 0xA2FF8078, 0x58000040, 0x48400140});
  move_rows(p, 64);
  p.push({0x3740000F, 0x5420000F, 0xA2FF8081, 0x41000F01});
  return p.mop(1, 0).mop(3, 0x04000110).push({0x01020000}).drain();
}

/// Whether `p` tilizes a row of `block` tiles whose datums all differ.
bool tilizes(const program& p, uint32_t block, const tilehal::tensix::model::chip& facts) {
  const std::size_t width = std::size_t{32} * block;
  bytes rows(64 * width);
  bytes tiles(rows.size());
  for (std::size_t i = 0; i < 32 * width; ++i) {
    const auto datum = static_cast<std::uint16_t>(0x3000 + i);
    std::memcpy(&rows[2 * i], &datum, 2);
    std::memcpy(&tiles[2 * tilehal::tiled_index(i / width, i % width, width)], &datum, 2);
  }
  coprocessor core{facts};
  core.write_l1(input, rows.data(), rows.size());
  p.run(core);
  core.require_idle();
  return read(core, output, tiles.size()) == tiles;
}

std::string on_blackhole(const program& p) {
  return report_of([&] { tilizes(p, 1, blackhole_a0); });
}

std::string on_wormhole(const program& p) {
  return report_of([&] { tilizes(p, 1, wormhole_b0); });
}

}

TEST_CASE("the sequences that ran on each simulator give the same tiles") {
  CHECK(tilizes(blackhole_tile(), 1, blackhole_a0));
  CHECK(tilizes(blackhole_loop(), 3, blackhole_a0));
  CHECK(tilizes(wormhole_loop(), 3, wormhole_b0));
}

TEST_CASE("what works on Wormhole and fails silently on Blackhole is reported") {
  const program p = blackhole_tile();
  CHECK(says(on_blackhole(with(p, 0xA2020010, {0xA2020080})), "matrix unit's condition is 4"));
  const program halves = with(p, 0x420000C1, {0x5E27FC00, 0x42088081, 0x420880C1});
  CHECK(says(on_blackhole(halves), "wrong unpack pattern: tilize mode reads 32 datums"));
}

TEST_CASE("the rest of Wormhole's words are refused on Blackhole") {
  const program p = blackhole_tile();
  CHECK(says(on_blackhole(tilize({}, 1)), "not modelled: cfg[8]"));
  CHECK(says(on_blackhole(with(p, 0xA2FF8400, {0xA2FFA000})), "not modelled: bits 0x00002000"));
  CHECK(says(on_blackhole(with(p, 0x5E803C00, {0x5E83FC00})), "a pack of 256 datums a row"));
  CHECK(says(on_blackhole(program{}.push({0x43800007})), "not modelled: action 7"));
  CHECK(says(on_blackhole(program{}.push({0x48400140})), "REG2FLOP on this chip"));
  CHECK(says(on_wormhole(program{}.push({0xB8BF8345})), "CFGSHIFTMASK on this chip"));
}

TEST_CASE("Blackhole's waits are checked") {
  CHECK(says(on_blackhole(with(blackhole_tile(), 0xA2FF8400, {})), "STALLWAIT on condition 10"));
  CHECK(says(on_blackhole(with(blackhole_tile(), 0xA2020010, {})), "does not wait for its data"));
  CHECK(says(on_blackhole(with(blackhole_loop(), 0xA2FF8008, {0x02000000})),
             "the packer may not have read cfg[69] yet; wait until it is idle"));
  CHECK(says(on_blackhole(with(blackhole_tile(), 0xA2020010, {0xA2020010, 0xB8BF8345})),
             "put a NOP between them"));
  CHECK(says(on_blackhole(with(blackhole_tile(), 0xA2020010, {0xA2020010, 0x50840002})),
             "leave their aligned group"));
}

TEST_CASE("on Blackhole, a bank has the format of the unpacker that filled it") {
  program p = blackhole_init(1).cfg(76, input / 16 - 1).push({0xA2FF8400, 0x420000C1});
  CHECK(says(on_blackhole(p.push({0x43800101, 0x28000000})), "float math on format 0"));
}

TEST_CASE("Blackhole has TEN-3868, but not where a bank is cleared as it is handed over") {
  const auto after_unpack_to_dst = [](std::initializer_list<uint32_t> pushes) {
    program p = blackhole_init(1).cfg(57, 0x800).cfg(64, 0x10).cfg(72, 0x8'0220).cfg(73, 0x11);
    p.cfg(76, input / 16 - 1).push({0xB2050000, 0xA2FF8400}).push(pushes);
    return on_blackhole(p);
  };
  CHECK(says(after_unpack_to_dst({0x420000C1}), "TEN-3868"));
  CHECK(says(after_unpack_to_dst({0x42000081, 0x43000101}), "not idle"));
}

TEST_CASE("each of Wormhole's packers is waited for") {
  for (const uint32_t condition : {8U, 16U, 32U, 64U})
    CHECK(says(on_wormhole(with(wormhole_loop(), 0xA2FF8078, {0xA2FF8078 - condition})),
               "may not have read cfg[57] yet"));
}

TEST_CASE("the expanders refuse what was never set up, or is still in use") {
  CHECK(says(on_wormhole(program{}.push({0x04000010})), "slot 0 was never recorded"));
  CHECK(says(on_wormhole(program{}.mop(1, 0).push({0x01000000})), "MOP word 3 was never stored"));
  CHECK(says(on_wormhole(program{}.push({0x01800000})), "a MOP of template 1"));
  CHECK(says(on_wormhole(program{}.push({0x04000021, 0x02000000})), "still recording"));
  CHECK(says(on_wormhole(program{}.push({0x58000040})), "read before it is set"));
  CHECK(says(on_wormhole(wormhole_loop().push({0x01000000}).mop(3, 0)), "a MOP may still be"));
}

TEST_CASE("a MOP's mask picks the skip words, and a recording may also run") {
  coprocessor core{tilehal::tensix::model::wormhole_b0};
  program p;
  p.push({0x04000033, 0x02000000, 0x02000000, 0x02000000}).mop(1, 1);
  p.mop(3, 0x04000030).mop(2, 0x04000020).mop(7, 0x02000000).mop(8, 0x02000000);
  p.push({0x01020002}).run(core);
  CHECK(core.cost().instructions == 3 + 5 + 2 + 5);
  CHECK(core.cost().stores == p.steps.size());
}

TEST_CASE("one packer with a drain after each tile is bound by 32 + 8 + 128 cycles") {
  coprocessor core{tilehal::tensix::model::wormhole_b0};
  tilize({}, 1).run(core);
  const auto before = core.cost();
  program second;
  tilize_tile(second, {}, 0);
  second.run(core);
  const auto cost = core.cost() - before;
  CHECK(cost.stores == 21);
  CHECK(cost.instructions == 18);
  CHECK(cost.cycles >= 168);
  CHECK(cost.cycles <= 168 + 6); // the instructions that hide behind nothing
}
