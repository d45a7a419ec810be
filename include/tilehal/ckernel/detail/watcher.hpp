#pragma once

#include <tilehal/core/config.hpp>

#include <cstdint>

// The steps that tt-metal's calls are made of. Each call here tells a watcher the steps of the
// vendor's call of its name, as that header has them in tt-metal 0.59.0 or, for later_api.hpp, at
// 0280c307. They differ from what an engine does: a short init sets no format, for example. The
// watcher that judges them is in rules/.
namespace ckernel::inline TILEHAL_ABI::detail {

/// A call that a kernel made, with the modes of Dst that its file was compiled for.
struct kernel_call {
  const char* name = nullptr; ///< null if there has been no such call
  const char* file = nullptr;
  unsigned line = 0;
  bool dst_accumulates = false;
  bool dst_full_sync = false;

  explicit constexpr operator bool() const { return name != nullptr; }
};

/// What an init programs the unpacker and the math to do. The last four also leave the unpacker in
/// a mode of their own.
enum class routine : std::uint8_t { copy, transpose, tilize, fast_tilize, untilize, pool };

/// The three units that are each set to one format.
enum class format_user : std::uint8_t { srca, srcb, packer };

/// The shape of a pack of rows.
struct row_shape {
  std::uint32_t tiles;     ///< block_ct_dim
  std::uint32_t row_tiles; ///< full_ct_dim
  std::uint32_t datums;    ///< what a row takes from each tile
  std::uint32_t face_rows;
  std::uint32_t faces;

  friend constexpr bool operator==(const row_shape&, const row_shape&) = default;
};

/// Steps that set the hardware up, and steps that rely on that.
class setup_steps {
public:
  /// What a full init starts with: it configures every unit, and sets all three formats.
  virtual void start_up(std::uint32_t icb0, std::uint32_t icb1, std::uint32_t ocb) = 0;
  /// Comes before `start_up` in the one call that must be the kernel's first.
  virtual void require_fresh() = 0;
  virtual void set_format(format_user unit, std::uint32_t cb) = 0;
  /// Sets the format only if the two buffers differ in it.
  virtual void change_format(format_user unit, std::uint32_t old_cb, std::uint32_t new_cb) = 0;
  /// Programs the unpacker, and the math for all but `routine::pool`. A tilize has a `block`.
  virtual void init(routine which, std::uint32_t icb, std::uint32_t block = 0) = 0;
  virtual void init_pool_math() = 0;
  virtual void uninit(routine which) = 0;
  virtual void init_rows(const row_shape& shape) = 0;
  virtual void uninit_rows() = 0;

  virtual void unpack(routine which, std::uint32_t icb, std::uint32_t block = 0) = 0;
  virtual void unpack_scaler(std::uint32_t icb) = 0;
  /// The math takes one tile of a pooling block, or with `all` whatever is left of it.
  virtual void pool_math(bool all = false) = 0;
  virtual void pack_tiles(std::uint32_t ocb, bool tilizing = false) = 0;
  virtual void pack_rows(std::uint32_t ocb, const row_shape& shape, std::uint32_t rounds) = 0;

protected:
  ~setup_steps() = default;
};

/// Steps by which the math and the packer share Dst.
class dst_steps {
public:
  virtual void acquire() = 0;
  virtual void commit() = 0;
  virtual void wait() = 0;
  virtual void release() = 0;
  virtual void write(std::uint32_t tile) = 0;
  /// The kernel's own math may write any tile.
  virtual void write_any() = 0;
  /// With `may_be_surplus`, the tiles after the first need not have been written.
  virtual void pack(std::uint64_t first, std::uint64_t count, bool may_be_surplus = false) = 0;
  /// A call takes Dst by itself, for this many tiles at a time, and gives it back.
  virtual void borrow(std::uint32_t tiles) = 0;
  /// A call borrows Dst for `block` tiles, `part` of them at a time.
  virtual void borrow_in_parts(std::uint32_t block, std::uint32_t part) = 0;

protected:
  ~dst_steps() = default;
};

/// Bytes of a buffer, counted from its front for a read, and from its back for a write.
struct byte_range {
  std::uint64_t first;
  std::uint64_t end;
};

/// Steps on circular buffers.
class page_steps {
public:
  virtual void wait(std::uint32_t cb, std::uint32_t pages) = 0;
  virtual void pop(std::uint32_t cb, std::uint32_t pages) = 0;
  virtual void reserve(std::uint32_t cb, std::uint32_t pages) = 0;
  virtual void push(std::uint32_t cb, std::uint32_t pages) = 0;
  /// The call also reads `spare` bytes after these, which need not be there.
  virtual void read(std::uint32_t cb, byte_range bytes, std::uint64_t spare = 0) = 0;
  virtual void write(std::uint32_t cb, byte_range bytes) = 0;
  /// A call needs room for `block` tiles in `cb`, which holds `tiles`.
  virtual void fit_block(std::uint32_t cb, std::uint32_t block, std::uint32_t tiles) = 0;
  /// A call goes straight from one buffer to another.
  virtual void connect(std::uint32_t icb, std::uint32_t ocb) = 0;
  virtual void step_by_tiles(std::uint32_t cb, std::uint64_t end) = 0;
  /// Comes before the read of a pool's scaler, which goes with the data in `icb0`.
  virtual void use_scaler(std::uint32_t icb0, std::uint32_t scaler) = 0;

protected:
  ~page_steps() = default;
};

/// Is told each step of a kernel, before the engine takes it.
class watcher {
public:
  setup_steps& setup;
  dst_steps& dst;
  page_steps& pages;
  bool in_call = false;

  /// Starts a call, and sets `in_call`.
  virtual void begin(const char* name, const kernel_call& where) = 0;

protected:
  watcher(setup_steps& for_setup, dst_steps& for_dst, page_steps& for_pages)
      : setup{for_setup}, dst{for_dst}, pages{for_pages} {}
  ~watcher() = default;
};

}
