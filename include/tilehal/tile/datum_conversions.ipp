// Every conversion of one datum, and the table that says which formats and rule each one serves.
//
// This file is included once by numbers.hpp, and once more for each vector instruction set, so the
// plain code and the vector paths share one description. The including file first defines:
//
//   word              std::uint32_t, or a vector of them; a datum is in a word's low bits
//   signed_word       the same with a sign, which AVX2 compares faster
//   datums_16, _8     a word again, or vectors with elements of 16 and 8 bits
//   TILEHAL_LANEWISE  what to put before each function
//   float_bits(word)  the Float32 bits of a small whole number
//   conversion        a variable template that makes a row of the table
//
// If it defines TILEHAL_HAS_FLOAT16, it supplies `ieee_to_float16` and `ieee_from_float16` itself.
// Vectors cannot branch, so the functions choose with `?:` and never with `if`.

inline constexpr std::uint32_t float16_bias_change = 127 - 15;

template <class Datums> TILEHAL_LANEWISE Datums lesser(Datums a, Datums b) { return a < b ? a : b; }

TILEHAL_LANEWISE word at_most(word value, std::uint32_t limit) {
  return lesser(value, word{} + limit);
}

TILEHAL_LANEWISE word unchanged(word datum) { return datum; }

// Wormhole's rules, as recorded on Tenstorrent's simulator. To "flush" is to turn minus zero and
// denormals into plus zero. To "normalize" is to flush, and also to turn NaN into infinity.

template <class Datums> TILEHAL_LANEWISE Datums flush_float16_b(Datums datum) {
  return (datum & 0x7F80U) == 0U ? 0U : datum;
}

/// Wormhole's Float16 has no NaN or infinity: exponent 31 is an ordinary exponent.
template <class Datums> TILEHAL_LANEWISE Datums flush_float16(Datums datum) {
  return (datum & 0x7C00U) == 0U ? 0U : datum;
}

/// Wormhole reads an Int8 as a sign and a magnitude, so 0x80 is minus zero.
TILEHAL_LANEWISE datums_8 flush_int8(datums_8 datum) { return datum == 0x80U ? 0U : datum; }

template <class Datums> TILEHAL_LANEWISE Datums nan_to_infinity(Datums datum) {
  return (datum & 0x8000U) | lesser(datum & 0x7FFFU, Datums{} + 0x7F80U);
}

template <class Datums> TILEHAL_LANEWISE Datums normalize_float16_b(Datums datum) {
  return flush_float16_b(nan_to_infinity(datum));
}

