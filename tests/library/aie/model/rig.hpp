#pragma once

#include "support/files.hpp"

#include <tilehal/aie/model/array.hpp>

#include <doctest/doctest.h>

#include <cstdint>
#include <initializer_list>
#include <numeric>
#include <string>
#include <vector>

namespace model = tilehal::aie::model;
using words = std::vector<std::uint32_t>;
using lines = std::vector<std::string>;

/// One tile of a model, reached with bare words: no map and no driver takes part.
struct bare_tile {
  model::array& array;
  tilehal::coord where;
  std::uint64_t base;

  /// Stores the values at rising offsets.
  void write(std::uint32_t offset, std::initializer_list<std::uint32_t> values) const {
    for (const std::uint32_t value : values)
      array.on_write(base + std::exchange(offset, offset + 4), value, 32);
  }
  void write(std::uint32_t offset, std::uint32_t value) const { write(offset, {value}); }

  [[nodiscard]] std::uint64_t read(std::uint32_t offset) const {
    return array.on_read(base + offset, 32).value();
  }

  /// Makes each word of the data memory hold `first` plus its own index.
  void number_memory(std::uint32_t first = 0) const {
    const auto memory = array.memory(where);
    std::iota(memory.begin(), memory.end(), first);
  }

  [[nodiscard]] words memory(std::size_t first, std::size_t count) const {
    const auto part = array.memory(where).subspan(first, count);
    return {part.begin(), part.end()};
  }
};

struct rig {
  explicit rig(const model::shape& of, const model::options& chosen = {.clocks_on = true})
      : shape{of}, array{of, chosen} {}

  bare_tile tile(unsigned column, unsigned row) {
    const bool aie1 = shape.family == model::generation::aie1;
    return {array,
            {column, row},
            shape.base + (std::uint64_t{column} << (aie1 ? 23 : 25)) + (row << (aie1 ? 18 : 20))};
  }

  /// Lets every transfer go as far as it can, and says what is left.
  lines settle() {
    array.run(3000);
    return array.stalls();
  }

  /// Replays what AMD's driver did in a scenario, and gives the steps whose polls never ended.
  /// `alter` may change a row, or drop it by giving false.
  template <class Alter> lines replay(const std::string& scenario, Alter alter) {
    static const std::vector<support::row> rows = support::parse_tsv(
        support::read_file(support::source_path("tests/reference/ai-engine/traces.tsv")));
    lines endless;
    unsigned played = 0;
    for (const support::row& recorded : rows)
      if (recorded.at("scenario") == scenario)
        if (support::row row = recorded; alter(row)) {
          ++played;
          if (!play(row))
            endless.push_back(row["step"]);
        }
    REQUIRE(played > 0);
    return endless;
  }

  lines replay(const std::string& scenario) {
    return replay(scenario, [](support::row&) { return true; });
  }

  model::shape shape;
  model::array array;

private:
  bool play(support::row& row) {
    const auto number = [&](const char* name) { return std::stoull(row[name], nullptr, 16); };
    const std::uint64_t address = number("address"), mask = number("mask");
    if (row["op"] == "read")
      return array.on_read(address, 32).has_value();
    if (row["op"] == "mask_poll") {
      for (int attempt = 0; attempt < 200; ++attempt)
        if ((array.on_read(address, 32).value() & mask) == number("value"))
          return true;
      return false;
    }
    const std::uint64_t kept =
        row["op"] == "mask_write" ? array.on_read(address, 32).value() & ~mask : 0;
    array.on_write(address, kept | number("value"), 32);
    return true;
  }
};

#define CHECK_FAILS(call, text) CHECK_THROWS_WITH_AS(call, doctest::Contains(text), tilehal::error)
