// Transposes a face, with vectors of one or two lanes. It is included after kernels.ipp.

/// Stores two rows, of which `rows` has the first halves in one lane and the second in the other.
template <class Vector>
TILEHAL_LANEWISE void store_split_rows(Vector rows, std::uint8_t* to, std::size_t pitch) {
  const Vector whole = __builtin_shufflevector(rows, rows, 0, 2, 1, 3);
  store(to, lane_of(whole, 0), false);
  store(to + pitch, lane_of(whole, 1), false);
}

/// Transposes a whole face of `Size`-byte datums, in squares that are one lane wide. Interleaving
/// a square's upper rows with its lower rows, log2(side) times over, transposes it. A second lane
/// works on the square below, or on the lower half of a square that is the whole face.
template <std::size_t Size> TILEHAL_TARGET void transpose_whole_face(byte_rows from, byte_rows to) {
  constexpr std::size_t side = sizeof(lane) / Size;
  constexpr std::size_t count = smaller(side, vectors_per_face);
  for (std::size_t top = 0; top < face_height; top += count * rows_per_vector)
    for (std::size_t left = 0; left < face_width; left += side) {
      bytes rows[count];
#pragma GCC unroll 16
      for (std::size_t i = 0; i < count; ++i)
        rows[i] = load_lanes(from.first + (top + i) * from.pitch + left * Size, count * from.pitch);
#pragma GCC unroll 4
      for (std::size_t done = 1; done < count; done *= 2) {
        bytes mixed[count];
#pragma GCC unroll 8
        for (std::size_t i = 0; i < count / 2; ++i) {
          mixed[2 * i] = interleave_low<Size>(rows[i], rows[count / 2 + i]);
          mixed[2 * i + 1] = interleave_high<Size>(rows[i], rows[count / 2 + i]);
        }
#pragma GCC unroll 16
        for (std::size_t i = 0; i < count; ++i)
          rows[i] = mixed[i];
      }
#pragma GCC unroll 16
      for (std::size_t i = 0; i < count; ++i)
        if constexpr (count == side)
          store(to.first + (left + i) * to.pitch + top * Size, rows[i], false);
        else
          store_split_rows(doubleword(rows[i]), to.first + 2 * i * to.pitch, to.pitch);
    }
}

template <direction Way> face_transposer find_transposer(std::size_t size) {
  return size == 4   ? transpose_whole_face<4>
         : size == 2 ? transpose_whole_face<2>
                     : transpose_whole_face<1>;
}
