#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tile/layout.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI {

/// Tenstorrent's number formats, under the vendor's names and codes.
enum class data_format : std::uint8_t {
  Float32 = 0,
  Float16 = 1,
  Bfp8 = 2,
  Bfp4 = 3,
  Tf32 = 4,
  Float16_b = 5,
  Bfp8_b = 6,
  Bfp4_b = 7,
  Int32 = 8,
  UInt16 = 9,
  Lf8 = 10,
  Bfp2 = 11,
  Int8 = 14,
  Bfp2_b = 15,
  UInt32 = 24,
  UInt8 = 30,
};

/// Every format, in the order of its code.
inline constexpr data_format data_formats[] = {
    data_format::Float32, data_format::Float16,   data_format::Bfp8,   data_format::Bfp4,
    data_format::Tf32,    data_format::Float16_b, data_format::Bfp8_b, data_format::Bfp4_b,
    data_format::Int32,   data_format::UInt16,    data_format::Lf8,    data_format::Bfp2,
    data_format::Int8,    data_format::Bfp2_b,    data_format::UInt32, data_format::UInt8};

/// The enumerator's spelling, such as "Float16_b"; "unknown" for any other value.
constexpr const char* format_name(data_format format) {
  switch (format) {
    case data_format::Float32: return "Float32";
    case data_format::Float16: return "Float16";
    case data_format::Bfp8: return "Bfp8";
    case data_format::Bfp4: return "Bfp4";
    case data_format::Tf32: return "Tf32";
    case data_format::Float16_b: return "Float16_b";
    case data_format::Bfp8_b: return "Bfp8_b";
    case data_format::Bfp4_b: return "Bfp4_b";
    case data_format::Int32: return "Int32";
    case data_format::UInt16: return "UInt16";
    case data_format::Lf8: return "Lf8";
    case data_format::Bfp2: return "Bfp2";
    case data_format::Int8: return "Int8";
    case data_format::Bfp2_b: return "Bfp2_b";
    case data_format::UInt32: return "UInt32";
    case data_format::UInt8: return "UInt8";
  }
  return "unknown";
}

/// The format that `format_name` spells as `name`, or null.
constexpr const data_format* find_format(const char* name) {
  for (const data_format& format : data_formats)
    if (__builtin_strcmp(format_name(format), name) == 0)
      return &format;
  return nullptr;
}

/// The four bits that stand for `format` in a Tensix register. UInt32 and UInt8 share theirs with
/// the signed formats.
constexpr std::uint32_t hardware_code(data_format format) {
  return static_cast<std::uint32_t>(format) & 0xF;
}

/// The bits of one datum in memory, without any shared exponent; 0 for a value that is no format.
constexpr std::uint32_t datum_bits(data_format format) {
  switch (format) {
    case data_format::Float32:
    case data_format::Tf32:
    case data_format::Int32:
    case data_format::UInt32: return 32;
    case data_format::Float16:
    case data_format::Float16_b:
    case data_format::UInt16: return 16;
    case data_format::Bfp8:
    case data_format::Bfp8_b:
    case data_format::Lf8:
    case data_format::Int8:
    case data_format::UInt8: return 8;
    case data_format::Bfp4:
    case data_format::Bfp4_b: return 4;
    case data_format::Bfp2:
    case data_format::Bfp2_b: return 2;
  }
  return 0;
}

/// The bytes of one datum, rounded up: 4, 2 or 1.
constexpr std::uint32_t datum_bytes(data_format format) { return (datum_bits(format) + 7) / 8; }

/// Whether the 16 datums of a face row share one exponent. Such data exists only as tiles.
constexpr bool is_block_float(data_format format) {
  return format == data_format::Bfp8 || format == data_format::Bfp8_b || datum_bits(format) == 4 ||
         datum_bits(format) == 2;
}

/// The bytes of shared exponents that come before a tile's datums: 64, or none.
constexpr std::uint32_t exponent_bytes(data_format format) {
  return is_block_float(format) ? tile_datums / face_width : 0;
}

/// The bytes of one whole tile, with its exponents.
constexpr std::uint32_t tile_bytes(data_format format) {
  return exponent_bytes(format) + tile_datums / 8 * datum_bits(format);
}

}
