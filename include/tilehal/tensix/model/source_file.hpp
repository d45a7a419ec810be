#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tensix/model/ordering.hpp>
#include <tilehal/tensix/model/reporter.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::tensix::model::detail {

inline constexpr unsigned row_datums = 16;
inline constexpr unsigned source_datums = 64 * row_datums;

/// SrcA or SrcB: two banks that one unpacker and the matrix unit pass back and forth. With one
/// thread, an instruction that has to wait for a bank waits for ever, since whatever would free the
/// bank is queued behind it.
class source_file {
public:
  source_file(const reporter& report, ordering& order, unit unpacker)
      : report_(report), order_(order), unpacker_(unpacker),
        name_(unpacker == unpacker0 ? "SrcA" : "SrcB") {}

  [[nodiscard]] bool unpacker_may_write() const { return !banks_[unpacker_bank_].with_matrix; }
  [[nodiscard]] bool matrix_may_read() const { return banks_[matrix_bank_].with_matrix; }

  /// The format that the unpacker was set to when it handed over the matrix unit's bank.
  [[nodiscard]] std::uint32_t format() const { return banks_[matrix_bank_].format; }

  /// The work that was finished when a bank last changed hands: first for the unpacker's bank, and
  /// then for the matrix unit's.
  [[nodiscard]] const progress& release() const { return banks_[unpacker_bank_].passed; }
  [[nodiscard]] const progress& hand_over() const { return banks_[matrix_bank_].passed; }

  /// The unpacker waits for its bank, inside the unit.
  std::uint32_t* bank_for_unpacker() {
    if (!unpacker_may_write())
      report_.stop("deadlock: the matrix unit holds both banks of %s, and no math is pushed",
                   name_);
    order_.known_to(unpacker_).learn(release());
    return banks_[unpacker_bank_].datums;
  }

  /// A fill waits until the matrix unit holds no bank at all.
  void fill(std::uint32_t datum) {
    if (matrix_may_read())
      report_.stop(
          "deadlock: a fill waits for the matrix unit to release %s, and no math is pushed", name_);
    std::uint32_t* datums = bank_for_unpacker();
    for (unsigned i = 0; i < source_datums; ++i)
      datums[i] = datum;
  }

  /// The unpacker hands its bank over. This does not wait for the bank.
  void give_to_matrix(std::uint32_t format) {
    if (!unpacker_may_write() || !order_.known_to(unpacker_).covers(release().latest(matrix)))
      report_.stop("bank race: %s is handed over while the matrix unit may hold it", name_);
    banks_[unpacker_bank_].format = format;
    pass(unpacker_bank_, unpacker_);
  }

  /// A matrix instruction waits for its bank at the gate, so all that follow it wait too.
  std::uint32_t* bank_for_matrix() {
    if (!matrix_may_read())
      report_.stop("deadlock: no bank of %s has been handed over", name_);
    order_.gate.learn(hand_over());
    order_.known_to(matrix).learn(hand_over());
    return banks_[matrix_bank_].datums;
  }

  /// The matrix unit's bank, for a move into it, which does not wait.
  std::uint32_t* bank_without_waiting() {
    if (!matrix_may_read() || !order_.known_to(matrix).covers(hand_over().latest(unpacker_)))
      report_.stop("bank race: %s is written before it is known to have been handed over", name_);
    return banks_[matrix_bank_].datums;
  }

  /// The matrix unit releases its bank. This does not wait for the bank.
  void give_to_unpacker() {
    if (!matrix_may_read() || !order_.known_to(matrix).covers(hand_over().latest(unpacker_)))
      report_.stop("bank race: %s is released before it is known to have been handed over", name_);
    pass(matrix_bank_, matrix);
  }

private:
  struct bank {
    std::uint32_t datums[source_datums] = {};
    std::uint32_t format = 0;
    bool with_matrix = false;
    progress passed;
  };

  void pass(unsigned& index, unit from) {
    banks_[index].with_matrix = from != matrix;
    banks_[index].passed = order_.known_to(from);
    index ^= 1;
  }

  const reporter& report_;
  ordering& order_;
  unit unpacker_;
  const char* name_;
  bank banks_[2];
  unsigned unpacker_bank_ = 0;
  unsigned matrix_bank_ = 0;
};

}
