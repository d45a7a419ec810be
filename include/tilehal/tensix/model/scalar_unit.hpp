#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tensix/model/chip.hpp>
#include <tilehal/tensix/model/shared_state.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::tensix::model::detail {

/// The instructions that compute a configuration word, and the thread's 64 scalar registers. The
/// thread waits for each of them.
class scalar_unit {
public:
  explicit scalar_unit(shared_state& state) : state_(state) {}

  /// SETDMAREG.
  void set_half(std::uint32_t instruction) {
    start(instruction, 0xFFFF'FF7F, 1);
    halves_[bits(instruction, 6, 0)] = {bits(instruction, 23, 8), true};
  }

  /// ADDDMAREG.
  void add(std::uint32_t instruction) {
    start(instruction, 0xFF03'FFFF, 3);
    const std::uint32_t sum = read(bits(instruction, 5, 0)) + read(bits(instruction, 11, 6));
    const unsigned first = 2 * bits(instruction, 17, 12);
    halves_[first] = {bits(sum, 15, 0), true};
    halves_[first + 1] = {bits(sum, 31, 16), true};
  }

  /// REG2FLOP. A chip has either this or CFGSHIFTMASK, with its scratch word.
  void copy_to_word(std::uint32_t instruction) {
    state_.report.refuse_if(state_.facts.word.scratch != chip::none, "REG2FLOP on this chip");
    state_.report.refuse_if(!bit(instruction, 22), "a copy of four words");
    start(instruction, 0xFF40'1FFF, 2);
    constexpr unsigned first_word = 52;
    state_.config.change(first_word + bits(instruction, 12, 6), read(bits(instruction, 5, 0)),
                         false);
  }

  /// CFGSHIFTMASK.
  void add_scratch_to_word(std::uint32_t instruction) {
    const unsigned scratch = state_.facts.word.scratch;
    state_.report.refuse_if(scratch == chip::none, "CFGSHIFTMASK on this chip");
    state_.report.refuse_if(bits(instruction, 23, 8) != 0xBF83 || bits(instruction, 7, 0) > scratch,
                            "anything but adding the thread's scratch word");
    start(instruction, ~0U, 1);
    const unsigned index = bits(instruction, 7, 0);
    state_.config.change(
        index, state_.config.use(scalar, index) + state_.config.use(scalar, scratch), true);
  }

private:
  struct half {
    std::uint32_t value = 0;
    bool written = false;
  };

  void start(std::uint32_t instruction, std::uint32_t known_bits, unsigned cycles) {
    state_.report.refuse_other_bits(instruction, known_bits);
    state_.order.start(scalar);
    state_.order.spend(scalar, cycles - 1); // the wait gate has counted its first cycle
    state_.order.gate.learn(state_.order.known_to(scalar));
  }

  [[nodiscard]] std::uint32_t read(std::size_t number) const {
    const half* both = &halves_[2 * number];
    if (!both[0].written || !both[1].written)
      state_.report.stop("undefined: scalar register %zu is read before it is set", number);
    return both[0].value | both[1].value << 16;
  }

  shared_state& state_;
  half halves_[128];
};

}
