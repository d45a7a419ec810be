#pragma once

#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

namespace reference {

/// One row of a trace. A `block_write` counts as a "write".
struct bus_row {
  std::string op;
  std::uint64_t address = 0;
  std::uint32_t mask = UINT32_MAX;
  std::uint32_t value = 0;

  friend bool operator==(const bus_row&, const bus_row&) = default;
};

using bus_rows = std::vector<bus_row>;

/// The rows, one a line.
inline std::string text_of(const bus_rows& rows) {
  std::string text;
  for (const bus_row& row : rows) {
    char line[80];
    std::snprintf(line, sizeof line, "\n%s %llX mask %08X value %08X", row.op.c_str(),
                  static_cast<unsigned long long>(row.address), row.mask, row.value);
    text += line;
  }
  return text;
}

/// A backend that notes what it is asked for, as the one behind AMD's driver did.
struct recorder {
  bus_rows rows;

  template <class T> T read(std::uint64_t address) {
    static_assert(sizeof(T) == 4);
    rows.push_back({"read", address});
    return 0;
  }
  template <class T> void write(std::uint64_t address, T value) {
    static_assert(sizeof(T) == 4);
    rows.push_back({"write", address, UINT32_MAX, value});
  }
  template <class T> void write_masked(std::uint64_t address, T mask, T value) {
    rows.push_back({"mask_write", address, mask, value});
  }
  template <class T> bool poll_masked(std::uint64_t address, T mask, T value, std::uint64_t) {
    rows.push_back({"mask_poll", address, mask, value});
    return true;
  }
};

}
