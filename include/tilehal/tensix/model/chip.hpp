#pragma once

#include <tilehal/core/config.hpp>

#include <cstdint>

// What the model knows of each chip. It is written apart from the driver's maps, so that a mistake
// in one shows up against the other.
namespace tilehal::inline TILEHAL_ABI::tensix::model {

/// The facts of one chip.
struct chip {
  /// The index given to a word or a register that the chip lacks.
  static constexpr unsigned none = 255;

  /// Indices of configuration words. An array has one for each unpacker or packer.
  struct word_indices {
    unsigned alu_formats, alu_zero_flag;
    unsigned pack_y_stride, pack_zw_strides, pack_read, pack_column_mask;
    unsigned pack_face_rows[4], pack_dst_offset[4];
    unsigned pack_sections[4], pack_address[4], pack_formats[4];
    unsigned unpack_add_counters, unpack_first_row, unpack_x_size;
    unsigned unpack_y_stride[2], unpack_zw_strides[2], unpack_input[2], unpack_sizes[2];
    unsigned unpack_output[2], unpack_context[2], unpack_address[2];
    unsigned scratch;
    unsigned only_zero[7]; ///< they turn on features that are not modelled
  };

  /// Indices of thread registers. Address modes come four to a kind.
  struct register_indices {
    unsigned src_a_rows;
    unsigned source_modes, source_mode_step, dst_modes, pack_modes;
    unsigned ignore_bank_format[2]; ///< of SrcA and SrcB
    unsigned only_zero[9];
  };

  /// Bit numbers of STALLWAIT's conditions. Unpackers 0 and 1 are 1 and 2, and packers start at 3.
  struct condition_bits {
    unsigned matrix_idle, config_stored;
    unsigned banks;      ///< the first of four: SrcA and SrcB are free, and SrcA and SrcB are valid
    std::uint32_t known; ///< a mask of all that exist
  };

  std::uint32_t l1_bytes;
  word_indices word;
  register_indices thread_register;
  condition_bits condition;

  unsigned packers;              ///< 4; or 1, whose PACR chooses among four rows of Dst
  unsigned stride_shift;         ///< where Y and W start in a word of strides
  std::uint32_t y_stride_bits;   ///< a mask
  std::uint32_t zw_stride_bits;  ///< a mask
  unsigned math_mode_shift;      ///< where the address mode starts in the moves and ELWADD
  unsigned tilize_columns;       ///< what tilize mode reads of a row of 16-bit or 32-bit datums
  bool fill_can_hand_over;       ///< UNPACR_NOP hands over with bit 8, and not with action 7
  bool banks_keep_formats;       ///< the matrix unit takes a bank's format from its unpacker
  bool pads_lf8_maximum;         ///< Lf8 0x7F and 0xFF are widened with ones, and not with zeros
  bool has_known_transfer_rates; ///< of unpackers and packers; if not, they take no time
};

/// The model's facts of Wormhole B0.
inline constexpr chip wormhole_b0{
    .l1_bytes = 1464 * 1024,
    .word = {.alu_formats = 1,
             .alu_zero_flag = 2,
             .pack_y_stride = 8,
             .pack_zw_strides = 9,
             .pack_read = 14,
             .pack_column_mask = 20,
             .pack_face_rows = {24, 25, 26, 27},
             .pack_dst_offset = {152, 153, 154, 155},
             .pack_sections = {56, 84, 96, 124},
             .pack_address = {57, 85, 97, 125},
             .pack_formats = {58, 86, 98, 126},
             .unpack_add_counters = 41,
             .unpack_first_row = 72,
             .unpack_x_size = 74,
             .unpack_y_stride = {44, 46},
             .unpack_zw_strides = {45, 47},
             .unpack_input = {52, 92},
             .unpack_sizes = {53, 93},
             .unpack_output = {60, 100},
             .unpack_context = {61, 101},
             .unpack_address = {64, 104},
             .scratch = chip::none,
             .only_zero = {0, 16, 59, 80, 87, 99, 127}},
    .thread_register = {.src_a_rows = 3,
                        .source_modes = 7,
                        .source_mode_step = 2,
                        .dst_modes = 23,
                        .pack_modes = 31,
                        .ignore_bank_format = {chip::none, chip::none},
                        .only_zero = {0, 1, 2, 5, 6, 39, 48, 49, 50}},
    .condition = {.matrix_idle = 7, .config_stored = 13, .banks = 8, .known = 0x7FFF},
    .packers = 4,
    .stride_shift = 12,
    .y_stride_bits = 0x00FF'F000,
    .zw_stride_bits = 0x0FFF'FFFF,
    .math_mode_shift = 15,
    .tilize_columns = 16,
    .fill_can_hand_over = false,
    .banks_keep_formats = false,
    .pads_lf8_maximum = false,
    .has_known_transfer_rates = true};

/// The model's facts of Blackhole A0.
inline constexpr chip blackhole_a0{
    .l1_bytes = 1536 * 1024,
    .word = {.alu_formats = 1,
             .alu_zero_flag = 2,
             .pack_y_stride = 12,
             .pack_zw_strides = 13,
             .pack_read = 18,
             .pack_column_mask = 24,
             .pack_face_rows = {28},
             .pack_dst_offset = {180},
             .pack_sections = {68},
             .pack_address = {69},
             .pack_formats = {70},
             .unpack_add_counters = 50,
             .unpack_first_row = 84,
             .unpack_x_size = 86,
             .unpack_y_stride = {56, 58},
             .unpack_zw_strides = {57, 59},
             .unpack_input = {64, 112},
             .unpack_sizes = {65, 113},
             .unpack_output = {72, 120},
             .unpack_context = {73, 121},
             .unpack_address = {76, 124},
             .scratch = 209,
             .only_zero = {0, 17, 20, 71, 92, 119, 220}},
    .thread_register = {.src_a_rows = 5,
                        .source_modes = 12,
                        .source_mode_step = 1,
                        .dst_modes = 28,
                        .pack_modes = 37,
                        .ignore_bank_format = {2, 3},
                        .only_zero = {0, 1, 7, 41, 47, 48, 49}},
    .condition = {.matrix_idle = 4, .config_stored = 10, .banks = 5, .known = 0x1FFF},
    .packers = 1,
    .stride_shift = 16,
    .y_stride_bits = 0xFFFF'0000,
    .zw_stride_bits = 0xFFFF'FFFF,
    .math_mode_shift = 14,
    .tilize_columns = 32,
    .fill_can_hand_over = true,
    .banks_keep_formats = true,
    .pads_lf8_maximum = true,
    .has_known_transfer_rates = false};

}
