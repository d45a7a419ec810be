#pragma once

#include <tilehal/ckernel/detail/any_engine.hpp>
#include <tilehal/ckernel/detail/optional_steps.hpp>
#include <tilehal/ckernel/engine.hpp>

#include <cstdint>
#include <functional>
#include <type_traits>
#include <utility>

namespace ckernel::inline TILEHAL_ABI {

namespace detail {

template <class Engine> class dst_adapter final : public any_dst {
public:
  explicit dst_adapter(Engine& borrowed) : engine_{borrowed} {}

  std::uint32_t dst_tiles(format_pair formats) override { return engine_.dst_tiles(formats); }
  std::uint32_t reduce_tiles(format_pair formats, data_format scaler) override {
    return engine_.reduce_tiles(formats, scaler);
  }
  void begin_copy(format_pair formats) override { engine_.begin_copy(formats); }
  void begin_reduce(const reduce_setup& setup) override { engine_.begin_reduce(setup); }
  void clear_dst() override { engine_.clear_dst(); }
  void copy_tile(std::uint32_t source, std::uint32_t tile) override {
    engine_.copy_tile(source, tile);
  }
  void unpack(const unpack_job& job) override { engine_.unpack(job); }
  void reduce_face(PoolType type, std::uint32_t tile, std::uint32_t face) override {
    engine_.reduce_face(type, tile, face);
  }
  void pack_tile(std::uint32_t tile, std::uint32_t destination) override {
    engine_.pack_tile(tile, destination);
  }
  void pack_rows(const pack_rows_job& job) override { engine_.pack_rows(job); }
  bool can_transpose(format_pair formats, transposition how) override {
    return optional::can_transpose(engine_, formats, how);
  }
  void begin_transpose(format_pair formats, transposition how) override {
    optional::begin_transpose(engine_, formats, how);
  }

private:
  Engine& engine_;
};

struct no_dst {
  explicit no_dst(auto&) {}
};

}

/// Sends this thread's ckernel calls to an engine for as long as it lives. It starts with no buffer
/// configured and no init in force. Threads do not see each other's scopes, and a scope must end on
/// the thread that made it. Where several live, the newest is bound, and an older one on the same
/// engine loses its init and Dst.
template <tilize_engine Engine> class scoped_engine final : detail::any_engine {
public:
  /// The engine must outlive the scope.
  explicit scoped_engine(Engine& borrowed)
      : any_engine{&borrowed}, engine_{borrowed}, dst_{borrowed} {}

  scoped_engine(const scoped_engine&) = delete;
  scoped_engine& operator=(const scoped_engine&) = delete;

  /// Stands in for the reader and writer kernels. When `cb_wait_front` or `cb_reserve_back` would
  /// wait, `mover` gets the buffer's id, and may push or pop pages. It is called again for as long
  /// as that helps, but never from within itself.
  void on_wait(std::function<void(std::uint32_t id)> mover) { mover_ = std::move(mover); }

private:
  memory_limits memory() override { return engine_.memory(); }
  std::uint32_t max_block(format_pair formats) override { return engine_.max_block(formats); }
  void begin_tilize(format_pair formats, std::uint32_t block) override {
    engine_.begin_tilize(formats, block);
  }
  void tilize(const tilize_job& job) override { engine_.tilize(job); }
  void end_tilize(format_pair next) override { engine_.end_tilize(next); }
  std::uint32_t read_word(std::uint32_t address) override {
    return detail::optional::read_word(engine_, address);
  }
  void begin_tf32_tilize(format_pair formats, std::uint32_t block) override {
    detail::optional::begin_tf32_tilize(engine_, formats, block);
  }
  std::uint32_t max_untilize_block(format_pair formats) override {
    return detail::optional::max_untilize_block(engine_, formats);
  }
  void begin_untilize(format_pair formats, std::uint32_t block) override {
    detail::optional::begin_untilize(engine_, formats, block);
  }
  void untilize(const untilize_job& job) override { detail::optional::untilize(engine_, job); }

  void move_pages(std::uint32_t id) override {
    if (moving_)
      return;
    struct moving_scope {
      bool& moving;
      ~moving_scope() { moving = false; }
    } const scope{moving_ = true};
    if (mover_)
      mover_(id);
    else
      detail::optional::move_pages(engine_, id);
  }

  detail::any_dst* dst() override {
    if constexpr (dst_engine<Engine>)
      return &dst_;
    else
      return nullptr;
  }

  Engine& engine_;
  mutable std::conditional_t<dst_engine<Engine>, detail::dst_adapter<Engine>, detail::no_dst> dst_;
  std::function<void(std::uint32_t)> mover_;
  mutable bool moving_ = false;
};

}
