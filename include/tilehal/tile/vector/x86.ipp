// The operations that AVX2 and AVX-512 spell alike; neon.hpp documents them. They are assembly and
// not intrinsics because <immintrin.h> takes longer to compile than all the rest of tilize.hpp.
// TILEHAL_REGISTER is the constraint for any vector register that such an instruction can name.

// Defines `name(a, b)` as one instruction, in both of the assembler's dialects.
#define TILEHAL_INSTRUCTION(name, mnemonic)                                                        \
  template <class Vector> TILEHAL_LANEWISE Vector name(Vector a, Vector b) {                       \
    Vector result;                                                                                 \
    asm(mnemonic " {%2, %1, %0|%0, %1, %2}"                                                        \
        : "=" TILEHAL_REGISTER(result)                                                             \
        : TILEHAL_REGISTER(a), TILEHAL_REGISTER(b));                                               \
    return result;                                                                                 \
  }
TILEHAL_INSTRUCTION(look_up_bytes, "vpshufb")
TILEHAL_INSTRUCTION(subtract_saturating, "vpsubusb")
TILEHAL_INSTRUCTION(average_halves, "vpavgw")
TILEHAL_INSTRUCTION(multiply_rounding, "vpmulhrsw")
TILEHAL_INSTRUCTION(pack_halves, "vpacksswb")
TILEHAL_INSTRUCTION(pack_words_unsigned, "vpackusdw")
TILEHAL_INSTRUCTION(apply_sign, "vpsignb")
TILEHAL_INSTRUCTION(low_1, "vpunpcklbw")
TILEHAL_INSTRUCTION(low_2, "vpunpcklwd")
TILEHAL_INSTRUCTION(low_4, "vpunpckldq")
TILEHAL_INSTRUCTION(low_8, "vpunpcklqdq")
TILEHAL_INSTRUCTION(high_1, "vpunpckhbw")
TILEHAL_INSTRUCTION(high_2, "vpunpckhwd")
TILEHAL_INSTRUCTION(high_4, "vpunpckhdq")
TILEHAL_INSTRUCTION(high_8, "vpunpckhqdq")
#undef TILEHAL_INSTRUCTION

template <std::size_t Size> TILEHAL_LANEWISE bytes interleave_low(bytes a, bytes b) {
  return Size == 1 ? low_1(a, b) : Size == 2 ? low_2(a, b) : low_4(a, b);
}

template <std::size_t Size> TILEHAL_LANEWISE bytes interleave_high(bytes a, bytes b) {
  return Size == 1 ? high_1(a, b) : Size == 2 ? high_2(a, b) : high_4(a, b);
}

/// GCC 12 would build the constant in three instructions, each time that it ran out of registers.
template <std::uint8_t Value> TILEHAL_LANEWISE bytes splat() {
  static constexpr std::uint32_t four = Value * 0x0101'0101U;
  bytes all;
  asm("vpbroadcastd {%1, %0|%0, %1}" : "=" TILEHAL_REGISTER(all) : "m"(four));
  return all;
}

TILEHAL_LANEWISE void stream(std::uint8_t* to, lane value) {
  using any_bytes [[gnu::vector_size(16), gnu::may_alias]] = std::uint8_t;
  asm("vmovntdq {%1, %0|%0, %1}" : "=m"(*reinterpret_cast<any_bytes*>(to)) : "x"(value));
}

template <std::size_t Size> TILEHAL_LANEWISE word load_widened(const std::uint8_t* from) {
  using narrow = const std::uint8_t[sizeof(word) / 4 * Size];
  word wide;
  if constexpr (Size == 1)
    asm("vpmovzxbd {%1, %0|%0, %1}" : "=x"(wide) : "m"(*reinterpret_cast<narrow*>(from)));
  else if constexpr (Size == 2)
    asm("vpmovzxwd {%1, %0|%0, %1}" : "=x"(wide) : "m"(*reinterpret_cast<narrow*>(from)));
  else
    wide = load<word>(from);
  return wide;
}

/// x86 cannot multiply bytes, but the low byte of a 16-bit product depends on low bytes alone.
TILEHAL_LANEWISE bytes multiply(bytes a, bytes b) {
  const halves even = halves(a) * halves(b) & 0x00FF;
  return bytes(even | (halves(a) & 0xFF00) * (halves(b) >> 8));
}

/// x86 cannot shift bytes. `multiply_rounding` by 2^(15 - n) is a rounding shift of 16 bits by n.
template <std::size_t Bits> TILEHAL_LANEWISE bytes keep_top_bits(bytes value, bytes rank) {
  constexpr lane low_bytes = Bits == 7 ? lane{0, 128} : lane{0, 0, 0, 0, 0, 128};
  constexpr lane high_bytes =
      Bits == 7 ? lane{0, 0, 1, 2, 4, 8, 16, 32, 64} : lane{0, 0, 0, 0, 0, 0, 1, 2, 4};
  const bytes low = look_up_bytes(repeat(low_bytes), rank);
  const bytes high = look_up_bytes(repeat(high_bytes), rank);
  return pack_halves(multiply_rounding(low_1(value, bytes{}), low_1(low, high)),
                     multiply_rounding(high_1(value, bytes{}), high_1(low, high)));
}

// Every processor with AVX2 has F16C. Its conversions give the bits of those in
// datum_conversions.ipp, whatever the rounding mode and the treatment of denormals.
using float16s = bytes_of<vector_size / 2>::type;

TILEHAL_LANEWISE word ieee_to_float16(word datums) {
  float16s narrow;
  asm("vcvtps2ph {$0, %1, %0|%0, %1, 0}" : "=x"(narrow) : "x"(datums));
  asm("vpmovzxwd {%1, %0|%0, %1}" : "=x"(datums) : "x"(narrow));
  return datums;
}

TILEHAL_LANEWISE word ieee_from_float16(word datums) {
  asm("vcvtph2ps {%1, %0|%0, %1}" : "=x"(datums) : "x"(narrowed(datums)));
  return datums;
}
