#pragma once

#include <tilehal/ckernel/buffer_config.hpp>
#include <tilehal/ckernel/engine.hpp>
#include <tilehal/tensix/format_path.hpp>

#include <cstdint>

enum class case_kind : std::uint8_t {
  tilize,
  tilize_then_copy, ///< and after uninit, copies the tiles through Dst in reverse order
  untilize,
  reduce_max,
  reduce_sum,
  faces,        ///< gives what SrcA held, a tile for each of the block's
  whole_tiles,  ///< the same with zero_srcA, and with the second operand added
  leave_a_mess, ///< sets state that the engine never does, as other software may; no model has it
};

/// One run of the test kernel. The host and the firmware lay it out alike.
struct kernel_case {
  case_kind kind = case_kind::tilize;
  ckernel::face_fill fill = ckernel::face_fill::none;
  bool reload = true;
  bool pack_as_tiles = false; ///< of a reduction, in place of one row
  tilehal::tensix::kernel_options options = {};
  std::uint32_t block = 1;
  std::uint32_t init_block = 0; ///< if it is larger than the block
  std::uint32_t faces = 4;
  std::uint32_t rows = 16;
  ckernel::buffer_config input = {}; ///< one page for each chunk
  ckernel::buffer_config operand = {};
  ckernel::buffer_config output = {};
};

/// What the firmware leaves in L1.
struct case_report {
  std::uint32_t ended;
  char failure[252]; ///< empty if all went well
};

inline constexpr std::uint32_t report_address = 0x1000;
inline constexpr std::uint32_t case_address = 0x1100;
