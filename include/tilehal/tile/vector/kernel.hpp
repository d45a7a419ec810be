#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tile/job.hpp>
#include <tilehal/tile/numbers.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

// A kernel is a loop that converts face rows of 16 datums, for one conversion and one instruction
// set. It knows nothing of matrices or tiles. Like a DMA engine, it follows a pattern of strides:
// four face rows make a quad, equally spaced quads make a run, and a call converts several runs.
namespace tilehal::inline TILEHAL_ABI::detail {

/// The columns that four face rows cover when they lie side by side.
inline constexpr std::size_t quad_columns = std::size_t{4} * face_width;

/// Where the face rows lie in one buffer, in bytes.
struct strides {
  std::size_t second;        ///< from a quad's first row to its second, and third to fourth
  std::size_t third;         ///< from a quad's first row to its third
  std::size_t next_quad;     ///< from one quad of a run to the next
  std::size_t run_starts[4]; ///< where the first four runs start
  std::size_t next_runs;     ///< from those four runs to the next four

  /// Rows that are `row` apart, in runs that are `run` apart.
  static constexpr strides even(std::size_t row, std::size_t run) {
    return {row, 2 * row, 4 * row, {0, run, 2 * run, 3 * run}, 4 * run};
  }
};

/// The choices among conversions to and from blocks. The kernels test them as they run, which costs
/// a predicted branch. A kernel for each combination would take several times as long to compile.
struct block_coding {
  bool float32;     ///< the matrix's datums are Float32, and not Float16_b
  bool nibbles;     ///< the tiles' are Bfp4_b, and not Bfp8_b
  bool tt_metal;    ///< `number_rule::tt_metal`
  bool round_twice; ///< `number_rule::twice`
};

/// What one call of a kernel converts. Only block formats use the exponents, of which a face row
/// has one.
struct kernel_call {
  strides from_strides;
  strides to_strides;
  strides exponent_strides = {};
  std::uint8_t* from = nullptr;
  std::uint8_t* to = nullptr;
  std::uint8_t* exponents = nullptr;
  std::size_t quads = 0; ///< in each run
  std::size_t runs = 0;
  bool streaming = false; ///< bypass the cache; every output row must then be aligned to 16 bytes
  block_coding coding = {};

  /// Input that a later call will read, or 0. The kernel prefetches as many bytes from here as it
  /// converts. It is a number because it may lie past the end of the buffer.
  std::uintptr_t prefetch = 0;
};

/// Steps through one buffer's face rows. It holds addresses as numbers, because after the last step
/// they lie outside the buffer.
class quad {
public:
  TILEHAL_INLINE quad(const std::uint8_t* base, const strides& pattern)
      : pattern_(pattern), second_(pattern.second), third_(pattern.third),
        next_quad_(pattern.next_quad), runs_(reinterpret_cast<std::uintptr_t>(base)) {}

  /// The address of row 0, 1, 2 or 3 of the present quad.
  TILEHAL_INLINE std::uint8_t* operator[](std::size_t row) const {
    return in_pair(row / 2, row % 2);
  }

  /// The address of row 0 or 1 of the quad's first or second pair of rows.
  [[nodiscard]] TILEHAL_INLINE std::uint8_t* in_pair(std::size_t pair, std::size_t row) const {
    return reinterpret_cast<std::uint8_t*>(first_ + pair * third_ + row * second_);
  }

  /// Goes to the first quad of a run. Runs must be started in order.
  TILEHAL_INLINE void start_run(std::size_t run) {
    first_ = runs_ + pattern_.run_starts[run % 4];
    if (run % 4 == 3)
      runs_ += pattern_.next_runs;
  }

  TILEHAL_INLINE void advance(std::size_t quads = 1) { first_ += quads * next_quad_; }

  /// Prefetches the line that is `distance` bytes past the present quad.
  TILEHAL_INLINE void fetch(std::size_t distance) const {
    __builtin_prefetch(reinterpret_cast<const void*>(first_ + distance));
  }

  /// Whether the rows of a run, of `row_size` bytes each, are consecutive bytes.
  [[nodiscard]] TILEHAL_INLINE bool is_dense(std::size_t row_size) const {
    return next_quad_ == 4 * row_size;
  }

private:
  const strides& pattern_;
  std::size_t second_;
  std::size_t third_;
  std::size_t next_quad_;
  std::uintptr_t runs_;
  std::uintptr_t first_ = 0;
};

/// Steps through all the quads of a call, from each run into the next.
class quad_sequence : public quad {
public:
  TILEHAL_INLINE quad_sequence(const std::uint8_t* base, const strides& pattern, std::size_t quads)
      : quad(base, pattern), per_run_(quads), left_in_run_(quads) {
    start_run(0);
  }

  [[nodiscard]] TILEHAL_INLINE std::size_t left_in_run() const { return left_in_run_; }

  /// Steps past quads, which must all be in the present run.
  TILEHAL_INLINE void next(std::size_t quads = 1) {
    advance(quads);
    left_in_run_ -= quads;
    if (left_in_run_ == 0) {
      start_run(++run_);
      left_in_run_ = per_run_;
    }
  }

private:
  std::size_t per_run_;
  std::size_t left_in_run_;
  std::size_t run_ = 0;
};

/// Steps through `kernel_call::prefetch`.
struct prefetcher {
  std::uintptr_t address;

  /// Prefetches the next `Size` bytes.
  template <std::size_t Size> TILEHAL_INLINE void fetch() {
    if (address == 0)
      return;
#pragma GCC unroll 4
    for (std::size_t line = 0; line < Size; line += 64)
      __builtin_prefetch(reinterpret_cast<const void*>(address + line), 0, 2);
    address += Size;
  }
};

/// The present position of a kernel that converts one run at a time.
struct kernel_state {
  quad from;
  quad to;
  quad exponents;
  prefetcher ahead;
  bool streaming;
  block_coding coding;
};

using kernel = void (*)(const kernel_call&);

/// Rows of bytes that are `pitch` apart.
struct byte_rows {
  std::uint8_t* first;
  std::size_t pitch;
};

/// Transposes one whole face.
using face_transposer = void (*)(byte_rows from, byte_rows to);

/// The 16 bytes that every instruction set can hold in a register. A wider vector has 2 or 4 lanes.
using lane [[gnu::vector_size(16)]] = std::uint8_t;

/// A vector of `Size` bytes. GCC ignores `vector_size` on an alias template.
template <std::size_t Size> struct bytes_of {
  using type [[gnu::vector_size(Size)]] = std::uint8_t;
};

/// Lets two functions be compared at compile time, which a sanitizer forbids for their addresses.
template <auto Value> struct constant {};

}

/// Inlines a step into its kernel. An unoptimised build compiles faster if it calls the step.
#if defined(__OPTIMIZE__)
#define TILEHAL_KERNEL_STEP TILEHAL_INLINE
#else
#define TILEHAL_KERNEL_STEP inline
#endif
