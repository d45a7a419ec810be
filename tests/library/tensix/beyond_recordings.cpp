// What no recording holds, against results worked out here, on the model and on the simulator.

#include "machines.hpp"

#include <tilehal/tile/layout.hpp>
#include <tilehal/tile/tilize.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <span>

using namespace tilehal;
using enum data_format;
using ckernel::face_fill;

namespace {

/// Data that every path of its format keeps: no exponent field is all zeros or all ones.
std::string plain_data(data_format format, std::size_t datums) {
  std::minstd_rand random{static_cast<std::uint32_t>(datums)};
  std::string bytes(datums * datum_bytes(format), '\0');
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const auto byte = random() >> 8;
    bytes[i] = static_cast<char>((i + 1) % datum_bytes(format) == 0 ? (byte & 0x87) | 0x38 : byte);
  }
  return bytes;
}

std::string as_float16_b(const std::vector<int>& numbers) {
  std::string bytes;
  for (const int number : numbers) {
    const auto bits = __builtin_bit_cast(std::uint32_t, static_cast<float>(number));
    bytes += {static_cast<char>(bits >> 16), static_cast<char>(bits >> 24)};
  }
  return bytes;
}

std::string tilized(const std::string& rows, std::size_t size) {
  const std::size_t width = rows.size() / size / 32;
  std::string tiles(rows.size(), '\0');
  for (std::size_t i = 0; i < 32 * width; ++i)
    rows.copy(&tiles[tiled_index(i / width, i % width) * size], size, i * size);
  return tiles;
}

trial tilize_trial(kernel_case kernel, data_format input, data_format output) {
  trial run{kernel, plain_data(input, std::size_t{1024} * kernel.block), {}};
  run.place(input, output, std::size_t{kernel.block} * tile_bytes(output));
  return run;
}

tensix::kernel_options options_for(const tensix::format_path& path) {
  return {.float32_through_src_a = path.has(path.if_through_src_a),
          .bfp8_rounds_twice = path.has(path.if_rounds_twice)};
}

/// Tilizes each of these blocks on every path, and compares with host tilize.
void check_blocks(machine run, const std::vector<std::uint32_t>& blocks) {
  for (const tensix::format_path& path : tensix::detail::path_table::rows) {
    if (is_block_float(path.input))
      continue;
    std::vector<trial> trials;
    trials.reserve(blocks.size());
    for (const std::uint32_t block : blocks)
      trials.push_back(
          tilize_trial({.options = options_for(path), .block = block}, path.input, path.output));
    const std::vector<std::string> outputs = run(trials);
    for (std::size_t i = 0; i < blocks.size(); ++i) {
      tiling shape{32, std::size_t{32} * blocks[i], path.input, path.output, number_rule::device};
      if (path.has(path.if_through_src_a))
        shape.rule = number_rule::truncating;
      if (path.has(path.if_rounds_twice))
        shape.rule = number_rule::twice;
      std::string expected(shape.tiled_bytes(), '\0');
      tilehal::tilize(shape, std::span{trials[i].input}, std::span{expected});
      CHECK_MESSAGE(first_difference(outputs[i], expected) == -1, "path ",
                    &path - tensix::detail::path_table::rows, ", block ", blocks[i]);
    }
  }
}

/// One MOP takes 8 or 16 tiles, so these blocks end in the first, just after it, and in a later
/// one.
void check_some_blocks(machine run) { check_blocks(run, {1, 9, 17}); }

void check_all_blocks(machine run) {
  std::vector<std::uint32_t> blocks(40);
  std::iota(blocks.begin(), blocks.end(), 1U);
  check_blocks(run, blocks);
}

/// The simulators are quick, so the models take this slow test only where those are there too.
void check_all_blocks_and_model(machine run) {
  check_all_blocks(run);
  check_all_blocks({run.is_blackhole, false});
}

void check_copies(machine run) {
  for (const tensix::format_path& path : tensix::detail::path_table::rows) {
    if (path.input == Lf8 || is_block_float(path.input)) // no tilize keeps these formats
      continue;
    INFO(doctest::String{format_name(path.input)}, " to ",
         doctest::String{format_name(path.output)});
    kernel_case c{.options = options_for(path), .block = 3};
    const trial direct = tilize_trial(c, path.input, path.output);
    c.kind = case_kind::tilize_then_copy;
    const auto outputs = run({tilize_trial(c, path.input, path.output), direct});
    CHECK(first_difference(outputs[0], outputs[1]) == -1);
  }
}

