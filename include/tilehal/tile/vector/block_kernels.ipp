// The steps that encode and decode Bfp8_b and Bfp4_b; a part of kernels.ipp. block_float.hpp says
// what they must compute. They work on bytes, so one face row fills one 16-byte lane, and a vector
// holds 1, 2 or 4 rows that never mix.

inline constexpr std::size_t rows_per_vector = sizeof(bytes) / sizeof(lane);
inline constexpr std::size_t vectors_per_face = face_height / rows_per_vector;

TILEHAL_LANEWISE bytes shifted_right_by_4(bytes value) { return bytes(halves(value) >> 4) & 0x0F; }

/// Packs a row of nibbles, two to a byte, into the first 8 bytes of its lane.
TILEHAL_LANEWISE bytes pack_nibbles(bytes nibbles) {
  return look_up_bytes(bytes(halves(nibbles) | halves(nibbles) >> 4),
                       repeat(lane{0, 2, 4, 6, 8, 10, 12, 14}));
}

/// Stores the face rows from `row` on. Lane i of each part, in turn, makes up row `row + i`.
template <std::size_t Parts>
TILEHAL_LANEWISE void store_rows(const bytes (&parts)[Parts], const quad& to, std::size_t row,
                                 bool streaming) {
#pragma GCC unroll 16
  for (std::size_t i = 0; i < rows_per_vector * Parts; ++i)
    store(to[row + i / Parts] + i % Parts * sizeof(lane), lane_of(parts[i % Parts], i / Parts),
          streaming);
}

/// The rounding that `number_rule::twice` does first. `low` has the mantissa in its low 7 bits.
template <std::size_t In> TILEHAL_LANEWISE void round_mantissa_first(bytes& exponent, bytes& low) {
  if constexpr (In == 2)
    low &= ~bytes(exponent == 0);
  low = ((low & ~bytes(exponent == 0xFF) & 0x7F) + 1) & 0xFE;
  exponent -= top_bit_mask(low);
}

/// A vector of face rows, taken apart.
struct split_rows {
  bytes exponent;
  bytes mantissa; ///< with its hidden bit
  bytes high;     ///< the datums' top bytes, for their signs
  bytes rest[2];  ///< the lower half of a Float32
};

/// `In` is the bytes of a matrix datum.
template <std::size_t In, bool TtMetal>
TILEHAL_LANEWISE void split(split_rows& parts, const kernel_state& state, std::size_t row) {
  // plane[n] holds byte n of every datum. The top two are a Float16_b.
  bytes plane[In];
  load_planes(plane, state.from, row);
  const bytes high = plane[In - 1];
  bytes low = plane[In - 2];
  bytes exponent = high + high - top_bit_mask(low);
  if (!TtMetal && state.round_twice)
    round_mantissa_first<In>(exponent, low);
  else if (!TtMetal && In == 2)
    low &= ~bytes(exponent == 0xFF); // NaN becomes infinity
  parts.exponent = exponent;
  parts.mantissa = low | 0x80;
  parts.high = high;
  if constexpr (TtMetal && In == 4) {
    parts.rest[0] = plane[0];
    parts.rest[1] = plane[1];
  }
}

/// Halves the candidates for each row's maximum, and merges two vectors of them into one.
TILEHAL_LANEWISE bytes merge_maxima(bytes a, bytes b) {
  return maximum(interleave_low<1>(a, b), interleave_high<1>(a, b));
}

/// Finds the shared exponents of 16 rows at once, which takes a third of the work of finding each
/// by itself. Row r's ends up in byte r of the lane that the row is in.
TILEHAL_LANEWISE bytes shared_exponents(const split_rows (&parts)[vectors_per_face]) {
  constexpr std::size_t half = vectors_per_face / 2;
  bytes maxima[half];
#pragma GCC unroll 8
  for (std::size_t i = 0; i < half; ++i)
    maxima[i] = merge_maxima(parts[i].exponent, parts[half + i].exponent);
#pragma GCC unroll 3
  for (std::size_t level = 1; level < 4; ++level) {
    const std::size_t pairs = half >> level;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i)
      if (i == 0 || i < pairs)
        maxima[i] = merge_maxima(maxima[i], maxima[pairs + i]);
  }
  return maxima[0];
}

