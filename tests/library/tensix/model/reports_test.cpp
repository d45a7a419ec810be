#include "reports.hpp"
#include "sequences.hpp"

#include <doctest/doctest.h>

#include <string>

using namespace raw;

namespace {

std::string report_on(const program& p) {
  return report_of([&] { result_of(p, 2048, {}, tile_of(0x3F80)); });
}

program initialized(const path& formats = {}) {
  program p;
  tilize_init(p, formats, 32);
  return p;
}

/// One tile, up to but without its drain.
program undrained(const path& formats = {}) {
  program p = tilize(formats, 1);
  p.steps.pop_back();
  return p;
}

/// One tile with a configuration word changed after init.
program configured(uint32_t index, uint32_t value, const path& formats = {}) {
  program p = initialized(formats);
  tilize_tile(p.cfg(index, value), formats, 0);
  return p;
}

constexpr path float32{0, 0, 0, 0};

}

TEST_CASE("removing any one wait, drain or wait condition is reported") {
  const program programs[] = {tilize({}, 2),
                              tilize(float32, 2),
                              tilize({14, 14, 14, 14}, 2),
                              pooling{.block = 2, .faces = 2}.reduce(),
                              pooling{.fill = 0x43000001, .phases = 4}.reduce(),
                              pooling{.faces = 2}.copy_faces(),
                              pooling{.block = 2, .faces = 2}.add_tiles()};
  int removed = 0;
  for (const program& correct : programs) {
    REQUIRE(report_on(correct) == "no report");
    for (std::size_t i = 0; i < correct.steps.size(); ++i) {
      const step& wait = correct.steps[i];
      const bool stall = wait.address == push_address && wait.value >> 24 == 0xA2;
      if (!stall && wait.address != drain_address)
        continue;
      INFO("program ", &correct - programs, ", step ", i);
      program broken = correct;
      broken.steps.erase(broken.steps.begin() + static_cast<std::ptrdiff_t>(i));
      CHECK(report_on(broken) != "no report");
      ++removed;
      for (uint32_t condition = 1; stall && condition < 0x8000; condition <<= 1)
        if ((wait.value & condition) != 0) {
          broken = correct;
          broken.steps[i].value = (wait.value & ~condition) | 0x4000; // the idle vector unit
          CHECK(report_on(broken) != "no report");
        }
    }
  }
  CHECK(removed == 54);
}

TEST_CASE("an instruction may not overtake the store that it needs") {
  const program p = tilize({}, 1);
  CHECK(report_on(with(p, 0xA2FFA000, {})) ==
        "Tensix model: UNPACR 0x42088081: configuration race: the store to cfg[61] may not have "
        "arrived; hold unpacker 0 with a STALLWAIT on condition 13");
  CHECK(says(report_on(with(p, 0xA2FFA000, {0xA2202000})), "configuration race")); // holds math
  CHECK(report_on(with(p, 0xA2FFA000, {0xA2042000})) == "no report"); // holds the unpackers

  SUBCASE("a drain does not deliver a store, and a load of the word does") {
    for (const bool load : {false, true}) {
      coprocessor core{tilehal::tensix::model::wormhole_b0};
      initialized().drain().run(core);
      if (load)
        CHECK(core.on_read(cfg_address(74), 32) == 16U);
      CHECK(says(report_of([&] { core.on_write(push_address, 0x42088081, 32); }),
                 load ? "no report" : "configuration race"));
    }
  }
  SUBCASE("a wait covers only the stores before it") {
    CHECK(says(report_on(initialized().push({0xA2FFA000}).cfg(64, 0).push({0x42088081})),
               "cfg[64] may not have arrived"));
  }
}

TEST_CASE("a store may not overtake an instruction that reads its word") {
  CHECK(says(report_on(undrained().cfg(64, 0)), "unpacker 0 may not have read cfg[64]"));
  CHECK(says(report_on(undrained().cfg(2, 0)), "the matrix unit may not have read cfg[2]"));
  CHECK(says(report_on(undrained().push({0xA2FF808E}).cfg(57, 0)), "the packer may not have read"));
  CHECK(report_on(undrained().cfg(104, 0).drain()) == "no report");
  CHECK(says(report_on(initialized().push({0xA2FFA000, 0x42088081, 0xB2030000})),
             "still be using thread register 3"));
}

