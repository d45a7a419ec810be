// The kernel that encodes Bfp8_b and Bfp4_b; a part of kernels.ipp.

inline constexpr std::size_t vectors_per_quad = 4 / rows_per_vector;
inline constexpr std::size_t vectors_per_face = face_height / rows_per_vector;

/// Packs a row of nibbles, two to a byte, into the first 8 bytes of its lane.
TILEHAL_LANEWISE bytes pack_nibbles(bytes nibbles) {
  return look_up_bytes(bytes(halves(nibbles) | halves(nibbles) >> 4),
                       repeat(lane{0, 2, 4, 6, 8, 10, 12, 14}));
}

/// The rounding that `number_rule::twice` does first. `low` has the mantissa in its low 7 bits.
TILEHAL_LANEWISE void round_mantissa_first(bytes& exponent, bytes& low, block_coding coding) {
  if (!coding.float32)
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
  bytes floor;    ///< each row's shared exponent less 8, in all of its lane
};

/// Takes apart the face rows from `row` on.
TILEHAL_LANEWISE void split(split_rows& parts, const quad& from, std::size_t row,
                            block_coding coding) {
  // plane[n] holds byte n of every datum. The top two are a Float16_b.
  bytes low, high;
  if (coding.float32) {
    bytes plane[4];
    load_planes(plane, from, row);
    parts.rest[0] = plane[0];
    parts.rest[1] = plane[1];
    low = plane[2];
    high = plane[3];
  } else {
    bytes plane[2];
    load_planes(plane, from, row);
    low = plane[0];
    high = plane[1];
  }
  bytes exponent = high + high - top_bit_mask(low);
  if (!coding.tt_metal) [[unlikely]] {
    if (coding.round_twice)
      round_mantissa_first(exponent, low, coding);
    else if (!coding.float32)
      low &= ~bytes(exponent == 0xFF); // NaN becomes infinity
  }
  parts.exponent = exponent;
  parts.mantissa = low | splat<0x80>();
  parts.high = high;
}

/// Halves the candidates for each row's maximum, and merges two vectors of them into one.
TILEHAL_LANEWISE bytes merge_maxima(bytes a, bytes b) {
  return maximum(interleave_low<1>(a, b), interleave_high<1>(a, b));
}

