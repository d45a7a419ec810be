#pragma once

#include "descriptors.hpp"
#include "recorder.hpp"

#include <algorithm>
#include <cstdint>
#include <string>

// Where tilehal does not follow AMD's driver. docs/ai-engine.md gives the same list.
namespace reference {

/// The accesses that ungate one tile, from nothing but the hardware's facts.
inline bus_rows ungating(bool is_aie1, std::uint64_t base, std::uint64_t column,
                         std::uint64_t row) {
  if (row == 0)
    return {};
  if (!is_aie1)
    return {{"mask_write", base + (column << 25) + 0xFFF20, 1, 1}};
  const std::uint64_t shim = base + (column << 23) + 0x36040;
  bus_rows rows{{"mask_write", shim, 1, 1}};
  for (std::uint64_t below = 1; below < row; ++below)
    rows.push_back({"mask_write", shim + (below << 18), 2, 2});
  return rows;
}

/// Whether a step uses a part of a shim that aie-rt accepts and the device lacks.
inline bool is_refused(step& input, const std::string& generation) {
  if (input.integer("/row") != 0)
    return false;
  const std::string op = input.text("/op");

  // aie-rt gives the shims of AIE-ML and AIE2P a second trace input, at an address where neither
  // its own register list nor the manual has a register.
  if (op == "connect")
    return generation != "aie1" && input.text("/slave") == "TRACE" &&
           input.integer("/slave_port") == 1;

  // aie-rt finds a NoC module in half of the columns. The Versal parts have fewer.
  constexpr std::int64_t vc1902[] = {2, 3, 6, 7, 10, 11, 18, 19, 26, 27, 34, 35, 42, 43, 46, 47};
  constexpr std::int64_t ve2802[] = {2, 3, 6, 7, 14, 15, 22, 23, 30, 31, 34, 35};
  const auto lacks = [&](const auto& columns) {
    return std::count(std::begin(columns), std::end(columns), input.integer("/col")) == 0;
  };
  return (op == "bd" || op.starts_with("lock_") || input.has("/dir")) &&
         (generation == "aie1" ? lacks(vc1902) : generation == "aieml" && lacks(ve2802));
}

/// The rows that tilehal must give for a step, given those that aie-rt gave.
inline bus_rows with_differences(bus_rows rows, step& input, const std::string& generation,
                                 std::uint64_t base) {
  const bool is_aie1 = generation == "aie1";
  const std::string op = input.text("/op");
  const auto row = static_cast<std::uint64_t>(input.integer("/row"));

  if (is_refused(input, generation))
    return {};

  // aie-rt also disables the input, which cuts off every other output that it feeds.
  if (op == "disconnect" && rows.size() == 2)
    rows.pop_back();

  // AIE-ML has no enable bit. aie-rt writes to a reserved one, through an empty mask.
  if ((op == "enable" || op == "disable") && !is_aie1)
    std::erase_if(rows, [](const bus_row& each) { return each.mask == 0; });

  // aie-rt leaves out what its own records say is on, and gates the tiles that they say are unused.
  // tilehal keeps no records: it turns on all that the tile needs, and nothing off. Each row in
  // which aie-rt turns a clock on stays expected.
  if (op == "request_tile") {
    const auto column = static_cast<std::uint64_t>(input.integer("/col"));
    bus_rows needed = ungating(is_aie1, base, column, row);
    for (const bus_row& each : rows)
      if (each.op == "mask_write" && each.value != 0 && each.address >= base &&
          std::find(needed.begin(), needed.end(), each) == needed.end())
        needed.push_back(each);
    return needed;
  }

  // aie-rt stores a value for a lock action that it turns off. tilehal cannot spell that.
  if (op == "bd" && is_aie1 && input.has("/lock_only")) {
    const bool no_acquire = turns_off(input, "acquire");
    if (row == 0)
      rows.at(2).value &= no_acquire ? ~0x6u : ~0x30u;
    else
      rows.at(0).value &= no_acquire ? ~0x3'0000u : ~0x18'0000u;
  }
  return rows;
}

}