TEST_CASE("a pack must wait for the unit that writes its rows") {
  const char* text = "the pack does not wait for its data";
  CHECK(says(report_on(with(tilize({}, 1), 0xA2020080, {0xA2020002})), text));
  CHECK(says(report_on(with(tilize(float32, 1), 0xA2020002, {0xA2020080})), text));
  CHECK(says(report_on(with(tilize({}, 1), 0xA2020080, {0xA2200080})), text));
  CHECK(says(report_on(with(tilize({}, 1), 0xA2020080, {0xA2020080, 0x10180000})), text));
}

TEST_CASE("Dst may not be overwritten while another unit may use it") {
  const char* text = "overwritten while a pack may still read it";
  CHECK(says(report_on(undrained().push({0x10180000})), text));
  CHECK(says(report_on(undrained().push({0x5420000F, 0x420880C1, 0x12002000})), text));
  CHECK(says(report_on(undrained(float32).push({0x5420000F, 0x42088081})), text));
  CHECK(report_on(undrained().push({0xA2200008, 0x10180000}).drain()) == "no report");
  CHECK(report_on(undrained().push({0x10100001}).drain()) == "no report"); // the other half
  CHECK(says(report_on(with(tilize(float32, 1), 0x5420000F, {0x10180000})),
             "overwritten while the matrix unit may still write it"));
  CHECK(says(report_on(with(pooling{}.reduce(), 0x10180000, {})), "before anything wrote"));
}

TEST_CASE("L1 that an instruction uses is out of bounds until a drain") {
  const auto after_tile = [](auto action) {
    coprocessor core{tilehal::tensix::model::wormhole_b0};
    undrained().run(core);
    return report_of([&] { action(core); });
  };
  CHECK(
      says(after_tile([](coprocessor& c) { c.on_read(output + 2047, 8); }), "read before a drain"));
  CHECK(after_tile([](coprocessor& c) { c.on_read(output + 2048, 8); }) == "no report");
  CHECK(after_tile([](coprocessor& c) { c.on_read(input, 32); }) == "no report");
  CHECK(says(after_tile([](coprocessor& c) { c.on_write(input, 0, 32); }), "unpacker 0 may still"));
  CHECK(
      says(after_tile([](coprocessor& c) { c.on_write(output, 0, 32); }), "the packer may still"));
  CHECK(says(after_tile([](coprocessor& c) { c.on_read(drain_address, 32); }), "drain race"));
  CHECK(says(after_tile([](coprocessor& c) { c.require_idle(); }), "not been drained"));

  program in_place = initialized();
  tilize_tile(in_place, {}, 0, input);
  CHECK(report_on(in_place) == "no report");
  CHECK(says(report_on(with(in_place, 0x41010101, {0x41010101, 0x5420000F, 0x42088081})),
             "L1 race: the packer may not have written"));
  CHECK(says(report_on(with(in_place, 0xA2020080, {0x5420000F, 0x42088081, 0xA2020080})),
             "L1 race: unpacker 0 may still be reading"));
}

TEST_CASE("compression left on is reported") {
  CHECK(says(report_on(configured(58, 0x550)), "compression left on: bit 0 of cfg[58]"));
  CHECK(says(report_on(configured(61, 0)), "compression left on: bit 0 of cfg[61]"));
}

TEST_CASE("a block that is unpacked before its math deadlocks") {
  const auto faces_that_fit = [](uint32_t fill) {
    const pooling shape{.fill = fill};
    program p;
    shape.init(p);
    coprocessor core{tilehal::tensix::model::wormhole_b0};
    p.run(core);
    for (uint32_t face = 0; face < 4; ++face) {
      program next;
      shape.unpack_face(next, 0, 0, face);
      if (report_of([&] { next.run(core); }).find("deadlock") != std::string::npos)
        return face;
    }
    return 4U;
  };
  CHECK(faces_that_fit(0x43000005) == 1);
  CHECK(faces_that_fit(0) == 2);
}

TEST_CASE("waiting for a bank that never comes deadlocks") {
  CHECK(
      says(report_on(with(tilize({}, 1), 0x420880C1, {0x42088081})), "deadlock: no bank of SrcA"));
  CHECK(says(report_on(with(pooling{}.reduce(), 0x428000C1, {})), "deadlock: no bank of SrcB"));
  CHECK(says(report_on(initialized().push({0xA2200800, 0x10180000})), "deadlock: a STALLWAIT"));
}

