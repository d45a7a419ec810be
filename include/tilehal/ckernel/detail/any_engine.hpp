#pragma once

#include <tilehal/ckernel/detail/kernel_state.hpp>
#include <tilehal/ckernel/engine.hpp>

#include <cstdint>

namespace ckernel::inline TILEHAL_ABI::detail {

/// The optional part of an engine, behind virtual calls.
class any_dst {
public:
  virtual std::uint32_t dst_tiles(format_pair formats) = 0;
  virtual std::uint32_t reduce_tiles(format_pair formats, data_format scaler) = 0;
  virtual void begin_copy(format_pair formats) = 0;
  virtual void begin_reduce(const reduce_setup& setup) = 0;
  virtual void clear_dst() = 0;
  virtual void copy_tile(std::uint32_t source, std::uint32_t tile) = 0;
  virtual void unpack(const unpack_job& job) = 0;
  virtual void reduce_face(PoolType type, std::uint32_t tile, std::uint32_t face) = 0;
  virtual void pack_tile(std::uint32_t tile, std::uint32_t destination) = 0;
  virtual void pack_row(const pack_row_job& job) = 0;

protected:
  ~any_dst() = default;
};

/// An engine that is chosen at run time, with the state of its kernel.
class any_engine {
public:
  virtual memory_limits memory() = 0;
  virtual std::uint32_t max_block(format_pair formats) = 0;
  virtual void begin_tilize(format_pair formats, std::uint32_t block) = 0;
  virtual void tilize(const tilize_job& job) = 0;
  virtual void end_tilize(format_pair next) = 0;
  virtual void move_pages(std::uint32_t id) = 0;

  /// Null if the engine has no Dst.
  virtual any_dst* dst() = 0;

  mutable kernel_state state; ///< the calls change it even when the scope is declared const
  const void* const identity; ///< the engine's address
  any_engine* const outer;    ///< the scope that this one lies in, or null

protected:
  any_engine(const void* borrowed, any_engine* enclosing) : identity{borrowed}, outer{enclosing} {}
  ~any_engine() = default;
};

/// The engine of the innermost `scoped_engine` on this thread.
inline thread_local constinit any_engine* this_threads_engine = nullptr;

}
