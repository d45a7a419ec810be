#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tensix/model/matrix_unit.hpp>
#include <tilehal/tensix/model/pack_unit.hpp>
#include <tilehal/tensix/model/scalar_unit.hpp>
#include <tilehal/tensix/model/shared_state.hpp>
#include <tilehal/tensix/model/unpack_unit.hpp>
#include <tilehal/tensix/model/wait_gate.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::tensix::model::detail {

/// One Tensix thread: it decodes each instruction and sends it through the gate to its unit.
class thread {
public:
  explicit thread(shared_state& state)
      : state_(state), gate_(state), unpackers_{{state, unpacker0}, {state, unpacker1}},
        matrix_(state), packer_(state), scalar_(state) {}

  [[nodiscard]] bool pack_is_open() const { return packer_.is_open(); }

  /// How many instructions have run.
  [[nodiscard]] std::uint64_t instructions() const { return instructions_; }

  /// Runs one instruction. At most one passes the gate in a cycle.
  void run(std::uint32_t instruction) {
    dispatch(instruction);
    state_.config.end_instruction();
    ++state_.order.gate.cycle;
    ++instructions_;
  }

private:
  void dispatch(std::uint32_t instruction) {
    const auto is = [&](std::uint32_t opcode, const char* name, std::uint32_t kind) {
      if (instruction >> 24 != opcode)
        return false;
      state_.report.begin(name, instruction);
      gate_.pass(kind);
      return true;
    };
    if (is(0x12, "MOVA2D", held_by::math))
      matrix_.move(instruction);
    else if (is(0x0A, "MOVD2B", held_by::math))
      matrix_.move_dst_to_b(instruction);
    else if (is(0x0B, "MOVB2A", held_by::math))
      matrix_.move_b_to_a(instruction);
    else if (is(0x13, "MOVB2D", held_by::math))
      matrix_.move_b_to_dst(instruction);
    else if (is(0x16, "TRNSPSRCB", held_by::math))
      matrix_.transpose_b(instruction);
    else if (is(0x28, "ELWADD", held_by::math))
      matrix_.add(instruction);
    else if (is(0x33, "GMPOOL", held_by::math))
      matrix_.max_pool(instruction);
    else if (is(0x34, "GAPOOL", held_by::math))
      matrix_.sum_pool(instruction);
    else if (is(0x10, "ZEROACC", held_by::math))
      matrix_.clear(instruction);
    else if (is(0x37, "SETRWC", held_by::math))
      matrix_.set_counters(instruction);
    else if (is(0x38, "INCRWC", held_by::math))
      matrix_.step_counters(instruction);
    else if (is(0x41, "PACR", held_by::pack))
      packer_.pack(instruction);
    else if (is(0x42, "UNPACR", held_by::unpack))
      unpackers_[bits(instruction, 23, 23)].unpack(instruction);
    else if (is(0x43, "UNPACR_NOP", held_by::unpack))
      unpackers_[bits(instruction, 23, 23)].fill_or_hand_over(instruction);
    else if (is(0x50, "SETADC", held_by::counters))
      set_counters(instruction, 0xFFFC'FFFF, [&](channel_pair& c) { c.set_one(instruction); });
    else if (is(0x51, "SETADCXY", held_by::counters))
      set_two_counters(instruction, channel::x);
    else if (is(0x54, "SETADCZW", held_by::counters))
      set_two_counters(instruction, channel::z);
    else if (is(0x5E, "SETADCXX", held_by::counters))
      set_counters(instruction, 0xFFEF'FFFF, [&](channel_pair& c) { c.set_x(instruction); });
    else if (is(0x45, "SETDMAREG", held_by::scalar_work))
      scalar_.set_half(instruction);
    else if (is(0x58, "ADDDMAREG", held_by::scalar_work))
      scalar_.add(instruction);
    else if (is(0x48, "REG2FLOP", held_by::scalar_work))
      scalar_.copy_to_word(instruction);
    else if (is(0xB8, "CFGSHIFTMASK", held_by::configure))
      scalar_.add_scratch_to_word(instruction);
    else if (is(0x02, "NOP", 0))
      gate_.pass_nop();
    else if (is(0xA2, "STALLWAIT", held_by::any))
      gate_.latch(instruction);
    else if (is(0xB2, "SETC16", held_by::configure))
      state_.config.set_thread_register(instruction);
    else {
      state_.report.begin("instruction", instruction);
      state_.report.stop("not modelled: opcode 0x%02X", instruction >> 24);
    }
  }

  void set_counters(std::uint32_t instruction, std::uint32_t known_bits, auto change) {
    state_.report.refuse_other_bits(instruction, known_bits);
    channel_pair* pairs[] = {&unpackers_[0].counters, &unpackers_[1].counters, &packer_.counters};
    for (unsigned i = 0; i < 3; ++i)
      if (bit(instruction, 21 + i))
        change(*pairs[i]);
  }

  void set_two_counters(std::uint32_t instruction, channel::axis first) {
    set_counters(instruction, 0xFFE3'FFCF, [&](channel_pair& c) { c.set_two(instruction, first); });
  }

  shared_state& state_;
  wait_gate gate_;
  unpack_unit unpackers_[2];
  matrix_unit matrix_;
  pack_unit packer_;
  scalar_unit scalar_;
  std::uint64_t instructions_ = 0;
};

}