TEST_CASE("a bank changes hands only when its holder is known") {
  CHECK(says(report_on(with(tilize({}, 1), 0x3740000F, {0x37C0000F})), "SrcB is released before"));
  CHECK(says(report_on(program{}.push({0x43000007, 0x43000007, 0x43000007})), "bank race"));
  CHECK(says(report_on(with(tilize({}, 1), 0x3740000F, {})), "SrcA was never released"));
  CHECK(says(report_on(tilize(float32, 1).push({0x43000007})), "TEN-3868"));
  CHECK(says(report_on(with(tilize({}, 1), 0x41010101, {0x41010100})), "the last bit"));
}

TEST_CASE("what is undefined, or outside the memories, is refused") {
  CHECK(says(report_on(tilize({5, 1, 1, 1}, 1)), "undefined: format 5 cannot be unpacked as"));
  CHECK(says(report_on(configured(61, 1, float32)), "undefined: 32-bit format 0"));
  CHECK(says(report_on(configured(1, 0x00AA'0000)), "undefined: cfg[1] and cfg[58] differ"));
  CHECK(says(report_on(configured(45, 0x800)), "past the end of the bank"));
  CHECK(says(report_on(with(tilize({}, 1), 0x41000100, {0x50840020, 0x41000100})),
             "past the end of Dst"));
  program p = initialized();
  tilize_tile(p, {}, 0, tilehal::tensix::model::wormhole_b0.l1_bytes - 2032);
  CHECK(says(report_on(p), "past the end of L1"));
  coprocessor core{tilehal::tensix::model::wormhole_b0};
  CHECK(says(report_of([&] { read(core, tilehal::tensix::model::wormhole_b0.l1_bytes - 1, 2); }),
             "past the end of L1"));
}

TEST_CASE("what is not modelled is refused by name") {
  const auto refused = [](const program& p, const std::string& name) {
    return says(report_on(p), ("not modelled: " + name).c_str());
  };
  for (const uint32_t index : {4U, 12U, 54U, 62U, 300U})
    CHECK(refused(program{}.cfg(index, 0), "cfg[" + std::to_string(index) + "]"));
  CHECK(refused(program{}.cfg(14, 4), "bits 0x00000004"));
  CHECK(refused(program{}.push({0x26000000}), "opcode 0x26"));
  CHECK(refused(program{}.push({0xB2040000}), "thread register 4"));
  CHECK(refused(program{}.push({0xB2010040}), "bits 0x00000040"));
  CHECK(refused(program{}.push({0x42088080}), "UNPACR without bits 0 and 7"));
  CHECK(refused(program{}.push({0x41000500}), "a packer mask"));
  for (const uint32_t move : {0x0A000000U, 0x0B000000U, 0x13000000U})
    CHECK(refused(program{}.push({move}), "a move of one row"));
  CHECK(refused(program{}.push({0x0A002000}), "this move unless SrcB is Float16_b"));
  const program bf16_kept = program{}.cfg(1, 5U << 21).cfg(2, 1).push({0xA2FFA000});
  CHECK(refused(program{bf16_kept}.push({0x0A002000}), "a move from 16-bit Dst"));
  CHECK(refused(program{bf16_kept}.push({0x13004000}), "a move in this format"));
  CHECK(refused(program{{{0xFFB1'21B0, 0}}}, "this address"));
  CHECK(refused(program{{{0x102, 0}}}, "a 32-bit access"));
  CHECK(refused(configured(86, 0x111), "packers that are not all configured alike"));
  CHECK(refused(configured(61, 0x11), "format 5 unpacked as format 5 to Dst"));
  CHECK(refused(tilize({5, 5, 5, 1}, 1), "16-bit Dst packed through format 5 to format 1"));
  CHECK(refused(tilize({0, 0, 0, 5}, 1), "32-bit Dst packed through format 0 to format 5"));
  CHECK(refused(with(tilize({}, 1), 0x5E83FC00, {0x5E8FFC00}), "a pack of 1024 datums"));
  CHECK(says(report_of([] { result_of(pooling{}.reduce(), 2, {}, tile_of(0x4000)); }),
             "a scaler other than 1.0"));
}