TILEHAL_LANEWISE word cut_to_tf32(word datum) {
  return (datum & 0x7F80'0000U) == 0U ? 0U : datum & 0xFFFF'E000U;
}

TILEHAL_LANEWISE word cut_to_float16_b(word datum) { return normalize_float16_b(datum >> 16); }

/// Rounds to nearest, with ties away from zero.
TILEHAL_LANEWISE word round_to_float16_b(word datum) {
  const word magnitude = at_most(((datum & 0x7FFF'FFFFU) + 0x8000U) >> 16, 0x7F80);
  return signed_word(magnitude) > 0x7F ? (datum >> 16 & 0x8000U) | magnitude : 0U;
}

/// Exponent 0 is an ordinary exponent here, so only what is below 2^-15 becomes a signed zero.
TILEHAL_LANEWISE word cut_to_float16(word datum) {
  const word magnitude = (datum & 0x7FFF'FFFFU) >> 13;
  const word rebiased = magnitude - at_most(magnitude, float16_bias_change << 10);
  return (datum >> 16 & 0x8000U) | at_most(rebiased, 0x7FFF);
}

TILEHAL_LANEWISE word widen_float16_b(word datum) { return normalize_float16_b(datum) << 16; }

TILEHAL_LANEWISE word widen_float16(word datum) {
  const word magnitude = ((datum & 0x7FFFU) + (float16_bias_change << 10)) << 13;
  return (datum & 0x7C00U) == 0U ? 0U : (datum & 0x8000U) << 16 | magnitude;
}

TILEHAL_LANEWISE datums_16 float16_to_float16_b(datums_16 datum) {
  const datums_16 magnitude = ((datum & 0x7FFFU) >> 3) + (float16_bias_change << 7);
  return (datum & 0x7C00U) == 0U ? 0U : (datum & 0x8000U) | magnitude;
}

TILEHAL_LANEWISE word widen_lf8(word datum) { return flush_float16(datum << 8); }

/// Cuts a Float32 to the Float16_b that goes into a block. A NaN does not become infinity here.
TILEHAL_LANEWISE word upper_half(word datum) { return flush_float16_b(datum >> 16); }

TILEHAL_LANEWISE word round_to_six_bits(word datum) {
  return flush_float16_b((nan_to_infinity(datum) + 1U) & 0xFFFEU);
}

TILEHAL_LANEWISE word float32_to_six_bits(word datum) { return round_to_six_bits(datum >> 16); }

TILEHAL_LANEWISE word float16_b_to_six_bits(word datum) {
  return round_to_six_bits(flush_float16_b(datum));
}

// IEEE 754's rules. They use integers alone, so the processor's rounding mode has no effect.

/// Shifts right by 1 to 31 bits, and rounds to nearest, with ties to even.
TILEHAL_LANEWISE word shift_to_nearest_even(word value, word count) {
  const word half = (word{} + 1U) << (count - 1U);
  return (value + half - 1U + (value >> count & 1U)) >> count;
}

TILEHAL_LANEWISE word ieee_to_float16_b(word datum) {
  const auto is_nan = signed_word(datum & 0x7FFF'FFFFU) > 0x7F80'0000;
  return is_nan ? datum >> 16 | 0x40U : shift_to_nearest_even(datum, word{} + 16U);
}

TILEHAL_LANEWISE word ieee_from_float16_b(word datum) { return datum << 16; }

#if !defined(TILEHAL_HAS_FLOAT16)
TILEHAL_LANEWISE word ieee_to_float16(word datum) {
  const word magnitude = datum & 0x7FFF'FFFFU;
  // A result that is denormal keeps only its hidden bit of the exponent, and is shifted further.
  const word exponent = at_most(magnitude >> 23, float16_bias_change + 1);
  const word rounded = shift_to_nearest_even(magnitude - ((exponent - 1U) << 23),
                                             at_most(float16_bias_change + 14 - exponent, 25));
  const word quiet_nan = 0x7E00U | (magnitude >> 13 & 0x3FFU);
  return (datum >> 16 & 0x8000U) |
         (signed_word(magnitude) > 0x7F80'0000 ? quiet_nan : at_most(rounded, 0x7C00));
}

TILEHAL_LANEWISE word ieee_from_float16(word datum) {
  const word magnitude = datum & 0x7FFFU;
  const word normal = (magnitude << 13) + (float16_bias_change << 23);
  const word denormal = magnitude == 0U ? 0U : float_bits(magnitude) - (24U << 23);
  const word finite = magnitude >> 10 == 0U ? denormal : normal;
  const word special = magnitude == 0x7C00U ? 0x7F80'0000U : normal | 0x7FC0'0000U;
  return (datum & 0x8000U) << 16 | (magnitude >> 10 == 31U ? special : finite);
}
#endif

TILEHAL_LANEWISE word ieee_float16_to_float16_b(word datum) {
  return ieee_to_float16_b(ieee_from_float16(datum));
}

TILEHAL_LANEWISE word ieee_float16_b_to_float16(word datum) { return ieee_to_float16(datum << 16); }

using enum data_format;
using enum number_rule;

/// Bfp4_b uses the rows of Bfp8_b. This is a template so that only a user pays to compile it.
template <class Entry>
inline constexpr conversion_row<Entry> conversion_rows[] = {
    conversion<Entry, Float32, Float32, device, unchanged>,
    conversion<Entry, Float32, Float32, truncating, cut_to_tf32>,
    conversion<Entry, Float32, Float16_b, device, round_to_float16_b>,
    conversion<Entry, Float32, Float16_b, truncating, cut_to_float16_b>,
    conversion<Entry, Float32, Float16_b, ieee, ieee_to_float16_b>,
    conversion<Entry, Float32, Float16, device, cut_to_float16>,
    conversion<Entry, Float32, Float16, ieee, ieee_to_float16>,
    conversion<Entry, Float32, Bfp8_b, device, upper_half>,
    conversion<Entry, Float32, Bfp8_b, twice, float32_to_six_bits>,
    conversion<Entry, Float32, Bfp8_b, tt_metal, unchanged>,
    conversion<Entry, Float16_b, Float16_b, device, normalize_float16_b<datums_16>>,
    conversion<Entry, Float16_b, Float32, device, widen_float16_b>,
    conversion<Entry, Float16_b, Float32, ieee, ieee_from_float16_b>,
    conversion<Entry, Float16_b, Float16, ieee, ieee_float16_b_to_float16>,
    conversion<Entry, Float16_b, Bfp8_b, device, normalize_float16_b<datums_16>>,
    conversion<Entry, Float16_b, Bfp8_b, twice, float16_b_to_six_bits>,
    conversion<Entry, Float16_b, Bfp8_b, tt_metal, ieee_from_float16_b>,
    conversion<Entry, Float16, Float16, device, flush_float16<datums_16>>,
    conversion<Entry, Float16, Float32, device, widen_float16>,
    conversion<Entry, Float16, Float32, ieee, ieee_from_float16>,
    conversion<Entry, Float16, Float16_b, device, float16_to_float16_b>,
    conversion<Entry, Float16, Float16_b, ieee, ieee_float16_to_float16_b>,
    conversion<Entry, Lf8, Float16, device, widen_lf8>,
    conversion<Entry, Int32, Int32, device, unchanged>,
    conversion<Entry, UInt32, UInt32, device, unchanged>,
    conversion<Entry, UInt16, UInt16, device, unchanged>,
    conversion<Entry, UInt8, UInt8, device, unchanged>,
    conversion<Entry, Int8, Int8, device, flush_int8>,
    conversion<Entry, Bfp8_b, Float16_b, device, normalize_float16_b<datums_16>>,
    conversion<Entry, Bfp8_b, Float16_b, tt_metal, unchanged>,
    conversion<Entry, Bfp8_b, Float32, device, widen_float16_b>,
    conversion<Entry, Bfp8_b, Float32, tt_metal, ieee_from_float16_b>,
};

/// Returns the table's entry for two formats and a rule, or an empty entry if there is none.
template <class Entry> constexpr Entry look_up(data_format from, data_format to, number_rule rule) {
  rule = rule_in_force(from, to, rule);
  if (keeps_every_bit(from, to, rule)) {
    from = to = datum_bytes(to) == 4 ? UInt32 : datum_bytes(to) == 2 ? UInt16 : UInt8;
    rule = device;
  }
  for (const conversion_row<Entry>& row : conversion_rows<Entry>)
    if (row.from == (from == Bfp4_b ? Bfp8_b : from) && row.to == (to == Bfp4_b ? Bfp8_b : to) &&
        row.rule == rule)
      return row.entry;
  return {};
}
