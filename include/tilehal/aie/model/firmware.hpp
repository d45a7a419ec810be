#pragma once

#include <tilehal/access/bus.hpp>
#include <tilehal/aie/model/array.hpp>
#include <tilehal/backend/lookup/hex.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace tilehal::inline TILEHAL_ABI::aie::model {

/// Stands in for an NPU's firmware during one run of a kernel. It is a backend that passes accesses
/// on to `Bus`, a mock with an `array` attached, and it also does patches and token waits.
///
/// The real firmware's waits have no bound. Here a wait ends once the array is at rest, or after
/// `steps_per_wait` steps of the model, whatever bound the caller gave.
template <backend Bus> class firmware {
public:
  /// `argument_buffers` are the kernel's arguments, in order. Each is given a bus address above 4
  /// GiB. The bus, the model and the buffers are borrowed.
  firmware(Bus& borrowed_bus, array& attached_model,
           const std::vector<std::span<std::byte>>& argument_buffers = {},
           std::uint64_t steps_per_wait = 10'000'000)
      : bus_{&borrowed_bus}, model_{&attached_model}, arguments_{argument_buffers.size()},
        step_limit_{steps_per_wait} {
    for (std::size_t n = 0; n < argument_buffers.size(); ++n)
      model_->map_host(address_of_argument(n), argument_buffers[n]);
  }

  /// Loads the word at `address` from the array.
  template <std::same_as<std::uint32_t> T> T read(std::uint64_t address) {
    return bus_->template read<T>(address);
  }

  /// Stores `value` at `address` in the array.
  template <std::same_as<std::uint32_t> T> void write(std::uint64_t address, T value) {
    bus_->template write<T>(address, value);
  }

  /// Lets the array run until the bits in `mask` equal `value`. If it returns false, `why_stuck`
  /// says why.
  template <std::same_as<std::uint32_t> T>
  bool poll_masked(std::uint64_t address, T mask, T value, std::uint64_t /*looks*/) {
    return wait([&] { return (read<T>(address) & mask) == value; },
                [&] {
                  return "the poll of " + to_hex(address) + " for " + to_hex(value) +
                         " under the mask " + to_hex(mask);
                },
                address);
  }

  /// Stores the low half of the buffer's address at `address`, and its high half in the low 16 bits
  /// of the next word (inferred).
  void patch_address(std::uint64_t address, std::uint32_t argument, std::uint64_t offset) {
    const shape& of = model_->geometry();
    const auto in_column =
        static_cast<std::uint32_t>((address - of.base) % (std::uint64_t{1} << of.column_shift()));
    const detail::tile_kind& shim = detail::aie_ml_shim;
    if (of.family == generation::aie1 || in_column % 0x20 != 4 ||
        !detail::within(in_column, shim.descriptors_at, 0x20 * shim.descriptors))
      detail::refuse("firmware", {"a patch of ", detail::hex{address},
                                  ", which is not the address word of a shim's descriptor,"});
    if (argument >= arguments_)
      detail::reject("firmware",
                     {"a patch needs argument ", argument, ", and ", arguments_, " were given"});
    const std::uint64_t host = address_of_argument(argument) + offset;
    write(address, static_cast<std::uint32_t>(host));
    write(address + 4, (read<std::uint32_t>(address + 4) & 0xFFFF'0000) |
                           static_cast<std::uint32_t>(host >> 32 & 0xFFFF));
  }

  /// Waits for one token of a channel. It arrives only along a packet route for its controller id.
  bool wait_token(std::uint64_t tile, bool mm2s, std::uint32_t channel) {
    const coord from = tile_at(tile);
    return wait([&] { return model_->take_token(from, mm2s, channel); },
                [&] {
                  return "the wait for a token from tile " + name_of(from) +
                         (mm2s ? " MM2S " : " S2MM ") + std::to_string(channel);
                },
                tile);
  }

  /// Waits for `count` tokens from any channels of `columns` columns, from the tile at `first` on.
  bool wait_any_tokens(std::uint64_t first, std::uint32_t columns, std::uint32_t count) {
    const auto column = static_cast<unsigned>(tile_at(first).column);
    std::uint32_t taken = 0;
    return wait(
        [&] {
          while (taken < count && model_->take_any_token(column, columns))
            ++taken;
          return taken == count;
        },
        [&] {
          return "the wait for " + std::to_string(count) + " tokens, of which " +
                 std::to_string(taken) + " came,";
        },
        first);
  }

  /// Says which wait failed, then what `array::stalls` said, and last which cores it waits for, a
  /// line each. It is empty if the last wait succeeded.
  [[nodiscard]] const std::string& why_stuck() const { return why_stuck_; }

private:
  static std::uint64_t address_of_argument(std::uint64_t n) { return (n + 1) << 36; }

  [[nodiscard]] coord tile_at(std::uint64_t address) const {
    const shape& of = model_->geometry();
    return {(address - of.base) >> of.column_shift(), (address - of.base) >> of.row_shift() & 31};
  }

  static std::string name_of(coord tile) {
    return '(' + std::to_string(tile.column.value()) + ',' + std::to_string(tile.row.value()) + ')';
  }

  /// `address` lies in the tile that is waited for.
  bool wait(auto done, auto describe_wait, std::uint64_t address) {
    why_stuck_.clear();
    const std::uint64_t start = model_->steps();
    bool moving = true;
    while (!done()) {
      if (!moving || model_->steps() - start > step_limit_) {
        explain(describe_wait(), moving, tile_at(address));
        return false;
      }
      moving = model_->advance();
    }
    return true;
  }

  void explain(const std::string& the_wait, bool moving, coord awaited) {
    const std::vector<coord> cores = model_->awaited_cores(awaited);
    why_stuck_ = the_wait + (moving          ? " ran out of steps"
                             : cores.empty() ? " can never end"
                                             : " cannot end on the model");
    for (const std::string& line : model_->stalls())
      why_stuck_ += '\n' + line;
    if (cores.empty())
      return;
    why_stuck_ +=
        cores.size() == 1
            ? "\nthe model runs no core, so the design waits for the work of the core of tile"
            : "\nthe model runs no core, so the design waits for the work of the cores of tiles";
    for (const coord tile : cores)
      why_stuck_ += ' ' + name_of(tile);
  }

  Bus* bus_;
  array* model_;
  std::size_t arguments_;
  std::uint64_t step_limit_;
  std::string why_stuck_;
};

}
