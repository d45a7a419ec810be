// The vector types, and the operations that need no particular instruction. Each instruction set's
// header includes this file in its own namespace, after it defines `vector_size`. The types are the
// vector extension of GCC and Clang: operators work on each element, and a cast keeps the bits.

using bytes [[gnu::vector_size(vector_size)]] = std::uint8_t;
using signed_bytes [[gnu::vector_size(vector_size)]] = std::int8_t;
using halves [[gnu::vector_size(vector_size)]] = std::uint16_t;
using word [[gnu::vector_size(vector_size)]] = std::uint32_t;
using signed_word [[gnu::vector_size(vector_size)]] = std::int32_t;
using doubleword [[gnu::vector_size(vector_size)]] = std::uint64_t;

// The vectors for conversions that need no wider elements. Neither is longer than a face row.
using datums_8 = lane;
using datums_16[[gnu::vector_size(vector_size < 32 ? vector_size : 32)]] = std::uint16_t;

template <class Vector> TILEHAL_LANEWISE Vector load(const std::uint8_t* from) {
  Vector value;
  __builtin_memcpy(&value, from, sizeof value);
  return value;
}

/// Loads the first `Size` bytes of a lane, and clears the rest.
template <std::size_t Size> TILEHAL_LANEWISE lane load_lane(const std::uint8_t* from) {
  using pair [[gnu::vector_size(16)]] = std::uint64_t;
  if constexpr (Size == sizeof(lane))
    return load<lane>(from);
  else
    return lane(pair{load<std::uint64_t>(from), 0});
}

TILEHAL_LANEWISE bytes minimum(bytes a, bytes b) { return a < b ? a : b; }
TILEHAL_LANEWISE bytes maximum(bytes a, bytes b) { return a > b ? a : b; }

/// All ones in each byte whose top bit is set, and zero in the others.
TILEHAL_LANEWISE bytes top_bit_mask(bytes value) { return bytes(signed_bytes(value) < 0); }

template <std::size_t Index, class Vector> TILEHAL_LANEWISE lane extract_lane(Vector vector) {
  lane part;
  __builtin_memcpy(&part, reinterpret_cast<const char*>(&vector) + Index * 16 % sizeof vector, 16);
  return part;
}

/// Returns one of a vector's 16-byte lanes. GCC keeps the vector in a register only if each offset
/// is a constant before any loop is unrolled, hence the four cases.
template <class Vector> TILEHAL_LANEWISE lane lane_of(Vector vector, std::size_t index) {
  if constexpr (sizeof(Vector) == 4 * sizeof(lane))
    if (index >= 2)
      return index == 2 ? extract_lane<2>(vector) : extract_lane<3>(vector);
  return index == 0 ? extract_lane<0>(vector) : extract_lane<1>(vector);
}