/// Finds the shared exponents of 16 rows at once, which takes a third of the work of finding each
/// by itself. Row r's ends up in byte r of the lane that the row is in.
TILEHAL_LANEWISE bytes row_maxima(const split_rows* face) {
  constexpr std::size_t half = vectors_per_face / 2;
  bytes maxima[half];
#pragma GCC unroll 8
  for (std::size_t i = 0; i < half; ++i)
    maxima[i] = merge_maxima(face[i].exponent, face[half + i].exponent);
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

/// Gathers the result of `row_maxima` into one lane.
TILEHAL_LANEWISE lane in_row_order(bytes exponents) {
  constexpr lane lane_of_row = lane{0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
  lane ordered = lane_of(exponents, 0);
#pragma GCC unroll 3
  for (std::uint8_t i = 1; i < rows_per_vector; ++i)
    ordered = (lane_of_row & (rows_per_vector - 1)) == i ? lane_of(exponents, i) : ordered;
  return ordered;
}

/// Stores the exponents of up to four quads, and steps past them.
TILEHAL_LANEWISE void store_exponents(quad_sequence& to, lane exponents, std::size_t quads,
                                      bool streaming) {
  if (to.left_in_run() >= 4 && to.is_dense(1)) {
    store(to[0], exponents, streaming);
    to.next(4);
    return;
  }
  for (std::size_t i = 0; i < quads; ++i, to.next())
#pragma GCC unroll 4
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
TILEHAL_LANEWISE void raise_tiny_rows(split_rows* face, bytes shared) {
  const bytes shortfalls = subtract_saturating(bytes{} + 8, shared);
  bytes first_row{};
  for (std::size_t i = 0; i < vectors_per_face; ++i, first_row += rows_per_vector)
    face[i].exponent += look_up_bytes(shortfalls, first_row) & ~bytes(face[i].exponent == 0);
}

/// Gives 16 rows their floors, and returns their shared exponents in order.
TILEHAL_LANEWISE lane share_exponents(split_rows* face) {
  const bytes shared = row_maxima(face);
  const lane in_order = in_row_order(shared);
  if (any_from_1_to_7(in_order)) [[unlikely]]
    raise_tiny_rows(face, shared);
  const bytes floors = subtract_saturating(shared, bytes{} + 8);
  bytes first_row{};
#pragma GCC unroll 16
  for (std::size_t i = 0; i < vectors_per_face; ++i, first_row += rows_per_vector)
    face[i].floor = look_up_bytes(floors, first_row);
  return in_order;
}

/// `keep_top_bits` rounds ties up. Taking one from the mantissa first sends an exact tie down, and
/// changes no other result. This does so where the result's last bit is even.
template <std::size_t Bits>
TILEHAL_LANEWISE bytes with_ties_to_even(const split_rows& parts, bytes rank, block_coding coding) {
  constexpr lane last_bit =
      Bits == 8 ? lane{0, 0, 128, 64, 32, 16, 8, 4, 2} : lane{0, 0, 0, 0, 0, 0, 128, 64, 32};
  bytes rounds_up = parts.mantissa & look_up_bytes(repeat(last_bit), rank);
  if (coding.float32) {
    constexpr lane kept_bits{0, 0x80, 0xC0, 0xE0, 0xF0, 0xF8, 0xFC, 0xFE, 0xFF};
    rounds_up |= parts.rest[1] | (parts.rest[0] & look_up_bytes(repeat(kept_bits), rank));
  }
  return parts.mantissa + bytes(rounds_up == 0);
}

/// Returns the rows' datums of `Bits` bits, packed from the start of each lane.
template <std::size_t Bits>
TILEHAL_LANEWISE bytes encode_rows(const split_rows& parts, block_coding coding) {
  // A datum with the shared exponent has rank 8. One of rank 0 is too small to count.
  const bytes rank = subtract_saturating(parts.exponent, parts.floor);
  const bytes sign = parts.high & splat<0x80>();
  if constexpr (Bits == 8) {
    const bytes magnitude = keep_top_bits<7>(__builtin_expect(coding.tt_metal, 1)
                                                 ? with_ties_to_even<8>(parts, rank, coding)
                                                 : parts.mantissa,
                                             rank);
    return magnitude | sign_unless_zero(sign, magnitude);
  } else {
    const bytes magnitude = coding.tt_metal
                                ? keep_top_bits<3>(with_ties_to_even<4>(parts, rank, coding), rank)
                                : shifted_right_by_4(keep_top_bits<7>(parts.mantissa, rank));
    // The first table clamps a magnitude to 7, and gives it a minus sign unless it is zero. The
    // second takes that sign off again, but gives zero for the index of a negative datum.
    const bytes negative = look_up_bytes(repeat(lane{0, 9, 10, 11, 12, 13, 14, 15, 15}), magnitude);
    const bytes undo = look_up_bytes(repeat(lane{0, 8, 8, 8, 8, 8, 8, 8, 8}), magnitude | sign);
    return pack_nibbles(negative ^ undo);
  }
}

/// Stores the result of `encode_rows` as the face rows from `row` on.
template <std::size_t Bits>
TILEHAL_LANEWISE void store_encoded(bytes datums, const quad& to, std::size_t row, bool streaming) {
  constexpr std::size_t row_size = face_width * Bits / 8;
  if (!to.is_dense(row_size)) [[unlikely]] {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < rows_per_vector; ++i) {
      const lane one = lane_of(datums, i);
      __builtin_memcpy(to[row + i], &one, row_size);
    }
  } else if constexpr (Bits == 8) {
    store(to[0] + row * row_size, datums, streaming);
  } else {
    store(to[0] + row * row_size, first_halves(datums), streaming);
  }
}

/// Prefetches half of the input that a quad has.
TILEHAL_LANEWISE void fetch_half_quad(prefetcher& ahead, block_coding coding) {
  if (ahead.address == 0)
    return;
  ahead.fetch<64>();
  if (coding.float32)
    ahead.fetch<64>();
}

/// The last pass of `run_encode`, which encodes and stores the rows of some quads.
template <std::size_t Bits>
TILEHAL_LANEWISE void encode_quads(const split_rows* parts, std::size_t quads, quad_sequence& to,
                                   prefetcher& ahead, bool streaming, block_coding coding) {
  for (; quads != 0; --quads, to.next()) {
    fetch_half_quad(ahead, coding);
    if (!streaming)
      to.fetch(1024); // a store through the cache reads its line first
#pragma GCC unroll 4
    for (std::size_t row = 0; row < 4; row += rows_per_vector)
      store_encoded<Bits>(encode_rows<Bits>(*parts++, coding), to, row, streaming);
  }
}

/// Encodes up to 64 rows at a time, in three passes. Each pass has short chains of dependent
/// instructions, so the processor can work on several vectors at once. The first and last passes
/// share the prefetching, so that memory is never idle. As 64 rows are a whole tile,
/// its exponents are stored before its datums, which is the order of their addresses.
TILEHAL_TARGET inline void run_encode(const kernel_call& call) {
  constexpr std::size_t most_quads = 16;
  quad_sequence from{call.from, call.from_strides, call.quads};
  quad_sequence to{call.to, call.to_strides, call.quads};
  quad_sequence exponents{call.exponents, call.exponent_strides, call.quads};
  prefetcher ahead{call.prefetch};
  const bool streaming = call.streaming;
  const block_coding coding = call.coding;
  for (std::size_t left = call.quads * call.runs, quads = 0; left != 0; left -= quads) {
    quads = smaller(left, most_quads);
    split_rows parts[most_quads * vectors_per_quad];
    for (std::size_t i = 0; i < quads; ++i, from.next()) {
      fetch_half_quad(ahead, coding);
#pragma GCC unroll 4
      for (std::size_t j = 0; j < vectors_per_quad; ++j)
        split(parts[i * vectors_per_quad + j], from, j * rows_per_vector, coding);
    }

    for (std::size_t i = quads * vectors_per_quad; i % vectors_per_face != 0; ++i)
      parts[i].exponent = bytes{};
    for (std::size_t i = 0; i < quads; i += 4)
      store_exponents(exponents, share_exponents(parts + i * vectors_per_quad),
                      smaller(quads - i, 4), streaming);

    if (coding.nibbles)
      encode_quads<4>(parts, quads, to, ahead, streaming, coding);
    else
      encode_quads<8>(parts, quads, to, ahead, streaming, coding);
  }
}
