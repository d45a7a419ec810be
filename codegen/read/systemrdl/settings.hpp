#pragma once

#include "read/systemrdl/frame.hpp"

#include <tilehal/core/access_kind.hpp>

#include <array>
#include <initializer_list>

namespace codegen::systemrdl {

/// The assignments in effect for one instance. Only those that are asked for are evaluated, and
/// each such call throws a `fault` for a value of the wrong kind.
class settings {
public:
  explicit settings(expression::evaluator& values) : values_{values} {}

  /// Replaces any earlier assignment to the same setting. It will be evaluated in `names`.
  void assign(const assignment& given, const frame& names);

  /// The assignment in effect, or null.
  [[nodiscard]] const assignment* find(setting which) const { return slot(which).given; }

  /// Whether it is assigned anything but false or 0.
  [[nodiscard]] bool is_on(setting which) const;

  /// Whether it is assigned a number other than 0. A design may declare a user-defined property
  /// with any type, so another kind of value is no fault.
  [[nodiscard]] bool is_true(setting which) const;

  /// Some properties come in opposite pairs, such as `msb0` and `lsb0`. Returns whether `name` is
  /// the one in force.
  [[nodiscard]] bool chooses(setting which, std::string_view name) const;

  /// The setting's number, which must be at least 1. Nothing if it is not assigned.
  [[nodiscard]] std::optional<std::uint64_t> positive(setting which) const;

  /// The setting's number, which must be a power of two and at least `least`. Nothing if it is not
  /// assigned.
  [[nodiscard]] std::optional<std::uint64_t> power_of_two(setting which, std::uint64_t least) const;

  /// The position of its keyword in `keywords_of`. Nothing if it is not assigned, or is a short
  /// form such as `woclr` that is assigned false.
  [[nodiscard]] std::optional<std::size_t> choice(setting which) const;

  /// `desc`, or else `name`.
  [[nodiscard]] std::string_view summary() const;

  /// What `sw`, `onread`, `onwrite` and `singlepulse` say.
  [[nodiscard]] tilehal::access_kind software_access() const;

  /// The value of a setting that is assigned.
  [[nodiscard]] expression::value value_of(setting which) const;

private:
  struct entry {
    const assignment* given = nullptr;
    const frame* names = nullptr;
  };

  [[nodiscard]] const entry& slot(setting which) const {
    return entries_[static_cast<std::size_t>(which)];
  }
  [[noreturn]] void refuse(setting which, std::string_view need) const;

  expression::evaluator& values_;
  std::array<entry, setting_count> entries_{};
};

}
