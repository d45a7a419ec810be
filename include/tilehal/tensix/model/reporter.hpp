#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/core/failure.hpp>

#include <cstdarg>
#include <cstdint>
#include <cstdio>

namespace tilehal::inline TILEHAL_ABI::tensix::model::detail {

/// Bits `high` down to `low` of a word.
TILEHAL_INLINE constexpr std::uint32_t bits(std::uint32_t word, unsigned high, unsigned low) {
  return word >> low & (~std::uint32_t{0} >> (31 - high + low));
}

TILEHAL_INLINE constexpr bool bit(std::uint32_t word, unsigned index) {
  return (word >> index & 1) != 0;
}

/// Builds the model's failures. Each names the access or instruction that caused it.
class reporter {
public:
  /// Notes what the core is doing: an instruction and its word, or an access and its address.
  void begin(const char* activity, std::uint64_t number) {
    activity_ = activity;
    number_ = number;
  }

  /// Fails with "Tensix model: ACTIVITY 0xNUMBER: " and the formatted text.
  [[noreturn, gnu::format(printf, 2, 3)]] void stop(const char* format, ...) const {
    char subject[80];
    std::snprintf(subject, sizeof subject, "Tensix model: %s 0x%08llX", activity_,
                  static_cast<unsigned long long>(number_));
    char problem[320];
    std::va_list arguments;
    va_start(arguments, format);
    std::vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    fail(subject, problem);
  }

  /// Refuses `feature` if it is in use.
  void refuse_if(bool used, const char* feature) const {
    if (used)
      stop("not modelled: %s", feature);
  }

  /// Refuses a word that sets a bit outside `known`.
  void refuse_other_bits(std::uint32_t word, std::uint32_t known) const {
    if ((word & ~known) != 0)
      stop("not modelled: bits 0x%08X", word & ~known);
  }

private:
  const char* activity_ = "";
  std::uint64_t number_ = 0;
};

}
