#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tensix/model/reporter.hpp>
#include <tilehal/tensix/model/thread.hpp>

#include <cstdint>
#include <optional>

namespace tilehal::inline TILEHAL_ABI::tensix::model::detail {

/// The two stages in front of a thread. The first expands a MOP into the words that are configured
/// for it. The second records instructions, and expands a REPLAY into them.
class expanders {
public:
  static constexpr unsigned mop_words = 9;

  expanders(reporter& report, thread& next) : report_(report), thread_(next) {}

  [[nodiscard]] bool is_recording() const { return left_to_record_ != 0; }

  /// The core stores one of the MOP's words.
  void configure(unsigned index, std::uint32_t value) {
    if (mop_may_run_)
      report_.stop(
          "configuration race: a MOP may still be using this word; drain before the store");
    mop_[index] = value;
  }

  /// The core has waited for every pushed instruction.
  void drained() { mop_may_run_ = false; }

  void push(std::uint32_t instruction) {
    if (instruction >> 24 != 0x01)
      return replay_or_run(instruction);
    report_.begin("MOP", instruction);
    report_.refuse_if(bit(instruction, 23), "a MOP of template 1");
    report_.refuse_if(bits(instruction, 22, 16) >= 32, "a MOP of more than 32 rounds");
    mop_may_run_ = true;
    const std::uint32_t flags = mop_word(instruction, 1);
    const auto emit = [&](unsigned index) { replay_or_run(mop_word(instruction, index)); };
    for (unsigned round = 0; round <= bits(instruction, 22, 16); ++round) {
      const bool skipped = round < 16 && bit(instruction, round);
      emit(skipped ? 7 : 3);
      for (unsigned index = 4; index <= 6 && bit(flags, 1) && !skipped; ++index)
        emit(index);
      if (bit(flags, 0))
        emit(skipped ? 8 : 2);
    }
  }

private:
  static constexpr unsigned replay_slots = 32;

  std::uint32_t mop_word(std::uint32_t instruction, unsigned index) {
    const std::optional<std::uint32_t> word = mop_[index];
    if (!word) {
      report_.begin("MOP", instruction);
      report_.stop("undefined: MOP word %u was never stored", index);
    }
    return *word;
  }

  void replay_or_run(std::uint32_t instruction) {
    if (left_to_record_ != 0) {
      --left_to_record_;
      recorded_[next_slot_++ % replay_slots] = instruction;
      if (run_while_recording_)
        thread_.run(instruction);
    } else if (instruction >> 24 == 0x04) {
      replay(instruction);
    } else {
      thread_.run(instruction);
    }
  }

  void replay(std::uint32_t instruction) {
    const unsigned first = bits(instruction, 18, 14);
    const unsigned count = bits(instruction, 9, 4);
    report_.begin("REPLAY", instruction);
    report_.refuse_other_bits(instruction, 0xFF07'C3F3);
    report_.refuse_if(count == 0 || count > replay_slots, "a count outside 1 to 32");
    if (bit(instruction, 0)) {
      next_slot_ = first;
      left_to_record_ = count;
      run_while_recording_ = bit(instruction, 1);
      return;
    }
    for (unsigned slot = first; slot < first + count; ++slot) {
      const std::optional<std::uint32_t> word = recorded_[slot % replay_slots];
      if (!word) {
        report_.begin("REPLAY", instruction);
        report_.stop("undefined: slot %u was never recorded", slot % replay_slots);
      }
      thread_.run(*word);
    }
  }

  reporter& report_;
  thread& thread_;
  std::optional<std::uint32_t> mop_[mop_words];
  std::optional<std::uint32_t> recorded_[replay_slots];
  unsigned next_slot_ = 0;
  unsigned left_to_record_ = 0;
  bool run_while_recording_ = false;
  bool mop_may_run_ = false;
};

}
