#pragma once

#include <tilehal/aie/transaction_binary.hpp>

#include <doctest/doctest.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace aie = tilehal::aie;
using words = std::vector<std::uint32_t>;

#define CHECK_FAILS(call, text)                                                                    \
  CHECK_THROWS_WITH_AS(static_cast<void>(call), doctest::Contains(text), tilehal::error)

inline std::span<const std::byte> bytes_of(const words& all) {
  return std::as_bytes(std::span{all});
}

inline words words_of(std::span<const std::byte> all) {
  words result(all.size() / 4);
  std::memcpy(result.data(), all.data(), 4 * result.size());
  return result;
}

/// A binary of version 0.1 for 8 columns of AIE2P, from the words of its records.
inline words binary_of(const std::vector<words>& records) {
  words all{0x0604'0100, 0x0108, static_cast<std::uint32_t>(records.size()), 0};
  for (const words& record : records)
    for (const std::uint32_t word : record)
      all.push_back(word);
  all[3] = static_cast<std::uint32_t>(4 * all.size());
  return all;
}
