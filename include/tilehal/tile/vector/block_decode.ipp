// The kernel that decodes Bfp8_b and Bfp4_b; a part of kernels.ipp.

/// Stores the face rows from `row` on. Lane i of each part, in turn, makes up row `row + i`.
template <std::size_t Parts>
TILEHAL_LANEWISE void store_rows(const bytes (&parts)[Parts], const quad& to, std::size_t row,
                                 bool streaming) {
  // With fewer than four lanes, putting them in order costs more than the stores that it saves.
  if constexpr (rows_per_vector == 4)
    if (!streaming && to.is_dense(Parts * sizeof(lane))) {
      store_lanes_in_turn(parts, to[row]);
      return;
    }
#pragma GCC unroll 16
  for (std::size_t i = 0; i < rows_per_vector * Parts; ++i)
    store(to[row + i / Parts] + i % Parts * sizeof(lane), lane_of(parts[i % Parts], i / Parts),
          streaming);
}

/// Decodes the face rows from `row` on. `Out` is the bytes of a matrix datum.
template <std::size_t Out, std::size_t Bits>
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
  if (!state.coding.tt_metal)
    exponent |= only_sign;
  const bytes is_zero = bytes(exponent == 0);
  fraction &= ~is_zero;
  if (!state.coding.tt_metal) {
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

template <std::size_t Out, std::size_t Bits>
TILEHAL_LANEWISE void decode_run(kernel_state& state, std::size_t quads) {
  for (; quads != 0; --quads, state.from.advance(), state.to.advance(), state.exponents.advance()) {
    state.ahead.fetch<Bits * face_width / 8 * 4>();
#pragma GCC unroll 4
    for (std::size_t row = 0; row < 4; row += rows_per_vector)
      decode_rows<Out, Bits>(state, row);
  }
}