void check_full_dst(machine run) {
  for (const data_format format : {Float16_b, Float32, UInt8}) {
    const std::uint32_t block = format == Float16_b ? 16 : 8;
    trial back = tilize_trial({.kind = case_kind::untilize, .block = block}, format, format);
    const std::string rows = back.input;
    back.input = tilized(rows, datum_bytes(format));
    // The tilize comes second, so it would meet the packer as the untilize left it.
    const auto outputs = run({back, tilize_trial({.block = block}, format, format)});
    CHECK(first_difference(outputs[0], rows) == -1);
    CHECK(first_difference(outputs[1], back.input) == -1);
  }
}

void check_smaller_block(machine run) {
  for (const data_format format : {Float16_b, Float32}) {
    trial last = tilize_trial({.block = 2, .init_block = 3}, format, format);
    const std::string expected = tilized(last.input, datum_bytes(format));
    last.input.resize(std::size_t{3} * tile_bytes(format));
    last.place(format, format, last.input.size());
    const std::string untouched(tile_bytes(format), '?');
    CHECK(first_difference(run({last})[0], expected + untouched) == -1);
  }
}

/// A reduction of small integers, whose result is exact.
struct reduction {
  trial run;
  std::vector<int> expected;

  explicit reduction(kernel_case c, data_format output = Float16_b) {
    const bool max = c.kind == case_kind::reduce_max;
    const std::size_t tile = c.faces == 1 ? 16 : 32;
    const std::size_t width = tile * std::max(c.block, c.init_block);
    std::minstd_rand random{c.faces * 16 + c.rows};
    std::vector<int> input(width * (c.faces > 2 ? 16 + c.rows : c.rows));
    for (int& number : input)
      number = static_cast<int>(random() % 15) - (max ? 15 : 7);

    expected.assign(tile * c.block, max ? -99 : 0);
    for (std::size_t column = 0; column < expected.size(); ++column)
      for (std::size_t face = column % tile / 16; face < c.faces; face += 2)
        for (std::size_t row = 0; row < c.rows; ++row) {
          const int number = input[(face / 2 * 16 + row) * width + column];
          expected[column] = max ? std::max(expected[column], number) : expected[column] + number;
        }

    c.fill = max ? face_fill::most_negative : face_fill::zero;
    run = {c, as_float16_b(input), as_float16_b(std::vector<int>(1024, 1))};
    run.place(Float16_b, output,
              (c.pack_as_tiles ? std::size_t{1024} * c.block : expected.size()) *
                  datum_bytes(output));
  }

  void check(const std::string& output) const {
    const kernel_case& c = run.kernel;
    INFO("faces ", c.faces, ", rows ", c.rows, ", block ", c.block);
    std::vector<double> wanted(output.size() / datum_bytes(c.output.format));
    for (std::size_t column = 0; column < expected.size(); ++column)
      wanted[c.pack_as_tiles ? tiled_index(0, column) : column] = expected[column];
    std::size_t wrong = 0;
    for (std::size_t i = 0; i < wanted.size(); ++i)
      wrong += number_at(output, i, c.output.format) == wanted[i] ? 0U : 1U;
    CHECK(wrong == 0);
  }
};

void check_reductions(machine run) {
  std::vector<reduction> all;
  for (const case_kind kind : {case_kind::reduce_max, case_kind::reduce_sum}) {
    for (std::uint32_t faces = 1; faces <= 4; ++faces) // one face is where the vendor's code hung
      for (std::uint32_t rows = 1; rows <= 16; ++rows)
        all.emplace_back(
            kernel_case{.kind = kind, .block = 1 + rows % 2, .faces = faces, .rows = rows});
    all.emplace_back(kernel_case{.kind = kind, .block = 16, .faces = 2});
    all.emplace_back(kernel_case{.kind = kind, .block = 3, .init_block = 8, .rows = 9});
    all.emplace_back(kernel_case{.kind = kind, .pack_as_tiles = true, .block = 2});
    all.emplace_back(kernel_case{.kind = kind, .block = 2}, Float32);
    for (const data_format output : {Float16_b, Float32})
      all.emplace_back(kernel_case{.kind = kind, .options = {.fp32_dest_acc = true}, .block = 8},
                       output);
  }
  using enum tensix::math_fidelity;
  for (const auto fidelity : {lofi, hifi2, hifi3})
    all.emplace_back(
        kernel_case{.kind = case_kind::reduce_sum, .options = {.fidelity = fidelity}, .block = 2});

  // First fill both banks of SrcB with ones, which a later sum must not see.
  trial ones = all.back().run;
  ones.kernel.kind = case_kind::whole_tiles;
  ones.place(Float16_b, Float16_b, 4096);
  std::vector<trial> trials{ones};
  for (const reduction& each : all)
    trials.push_back(each.run);
  const std::vector<std::string> outputs = run(trials);
  for (std::size_t i = 0; i < all.size(); ++i)
    all[i].check(outputs[i + 1]);
}