/// Gathers the result of `shared_exponents` into one lane.
TILEHAL_LANEWISE lane in_row_order(bytes exponents) {
  constexpr lane lane_of_row = lane{0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
  lane ordered = lane_of(exponents, 0);
#pragma GCC unroll 3
  for (std::uint8_t i = 1; i < rows_per_vector; ++i)
    ordered = (lane_of_row & (rows_per_vector - 1)) == i ? lane_of(exponents, i) : ordered;
  return ordered;
}

/// Stores the exponents of up to four quads, and steps past them.
TILEHAL_LANEWISE void store_exponents(quad& to, lane exponents, std::size_t quads) {
  if (quads == 4 && to.is_dense()) {
    __builtin_memcpy(to[0], &exponents, sizeof exponents);
    to.advance(4);
    return;
  }
  for (std::size_t i = 0; i < quads; ++i, to.advance())
#pragma GCC unroll 1
    for (std::size_t row = 0; row < 4; ++row)
      *to[row] = exponents[4 * i + row];
}

TILEHAL_LANEWISE bool any_from_1_to_7(lane exponents) {
  using pair [[gnu::vector_size(16)]] = std::uint64_t;
  const auto found = pair(lane(exponents - 1) < 7);
  return (found[0] | found[1]) != 0;
}

/// `encode_rows` needs the shared exponent less 8, which must not be negative. So a row whose
/// shared exponent is below 8 has all its exponents raised to match, except those of zero.
TILEHAL_LANEWISE void raise_tiny_rows(split_rows (&parts)[vectors_per_face], bytes shared) {
  const bytes shortfalls = subtract_saturating(bytes{} + 8, shared);
  bytes first_row{};
  for (split_rows& rows : parts) {
    rows.exponent += look_up_bytes(shortfalls, first_row) & ~bytes(rows.exponent == 0);
    first_row += rows_per_vector;
  }
}

/// Returns the rows' datums of `Bits` bits, packed from the start of each lane. `floor` is each
/// row's shared exponent less 8.
template <std::size_t In, std::size_t Bits, bool TtMetal>
TILEHAL_LANEWISE bytes encode_rows(const split_rows& parts, bytes floor) {
  // A datum with the shared exponent has rank 8. One of rank 0 is too small to count.
  const bytes rank = subtract_saturating(parts.exponent, floor);
  bytes magnitude;
  if constexpr (TtMetal) {
    // `keep_top_bits` rounds ties up. Taking one from the mantissa first sends an exact tie down,
    // and changes no other result. That is done where the result's last bit is even.
    constexpr lane last_bit =
        Bits == 8 ? lane{0, 0, 128, 64, 32, 16, 8, 4, 2} : lane{0, 0, 0, 0, 0, 0, 128, 64, 32};
    bytes rounds_up = parts.mantissa & look_up_bytes(repeat(last_bit), rank);
    if constexpr (In == 4) {
      constexpr lane kept_bits{0, 0x80, 0xC0, 0xE0, 0xF0, 0xF8, 0xFC, 0xFE, 0xFF};
      rounds_up |= parts.rest[1] | (parts.rest[0] & look_up_bytes(repeat(kept_bits), rank));
    }
    magnitude = keep_top_bits<Bits - 1>(parts.mantissa + bytes(rounds_up == 0), rank);
    if constexpr (Bits == 4)
      magnitude = minimum(magnitude, bytes{} + 7);
  } else {
    magnitude = keep_top_bits<7>(parts.mantissa, rank);
    if constexpr (Bits == 4)
      magnitude = shifted_right_by_4(magnitude);
  }
  if constexpr (Bits == 8)
    return magnitude | unless_zero(parts.high & 0x80, magnitude);
  else
    return pack_nibbles(magnitude | unless_zero(top_bit_mask(parts.high) & 8, magnitude));
}

/// Encodes up to 16 rows at a time, in three passes. Each pass has short chains of dependent
/// instructions, so the processor can work on several vectors at once. The first and last passes
/// share the prefetching, so that memory is never idle.
template <std::size_t In, std::size_t Bits, bool TtMetal>
TILEHAL_LANEWISE void encode_run(kernel_state& state, std::size_t quads) {
  constexpr std::size_t per_quad = 4 / rows_per_vector;
  for (std::size_t count = 0; quads != 0; quads -= count) {
    count = quads < 4 ? quads : 4;
    split_rows parts[vectors_per_face];
    for (std::size_t i = 0; i < count; ++i, state.from.advance()) {
      state.fetch_ahead<In * face_width * 2>();
#pragma GCC unroll 4
      for (std::size_t j = 0; j < per_quad; ++j)
        split<In, TtMetal>(parts[i * per_quad + j], state, j * rows_per_vector);
    }
    for (std::size_t i = count * per_quad; i < vectors_per_face; ++i)
      parts[i].exponent = bytes{};

    const bytes shared = shared_exponents(parts);
    const lane exponents = in_row_order(shared);
    store_exponents(state.exponents, exponents, count);
    if (any_from_1_to_7(exponents)) [[unlikely]]
      raise_tiny_rows(parts, shared);

    const bytes floors = subtract_saturating(shared, bytes{} + 8);
    bytes first_row{};
    for (std::size_t i = 0; i < count; ++i, state.to.advance()) {
      state.fetch_ahead<In * face_width * 2>();
      state.to.fetch(1024); // block tiles go through the cache, so their lines are read first
#pragma GCC unroll 4
      for (std::size_t j = 0; j < per_quad; ++j, first_row += rows_per_vector) {
        const bytes datums = encode_rows<In, Bits, TtMetal>(parts[i * per_quad + j],
                                                            look_up_bytes(floors, first_row));
#pragma GCC unroll 4
        for (std::size_t k = 0; k < rows_per_vector; ++k) {
          const lane row = lane_of(datums, k);
          __builtin_memcpy(state.to[j * rows_per_vector + k], &row, face_width * Bits / 8);
        }
      }
    }
  }
}

/// Decodes the face rows from `row` on. `Out` is the bytes of a matrix datum.
template <std::size_t Out, std::size_t Bits, bool TtMetal>
TILEHAL_LANEWISE void decode_rows(const kernel_state& state, std::size_t row) {
  // `shift` counts the magnitude's leading zeros, and is 255 for a magnitude of zero. `fraction`
  // is what follows the leading one, moved to the top of its byte.
  bytes negative, only_sign, shift, fraction;
  if constexpr (Bits == 8) {
    const bytes datums = load_rows<16>(state.from, row);
    const bytes magnitude = datums & 0x7F;
    constexpr lane by_high_bits{255, 2, 1, 1};
    constexpr lane by_low_bits{255, 6, 5, 5, 4, 4, 4, 4, 3, 3, 3, 3, 3, 3, 3, 3};
    negative = top_bit_mask(datums);
    only_sign = bytes(datums == 0x80);
    shift = minimum(look_up_bytes(repeat(by_high_bits), shifted_right_by_4(magnitude)),
                    look_up_bytes(repeat(by_low_bits), magnitude));
    fraction = multiply(magnitude, look_up_bytes(repeat(lane{4, 8, 16, 32, 64, 128}), shift));
  } else {
    const bytes packed = load_rows<8>(state.from, row);
    const bytes datums = interleave_low<1>(packed, bytes(halves(packed) >> 4)) & 0x0F;
    constexpr lane shifts{255, 2, 1, 1, 0, 0, 0, 0, 255, 2, 1, 1, 0, 0, 0, 0};
    constexpr lane fractions{0, 0, 0, 128, 0, 64, 128, 192, 0, 0, 0, 128, 0, 64, 128, 192};
    negative = bytes(signed_bytes(datums) > 7);
    only_sign = bytes(datums == 8);
    shift = look_up_bytes(repeat(shifts), datums);
    fraction = look_up_bytes(repeat(fractions), datums);
  }

  // Only the first byte is wanted. The datums follow the exponents, so the rest are in the tile.
  const bytes shared = look_up_bytes(load_rows<16>(state.exponents, row), bytes{});
  bytes exponent = subtract_saturating(shared, shift);
  if constexpr (!TtMetal)
    exponent |= only_sign;
  const bytes is_zero = bytes(exponent == 0);
  fraction &= ~is_zero;
  if constexpr (!TtMetal) {
    negative &= ~is_zero;
    fraction &= ~bytes(exponent == 0xFF); // NaN becomes infinity
  }

  // The average of a 16-bit value and all ones is that value halved, with the top bit set.
  const bytes left =
      average_halves(interleave_low<1>(fraction, exponent), interleave_low<1>(negative, negative));
  const bytes right = average_halves(interleave_high<1>(fraction, exponent),
                                     interleave_high<1>(negative, negative));
  if constexpr (Out == 2)
    store_rows({left, right}, state.to, row, state.streaming);
  else
    store_rows({interleave_low<2>(bytes{}, left), interleave_high<2>(bytes{}, left),
                interleave_low<2>(bytes{}, right), interleave_high<2>(bytes{}, right)},
               state.to, row, state.streaming);
}

template <std::size_t Out, std::size_t Bits, bool TtMetal>
TILEHAL_LANEWISE void decode_run(kernel_state& state, std::size_t quads) {
  for (; quads != 0; --quads, state.from.advance(), state.to.advance(), state.exponents.advance()) {
    state.fetch_ahead<Bits * face_width / 8 * 4>();
#pragma GCC unroll 4
    for (std::size_t row = 0; row < 4; row += rows_per_vector)
      decode_rows<Out, Bits, TtMetal>(state, row);
  }
}
