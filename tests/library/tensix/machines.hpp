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

/// Runs trials one after the other on one tile, with no reset between, and gives their outputs.
/// Throws if one fails.
using machine = std::vector<std::string> (*)(const std::vector<trial>&);

std::vector<std::string> run_on_model(const std::vector<trial>& trials);

/// Runs in a process of its own, since the simulator ends its process on an error. Exits with the
/// status for a skip if TILEHAL_TTSIM is not set.
std::vector<std::string> run_on_simulator(const std::vector<trial>& trials);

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
