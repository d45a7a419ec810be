#pragma once

#include <tilehal/ckernel/detail/kernel_state.hpp>
#include <tilehal/ckernel/detail/watcher.hpp>
#include <tilehal/ckernel/engine.hpp>

#include <cstdint>

// This lies outside the inline namespace, so builds with and without exceptions share it.
namespace ckernel::scope_state {

/// How many `scoped_engine`s live on this thread, whichever way their files were built.
inline thread_local constinit unsigned living = 0;

}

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
  virtual void pack_rows(const pack_rows_job& job) = 0;
  virtual bool can_transpose(format_pair formats, transposition how) = 0;
  virtual void begin_transpose(format_pair formats, transposition how) = 0;

protected:
  ~any_dst() = default;
};

class any_engine;

/// The newest living `scoped_engine` on this thread, or null.
inline thread_local constinit any_engine* this_threads_engine = nullptr;

/// An engine that is chosen at run time, with the state of its kernel. It is this thread's engine
/// whenever no newer one lives.
class any_engine {
public:
  virtual memory_limits memory() = 0;
  virtual std::uint32_t max_block(format_pair formats) = 0;
  virtual void begin_tilize(format_pair formats, std::uint32_t block) = 0;
  virtual void tilize(const tilize_job& job) = 0;
  virtual void end_tilize(format_pair next) = 0;
  virtual void move_pages(std::uint32_t id) = 0;
  virtual std::uint32_t read_word(std::uint32_t address) = 0;
  virtual void begin_tf32_tilize(format_pair formats, std::uint32_t block) = 0;
  virtual std::uint32_t max_untilize_block(format_pair formats) = 0;
  virtual void begin_untilize(format_pair formats, std::uint32_t block) = 0;
  virtual void untilize(const untilize_job& job) = 0;

  /// Null if the engine has no Dst.
  virtual any_dst* dst() = 0;

  mutable kernel_state state; ///< the calls change it even when the scope is declared const
  mutable watcher* watched_by = nullptr; ///< is told each call, if it is not null

protected:
  /// An older scope on the same engine loses its init and Dst, which this one will overwrite.
  explicit any_engine(const void* borrowed)
      : engine_address_{borrowed}, older_{this_threads_engine} {
    for (const any_engine* scope = older_; scope != nullptr; scope = scope->older_)
      if (scope->engine_address_ == engine_address_) {
        scope->state.leave_operation();
        scope->state.dst_acquired = false;
      }
    this_threads_engine = this;
    ++scope_state::living;
  }

  /// Scopes on the heap can end in any order, so this one may be anywhere in the list.
  ~any_engine() {
    for (any_engine** link = &this_threads_engine; *link != nullptr; link = &(*link)->older_)
      if (*link == this) {
        *link = older_;
        --scope_state::living;
        return;
      }
  }

private:
  const void* engine_address_;
  mutable any_engine* older_; ///< the next older scope that still lives, or null
};

}