void check_wide_row(machine run) {
  const trial wide = tilize_trial({.block = 333}, Float16_b, Float16_b);
  CHECK(first_difference(run({wide})[0], tilized(wide.input, 2)) == -1);
}

/// `count` Float16_b numbers of either sign, spread over `binades` binades.
std::string scattered(std::minstd_rand& random, std::size_t count, unsigned binades) {
  std::string bytes;
  while (bytes.size() < 2 * count) {
    const auto datum = random() % 2 << 15 | (0x3E00 + random() % (binades << 7));
    bytes += {static_cast<char>(datum), static_cast<char>(datum >> 8)};
  }
  return bytes;
}

void check_after_other_software(machine run) {
  const trial mess = tilize_trial({.kind = case_kind::leave_a_mess}, Float16_b, Float16_b);
  const trial tiles = tilize_trial({.block = 2}, Float16_b, Float16_b);
  const reduction sum{kernel_case{.kind = case_kind::reduce_sum, .block = 2}};
  const auto outputs = run({mess, tiles, mess, sum.run});
  CHECK(first_difference(outputs[1], tilized(tiles.input, 2)) == -1);
  sum.check(outputs[3]);
}

void check_rounding_of_sums(machine run) {
  std::minstd_rand random{1};
  std::vector<trial> trials;
  for (std::uint32_t i = 0; i < 96; ++i) {
    kernel_case c{.kind = case_kind::reduce_sum, .fill = face_fill::zero, .reload = i % 5 < 3};
    c.options = {.fp32_dest_acc = i % 2 == 0,
                 .fidelity = static_cast<tensix::math_fidelity>(i / 2 % 4)};
    c.faces = 1 + i / 8 % 4;
    c.rows = 1 + static_cast<std::uint32_t>(random() % 16);
    const std::uint32_t chunks = 1 + i / 32;
    const std::size_t width = c.faces == 1 ? 16 : 32;
    const std::size_t datums = chunks * width * (c.faces > 2 ? 16 + c.rows : c.rows);
    const unsigned binades = i % 3 == 0 ? 24 : 4;
    trial sum{c, scattered(random, datums, binades), scattered(random, 1024, binades)};
    const data_format output = c.options.fp32_dest_acc ? Float32 : Float16_b;
    sum.place(Float16_b, output, width * datum_bytes(output), chunks);
    trials.push_back(sum);
  }
  const std::vector<std::string> expected = run(trials);
  const std::vector<std::string> found = machine{run.is_blackhole, false}(trials);
  for (std::size_t i = 0; i < trials.size(); ++i)
    CHECK_MESSAGE(first_difference(found[i], expected[i]) == -1, "trial ", i);
}

}

ON_MODELS(": blocks are right on every path", check_some_blocks)
ON_SIMULATORS(": blocks of 1 to 40 are right on every path", check_all_blocks_and_model)
ON_SIMULATORS(": the model rounds sums as the simulator does", check_rounding_of_sums)
ON_SIMULATORS(": a kernel starts whatever ran before", check_after_other_software)
ON_ALL_MACHINES(": a plain copy after uninit converts as a tilize does", check_copies)
ON_ALL_MACHINES(": all of Dst is untilized; the next init drops that geometry", check_full_dst)
ON_ALL_MACHINES(": a last block may be smaller than init's", check_smaller_block)
ON_ALL_MACHINES(": every count of faces and rows is reduced", check_reductions)
ON_ALL_MACHINES(": a row as wide as L1 allows", check_wide_row)
