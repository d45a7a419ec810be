#pragma once

#include <tilehal/backend/device_model.hpp>
#include <tilehal/core/config.hpp>
#include <tilehal/tensix/model/chip.hpp>
#include <tilehal/tensix/model/expanders.hpp>
#include <tilehal/tensix/model/shared_state.hpp>
#include <tilehal/tensix/model/thread.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>

namespace tilehal::inline TILEHAL_ABI::tensix::model {

/// What some work costs. Subtract one reading of `coprocessor::cost` from a later one.
struct cost {
  std::uint64_t stores = 0;       ///< by the core to the coprocessor, so not to L1
  std::uint64_t instructions = 0; ///< after MOP and REPLAY are expanded
  std::uint64_t cycles = 0;       ///< a lower bound from documented peak rates, and no measurement

  friend constexpr cost operator-(cost after, cost before) {
    return {after.stores - before.stores, after.instructions - before.instructions,
            after.cycles - before.cycles};
  }
};

/// A Tensix tile as core T0 sees it: L1, the configuration words, the instruction queue
/// and the drain. Attach it to a mock. It fails, at the access to blame, on whatever it does not
/// model and on whatever could go wrong on hardware under some timing: see docs/tensix-model.md.
/// After a failure its state is unspecified.
class coprocessor final : public device_model {
public:
  /// A tile of `model::wormhole_b0` or `model::blackhole_a0`. L1 starts at address 0, and holds
  /// zeros at first.
  explicit coprocessor(const chip& facts) : state_{facts} {}
  explicit coprocessor(const chip&&) = delete;

  /// The cost of all that was pushed so far.
  [[nodiscard]] model::cost cost() const {
    return {stores_, thread_.instructions(), state_.order.when_idle().cycle};
  }

  /// Applies a store by core T0; the mock calls it.
  void on_write(std::uint64_t address, std::uint64_t value, unsigned bits) override {
    state_.report.begin("store to", address);
    const auto word = static_cast<std::uint32_t>(value);
    if (is_in_l1(address, bits)) {
      std::uint8_t* bytes = state_.l1.write_from_core(address, bits / 8);
      for (unsigned i = 0; i < bits / 8; ++i)
        bytes[i] = static_cast<std::uint8_t>(value >> 8 * i);
      return;
    }
    ++stores_;
    if (address == push_address) {
      drain_armed_ = false;
      expanders_.push(word);
    } else if (address >= mop_address && (address - mop_address) / 4 < expanders_.mop_words) {
      expanders_.configure(static_cast<unsigned>(address - mop_address) / 4, word);
    } else if (address == drain_address) {
      drain_armed_ = true;
    } else {
      state_.config.store(word_index(address), word);
    }
  }

  /// Answers a load by core T0; the mock calls it.
  std::optional<std::uint64_t> on_read(std::uint64_t address, unsigned bits) override {
    state_.report.begin("load from", address);
    if (is_in_l1(address, bits)) {
      const std::uint8_t* bytes = state_.l1.read_from_core(address, bits / 8);
      std::uint64_t value = 0;
      for (unsigned i = 0; i < bits / 8; ++i)
        value |= std::uint64_t{bytes[i]} << 8 * i;
      return value;
    }
    if (address != drain_address)
      return state_.config.load(word_index(address));
    if (!drain_armed_)
      state_.report.stop("drain race: without a store to this address first, the load may "
                         "overtake the last push");
    state_.order.tell_core(state_.order.when_idle());
    expanders_.drained();
    state_.l1.forget_uses();
    return 0;
  }

  /// Copies `size` bytes into L1, as another core would. It is checked as T0's own stores are.
  void write_l1(std::uint64_t address, const void* data, std::size_t size) {
    state_.report.begin("write_l1", address);
    std::uint8_t* bytes = state_.l1.write_from_core(address, size);
    if (size != 0)
      std::memcpy(bytes, data, size);
  }

  /// Copies `size` bytes out of L1, as another core would. It is checked as T0's own loads are.
  void read_l1(std::uint64_t address, void* data, std::size_t size) {
    state_.report.begin("read_l1", address);
    const std::uint8_t* bytes = state_.l1.read_from_core(address, size);
    if (size != 0)
      std::memcpy(data, bytes, size);
  }

  /// Fails unless the next kernel could start: all work is drained, every bank is released, and
  /// the last pack was flushed.
  void require_idle() const {
    const char* subject = "Tensix model: not idle";
    // The scalar unit is left out: the thread waits for it, so the next kernel does too.
    for (unsigned u = 0; u < detail::scalar; ++u)
      require(state_.order.core.covers(state_.order.current(static_cast<detail::unit>(u))), subject,
              "pushed work has not been drained");
    require(!state_.src_a.matrix_may_read(), subject, "a bank of SrcA was never released");
    require(!state_.src_b.matrix_may_read(), subject, "a bank of SrcB was never released");
    require(!thread_.pack_is_open(), subject, "the last PACR did not have the last bit");
    require(!expanders_.is_recording(), subject, "a REPLAY is still recording");
  }

private:
  static constexpr std::uint64_t mop_address = 0xFFB8'0000;
  static constexpr std::uint64_t push_address = 0xFFE4'0000;
  static constexpr std::uint64_t drain_address = 0xFFE8'0004;
  static constexpr std::uint64_t configuration_address = 0xFFEF'0000;

  /// Whether an access is to L1. It refuses a misaligned access, and a narrow one outside L1.
  [[nodiscard]] bool is_in_l1(std::uint64_t address, unsigned bits) const {
    const bool in_l1 = address < state_.l1.size();
    const bool sized = bits == 32 || (in_l1 && (bits == 8 || bits == 16));
    if (!sized || address % (bits / 8) != 0)
      state_.report.stop("not modelled: a %u-bit access at this address", bits);
    return in_l1;
  }

  [[nodiscard]] std::uint64_t word_index(std::uint64_t address) const {
    state_.report.refuse_if(address - configuration_address > 0xFFFF, "this address");
    return (address - configuration_address) / 4;
  }

  detail::shared_state state_;
  detail::thread thread_{state_};
  detail::expanders expanders_{state_.report, thread_};
  std::uint64_t stores_ = 0;
  bool drain_armed_ = true;
};

}
