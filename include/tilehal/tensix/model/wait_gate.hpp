#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tensix/model/shared_state.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::tensix::model::detail {

/// The bits of a STALLWAIT's block mask that hold each kind of instruction.
namespace held_by {
inline constexpr std::uint32_t counters = 0x001;
inline constexpr std::uint32_t pack = 0x005;
inline constexpr std::uint32_t unpack = 0x009;
inline constexpr std::uint32_t scalar_work = 0x021;
inline constexpr std::uint32_t math = 0x040;
inline constexpr std::uint32_t configure = 0x080;
inline constexpr std::uint32_t any = 0x1FF;
}

/// The gate that the thread's instructions pass in order. A STALLWAIT takes effect only when
/// an instruction that it holds arrives, and covers only the work that was pushed before it.
class wait_gate {
public:
  explicit wait_gate(shared_state& state) : state_(state) {}

  /// STALLWAIT, which has itself passed the gate.
  void latch(std::uint32_t instruction) {
    holds_ = bits(instruction, 23, 15);
    const std::uint32_t conditions = bits(instruction, 14, 0);
    state_.report.refuse_if(holds_ == 0 || conditions == 0, "an empty mask");
    const chip::condition_bits& at = state_.facts.condition;
    state_.report.refuse_other_bits(conditions, at.known);
    bank_conditions_ = bits(conditions, at.banks + 3, at.banks);
    promised_ = {};
    const auto wait_for = [&](unsigned condition, unsigned which) {
      if (bit(conditions, condition))
        promised_.learn(state_.order.known_to(static_cast<unit>(which)));
    };
    wait_for(1, unpacker0);
    wait_for(2, unpacker1);
    for (unsigned i = 0; i < state_.facts.packers; ++i)
      wait_for(3 + i, packer0 + i);
    wait_for(at.matrix_idle, matrix);
    wait_for(at.config_stored, stores);
    // The other conditions name units that are never busy here.
  }

  /// A NOP arrives. Only a STALLWAIT that holds every kind of instruction holds it.
  void pass_nop() { pass(holds_ == held_by::any ? held_by::any : 0); }

  /// An instruction arrives that is held by any of the bits `kind`.
  void pass(std::uint32_t kind) {
    check_banks();
    if ((holds_ & kind) == 0)
      return;
    if (bank_conditions_ != 0)
      state_.report.stop("deadlock: a STALLWAIT holds it for a bank that nothing will pass on; on "
                         "this chip the matrix unit's condition is %u",
                         state_.facts.condition.matrix_idle);
    state_.order.gate.learn(promised_);
    holds_ = 0;
  }

private:
  void check_banks() {
    if (bank_conditions_ == 0)
      return;
    const source_file* sources[] = {&state_.src_a, &state_.src_b};
    progress news;
    for (unsigned i = 0; i < 4; ++i) {
      if (!bit(bank_conditions_, i))
        continue;
      const source_file& source = *sources[i % 2];
      if (i < 2 ? !source.unpacker_may_write() : !source.matrix_may_read())
        return;
      news.learn(i < 2 ? source.release() : source.hand_over());
    }
    promised_.learn(news);
    bank_conditions_ = 0;
  }

  shared_state& state_;
  std::uint32_t holds_ = 0;
  std::uint32_t bank_conditions_ = 0;
  progress promised_;
};

}
