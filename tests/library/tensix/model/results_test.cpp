#include "sequences.hpp"

#include <tilehal/tile/tilize.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <bit>
#include <cstring>

using namespace raw;

namespace {

uint32_t datum_at(const bytes& data, std::size_t index, std::size_t size = 2) {
  uint32_t datum = 0;
  for (std::size_t i = 0; i < size; ++i)
    datum |= uint32_t{data.at(index * size + i)} << 8 * i;
  return datum;
}

double number_at(const bytes& data, std::size_t index, std::size_t size = 2) {
  return std::bit_cast<float>(datum_at(data, index, size) << (32 - 8 * size));
}

/// 1024 distinct ordinary Float16_b numbers.
bytes counting_tile() {
  bytes tile;
  for (uint32_t datum = 0x3000; datum < 0x3400; ++datum)
    tile.insert(tile.end(),
                {static_cast<std::uint8_t>(datum), static_cast<std::uint8_t>(datum >> 8)});
  return tile;
}

pooling pooling_of(const recorded::recording& r) {
  const std::string fill = r.note("fill");
  return {r.number("block"),
          r.number("num_faces"),
          r.number("face_r_dim"),
          r.noted_number("chunks"),
          r.noted_number("in_rows"),
          fill == "neginf" ? 0x43000005U
          : fill == "zero" ? 0x43000001U
                           : 0U,
          r["operation"] == "reduce_col_sum" ? r.noted_number("phases") : 0,
          r.noted_number("reload_srcB") != 0,
          r.noted_number("dst32") != 0};
}

path path_of(const recorded::recording& r) {
  return {hardware_code(r.format("in_format")), r.noted_number("reg"), r.noted_number("mid"),
          hardware_code(r.format("out_format")), r["in_format"] == "UInt8"};
}

program program_of(const recorded::recording& r) {
  const std::string& operation = r["operation"];
  if (operation == "tilize")
    return tilize(path_of(r), r.number("block"));
  if (operation == "srca_faces")
    return pooling_of(r).copy_faces();
  if (operation == "zero_srca_add")
    return pooling_of(r).add_tiles();
  REQUIRE((operation == "reduce_col_max" || operation == "reduce_col_sum"));
  return pooling_of(r).reduce();
}

void uninit(program& p, uint32_t format) {
  p.cfg(60, format + 0x20).cfg(74, 256).push({0x5E23FC00});
}

/// Copies the tile at `from` to Dst, face by face.
void copy_to_dst(program& p, uint32_t format, uint32_t from) {
  p.cfg(45, 256 * size_of(format)).cfg(53, 0x4'0001).cfg(64, from / 16 - 1);
  move_rows(p.push({0xA2FFA000, 0x5420000F, 0x42088081, 0x42088081, 0x42088081, 0x420880C1}), 64);
  p.push({0x3740000F});
}

void pack_faces(program& p) {
  p.cfg(8, 0x20'0000).cfg(57, output / 16 - 1);
  p.push({0xA2022080, 0x41000100, 0x41000100, 0x41000100, 0x41010101}).drain();
}

}

TEST_CASE("the model gives the simulator's output for every recording") {
  const auto all = recorded::recordings();
  REQUIRE(!all.empty());
  for (const recorded::recording& r : all) {
    INFO(r["name"]);
    const bytes expected = r.file("out");
    const bytes got = result_of(program_of(r), expected.size(), r.file("in"),
                                r["operation"] == "tilize" ? bytes{} : r.file("b"));
    CHECK(got == expected);
  }
}

TEST_CASE("a plain tile copy keeps every datum in place") {
  program p;
  tilize_init(p, {}, 32);
  uninit(p, 5);
  copy_to_dst(p, 5, input);
  pack_faces(p);
  CHECK(result_of(p, 2048, counting_tile()) == counting_tile());
}

TEST_CASE("a plain tile copy that is still in tilize mode is scrambled") {
  program p;
  tilize_init(p, {}, 32);
  copy_to_dst(p.cfg(74, 256).push({0x5E23FC00}), 5, input);
  pack_faces(p);
  const bytes got = result_of(p, 2048, counting_tile());
  int wrong = 0;
  for (uint32_t i = 0; i < 1024; ++i)
    wrong += datum_at(got, i) != 0x3000 + i ? 1 : 0;
  CHECK(wrong == 1024 - 4 * 16); // the row pitch spares only the first row of each face
}

TEST_CASE("packing row by row undoes tilize") {
  program p;
  tilize_init(p, {}, 32);
  tilize_tile(p, {}, 0, scaler);
  uninit(p, 5);
  copy_to_dst(p, 5, scaler);
  p.cfg(8, 32 << 12).cfg(57, output / 16 - 1).push({0x5E803C00, 0xB2220000, 0xA2022080});
  for (uint32_t i = 0; i < 64; ++i)
    p.push({0x50840000 + 32 * (i / 32) + 16 * (i % 2) + i / 2 % 16,
            i == 63 ? 0x41018101U : 0x41018100U});
  CHECK(result_of(p.drain(), 2048, counting_tile()) == counting_tile());
}

TEST_CASE("block formats unpack to the values that they stand for") {
  for (const uint32_t format : {6U, 7U}) {
    bytes tile(1088, format == 6 ? 0xA0 : 0x4A);
    std::fill_n(tile.begin(), 64, 0x7F);
    tile[1] = 0x80;
    program p;
    tilize_init(p, {format, format, 5, 5}, 32);
    uninit(p, format);
    copy_to_dst(p, format, input);
    pack_faces(p);
    const bytes got = result_of(p, 2048, tile);
    CHECK(number_at(got, 0) == -0.5);
    CHECK(number_at(got, 1) == (format == 6 ? -0.5 : 1.0));
    CHECK(number_at(got, 16) == -1.0);
    CHECK(number_at(got, 1022) == -0.5);
  }
}

TEST_CASE("the dummy unpack of the silicon workaround disturbs nothing") {
  const path float32{0, 0, 0, 0};
  bytes tile = counting_tile();
  tile.resize(4096, 0x41);
  program p = tilize(float32, 1);
  p.cfg(52, 0x19).cfg(60, 0x29).cfg(61, 1);
  p.push({0xA2FFA000, 0xB2030004, 0x5420000F, 0x5E203C00, 0x42000081, 0x43000007});
  p.push({0xA2200400, 0x3740000F}).drain();
  CHECK(result_of(p, 4096, tile) == result_of(tilize(float32, 1), 4096, tile));
}

TEST_CASE("without the zero flag, UInt16 loses its multiples of 256") {
  program p;
  tilize_init(p, {9, 9, 9, 9}, 32);
  tilize_tile(p.cfg(2, 0), {9, 9, 9, 9}, 0);
  const bytes got = result_of(p, 4, counting_tile());
  CHECK(datum_at(got, 0) == 0);
  CHECK(datum_at(got, 1) == 0x3001);
}

TEST_CASE("rows past the face's height keep the fill, or else an earlier face") {
  const bytes one = tile_of(0x3F80);
  const pooling sum{.faces = 1, .rows = 9, .fill = 0x43000005, .phases = 4};
  CHECK(datum_at(result_of(sum.reduce(), 32, one, one), 0) == 0xFF80);

  coprocessor core{tilehal::tensix::model::wormhole_b0};
  core.write_l1(input, one.data(), one.size());
  core.write_l1(scaler, one.data(), one.size());
  pooling{.faces = 2, .fill = 0, .phases = 4}.reduce().run(core);
  pooling{.faces = 1, .rows = 9, .fill = 0, .phases = 4}.reduce().run(core);
  CHECK(number_at(read(core, output, 2), 0) == 16.0);
}

TEST_CASE("each multiply phase adds its own bits") {
  const bytes a = tile_of(0x3F81);
  const auto product = [&](uint32_t phases) {
    const pooling sum{.faces = 1, .rows = 1, .fill = 0x43000001, .phases = phases, .wide = true};
    return number_at(result_of(sum.reduce(), 4, a, a), 0, 4);
  };
  CHECK(product(1) == 1.0);
  CHECK(product(4) == 129.0 * 129.0 / 16384);
}

TEST_CASE("without PACR's last bit the next tile is appended, whatever its address") {
  program p = tilize({}, 1);
  p.steps[p.steps.size() - 2].value = 0x41010100;
  tilize_tile(p, {}, 0, scaler);
  const bytes got = result_of(p, 4096, counting_tile());
  CHECK(datum_at(got, 1024) == 0x3000);
  CHECK(datum_at(got, 2047) == 0x33FF);
}

TEST_CASE("L1 is little-endian memory for loads and stores of each width") {
  coprocessor core{tilehal::tensix::model::wormhole_b0};
  core.on_write(0x100, 0x1122'3344, 32);
  core.on_write(0x101, 0xAA, 8);
  CHECK(core.on_read(0x100, 32) == 0x1122'AA44U);
  CHECK(core.on_read(0x102, 16) == 0x1122U);
  CHECK(core.on_read(tilehal::tensix::model::wormhole_b0.l1_bytes - 1, 8) == 0U);
}

TEST_CASE("the model and host tilize, which share no code, agree on every 16-bit pattern") {
  for (const recorded::recording& r : recorded::recordings()) {
    if (r["operation"] != "tilize" || r.number("block") > 2)
      continue;
    INFO(r["name"]);
    const tilehal::tiling shape{32, 2048, r.format("in_format"), r.format("out_format"), r.rule()};
    const uint32_t size = datum_bytes(shape.matrix_format);
    bytes matrix(shape.matrix_bytes());
    for (uint32_t i = 0; i < 0x1'0000; ++i) {
      const uint32_t datum = (i * 37 << 16 | (i * 40503 & 0xFFFF)) >> (32 - 8 * size);
      std::memcpy(&matrix[std::size_t{i} * size], &datum, size);
    }
    bytes tiles(shape.tiled_bytes());
    tilehal::tilize(shape, matrix, tiles, {.path = tilehal::vector_path::plain});
    CHECK(result_of(tilize(path_of(r), 64), tiles.size(), matrix) == tiles);
  }
}
