// The kernels, written once for every instruction set. Each set's header includes this file in a
// namespace of its own, because a function's instruction set cannot be a template argument.
//
// That header defines TILEHAL_TARGET and TILEHAL_LANEWISE, the vector types, and the operations
// that C++'s operators do not cover. neon.hpp documents those operations.

/// Makes a kernel of a function that converts one run.
template <auto ConvertRun> TILEHAL_TARGET void run_kernel(const kernel_call& call) {
  kernel_state state{{call.from, call.from_strides},
                     {call.to, call.to_strides},
                     {call.exponents, call.exponent_strides},
                     {call.prefetch},
                     call.streaming,
                     call.coding};
  for (std::size_t run = 0; run < call.runs; ++run) {
    state.from.start_run(run);
    state.to.start_run(run);
    state.exponents.start_run(run);
    ConvertRun(state, call.quads);
  }
}

/// Streaming stores are 16 bytes each, since that is all the alignment that an allocator promises.
template <class Vector>
TILEHAL_LANEWISE void store(std::uint8_t* to, Vector value, bool streaming) {
  if (!streaming || sizeof value < sizeof(lane)) {
    __builtin_memcpy(to, &value, sizeof value);
    return;
  }
#pragma GCC unroll 4
  for (std::size_t index = 0; index * sizeof(lane) < sizeof value; ++index)
    stream(to + index * sizeof(lane), lane_of(value, index));
}

template <std::size_t Bytes, bool Streaming>
TILEHAL_LANEWISE void copy_run(kernel_state& state, std::size_t quads) {
  constexpr std::size_t row_size = face_width * Bytes;
  using piece = typename bytes_of<(row_size < sizeof(bytes) ? row_size : sizeof(bytes))>::type;
  for (; quads != 0; --quads, state.from.advance(), state.to.advance()) {
    state.ahead.fetch<4 * row_size>();
#pragma GCC unroll 16
    for (std::size_t at = 0; at < 4 * row_size; at += sizeof(piece))
      store(state.to[at / row_size] + at % row_size,
            load<piece>(state.from[at / row_size] + at % row_size), Streaming);
  }
}

/// A copy does so little that a test of `streaming` in its loop would slow it.
template <std::size_t Bytes> void run_copy(const kernel_call& call) {
  (call.streaming ? run_kernel<copy_run<Bytes, true>> : run_kernel<copy_run<Bytes, false>>)(call);
}

/// Converts a face row by one of the functions in datum_conversions.ipp that do not take words.
template <auto Convert, std::size_t In, std::size_t Out>
  requires(!std::is_same_v<decltype(Convert), word (*)(word)>)
TILEHAL_LANEWISE void convert_row(const std::uint8_t* from, std::uint8_t* to, bool streaming) {
  using datums = std::conditional_t<In == 1, datums_8, datums_16>;
#pragma GCC unroll 2
  for (std::size_t at = 0; at < face_width * In; at += sizeof(datums))
    store(to + at, Convert(load<datums>(from + at)), streaming);
}

/// Converts a face row by one of those that take words.
template <auto Convert, std::size_t In, std::size_t Out>
  requires std::is_same_v<decltype(Convert), word (*)(word)>
TILEHAL_LANEWISE void convert_row(const std::uint8_t* from, std::uint8_t* to, bool streaming) {
  constexpr std::size_t per_vector = sizeof(word) / sizeof(std::uint32_t);
  constexpr std::size_t vectors = face_width / per_vector;
  word datums[vectors];
#pragma GCC unroll 4
  for (std::size_t i = 0; i < vectors; ++i)
    datums[i] = Convert(load_widened<In>(from + i * per_vector * In));
  if constexpr (Out == 2) {
#pragma GCC unroll 2
    for (std::size_t i = 0; i < (vectors + 1) / 2; ++i)
      store(to + i * sizeof(word), narrowed_to_halves(datums, i), streaming);
  } else {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < vectors; ++i)
      store(to + i * sizeof(word), datums[i], streaming);
  }
}

template <auto Convert, std::size_t In, std::size_t Out>
TILEHAL_LANEWISE void convert_run(kernel_state& state, std::size_t quads) {
  for (; quads != 0; --quads, state.from.advance(), state.to.advance()) {
    state.ahead.fetch<In * face_width * 4>();
    // Two rows keep the processor busy. Unrolling all four would only take longer to compile.
#pragma GCC unroll 1
    for (std::size_t pair = 0; pair < 2; ++pair) {
      convert_row<Convert, In, Out>(state.from.in_pair(pair, 0), state.to.in_pair(pair, 0),
                                    state.streaming);
      convert_row<Convert, In, Out>(state.from.in_pair(pair, 1), state.to.in_pair(pair, 1),
                                    state.streaming);
    }
  }
}

// The block formats' kernels work on bytes, so one face row fills one 16-byte lane, and a vector
// holds 1, 2 or 4 rows that never mix. block_float.hpp says what they must compute.
inline constexpr std::size_t rows_per_vector = sizeof(bytes) / sizeof(lane);

TILEHAL_LANEWISE bytes shifted_right_by_4(bytes value) {
  return bytes(halves(value) >> 4) & splat<0x0F>();
}

#include <tilehal/tile/vector/block_decode.ipp>
#include <tilehal/tile/vector/block_encode.ipp>

TILEHAL_LANEWISE word float_bits(word number) {
  using floats [[gnu::vector_size(sizeof(word))]] = float;
  return word(__builtin_convertvector(signed_word(number), floats));
}

TILEHAL_LANEWISE word unchanged(word datum); // in datum_conversions.ipp

/// The kernel for a row of the table of conversions. It is null for a block format, whose kernel
/// `find_kernel` picks. It is also null where vectors of 64 bytes would gain too little on those of
/// 32 to be worth their time to compile: only rounding between two 16-bit formats gains much.
template <data_format From, data_format To, number_rule Rule, auto Convert>
consteval kernel datum_kernel() {
  constexpr std::size_t in = datum_bytes(From);
  constexpr bool rounds_halves = Rule == number_rule::ieee && in == 2 && datum_bytes(To) == 2;
  if constexpr (is_block_float(From) || is_block_float(To) || (vector_size == 64 && !rounds_halves))
    return nullptr;
  else if constexpr (std::is_same_v<constant<Convert>, constant<unchanged>>)
    return run_copy<in>;
  else
    return run_kernel<convert_run<Convert, in, datum_bytes(To)>>;
}

template <class Entry, data_format From, data_format To, number_rule Rule, auto Convert>
inline constexpr conversion_row<Entry> conversion{From, To, Rule,
                                                  datum_kernel<From, To, Rule, Convert>()};

#include <tilehal/tile/datum_conversions.ipp>

/// Returns the kernel for a conversion that `find_conversion` has, or null; see `datum_kernel`.
/// `Kernel` is a parameter only so
/// that a source which never calls this does not compile the kernels.
template <direction Way, class Kernel = kernel>
Kernel find_kernel(data_format from, data_format to, number_rule rule) {
  if (!is_block_float(from) && !is_block_float(to))
    return look_up<Kernel>(from, to, rule);
  if constexpr (Way == direction::to_tiles)
    return run_encode;
  else if (from == data_format::Bfp8_b)
    return to == data_format::Float32 ? run_kernel<decode_run<4, 8>> : run_kernel<decode_run<2, 8>>;
  else
    return to == data_format::Float32 ? run_kernel<decode_run<4, 4>> : run_kernel<decode_run<2, 4>>;
}
