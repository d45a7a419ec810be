#pragma once

#include "kernel_case.hpp"

#include <tilehal/tile/format.hpp>

#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

/// A case with its data. The strings hold bytes.
struct trial {
  kernel_case kernel;
  std::string input;
  std::string operand;

  /// Lays the buffers out in L1. The input is `chunks` equal pages.
  void place(tilehal::data_format input_format, tilehal::data_format output_format,
             std::size_t output_bytes, std::uint32_t chunks = 1);
};

/// A chip's model, or its simulator.
struct machine {
  bool is_blackhole;
  bool is_simulator;

  /// Runs trials one after the other on one tile, with no reset between, and returns their outputs.
  /// Throws if one fails. A simulator runs in a process of its own, since it ends that process on
  /// an error. Exits with the status for a skip if the environment names no simulator.
  std::vector<std::string> operator()(const std::vector<trial>& trials) const;
};

// doctest may name a case after its line, so the cases of one line each get a namespace.
#define ON_MACHINE(space, title, check, ...)                                                       \
  namespace space {                                                                                \
  TEST_CASE(title) { check({__VA_ARGS__}); }                                                       \
  }

/// Test cases that call `check` with each chip's model, or its simulator, or both. Their names are
/// such as "wormhole model" and then `name`.
#define ON_MODELS(name, check)                                                                     \
  ON_MACHINE(on_wormhole_model, "wormhole model" name, check, false, false)                        \
  ON_MACHINE(on_blackhole_model, "blackhole model" name, check, true, false)
#define ON_SIMULATORS(name, check)                                                                 \
  ON_MACHINE(on_wormhole_simulator, "wormhole simulator" name, check, false, true)                 \
  ON_MACHINE(on_blackhole_simulator, "blackhole simulator" name, check, true, true)
#define ON_ALL_MACHINES(name, check) ON_MODELS(name, check) ON_SIMULATORS(name, check)

/// The `index`th word of type `T` in `bytes`.
template <class T> T word_at(const std::string& bytes, std::size_t index) {
  T word;
  std::memcpy(&word, &bytes.at((index + 1) * sizeof word - 1) + 1 - sizeof word, sizeof word);
  return word;
}

/// Datum `index` of Float16_b or Float32 data, as a number.
inline double number_at(const std::string& bytes, std::size_t index,
                        tilehal::data_format format = tilehal::data_format::Float16_b) {
  const std::uint32_t bits = format == tilehal::data_format::Float32
                                 ? word_at<std::uint32_t>(bytes, index)
                                 : std::uint32_t{word_at<std::uint16_t>(bytes, index)} << 16;
  return static_cast<double>(__builtin_bit_cast(float, bits));
}

/// The place of the first byte that differs, or -1: a far shorter failure than two whole strings.
inline long first_difference(const std::string& found, const std::string& expected) {
  if (found == expected)
    return -1;
  std::size_t i = 0;
  while (i < found.size() && i < expected.size() && found[i] == expected[i])
    ++i;
  return static_cast<long>(i);
}
