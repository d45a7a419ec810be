#pragma once

#include <tilehal/core/failure.hpp>

#include <concepts>
#include <cstdint>
#include <cstdio>
#include <initializer_list>
#include <string>

// The model's messages are put together here, out of line. Chains of string additions at each check
// would take a good part of the time to compile a test.
namespace tilehal::inline TILEHAL_ABI::aie::model::detail {

/// A number that is shown in hexadecimal.
struct hex {
  std::uint64_t value;
};

/// A text or a number in a message. It borrows a text.
struct piece {
  piece(const char* text) : words{text} {}
  piece(const std::string& text) : words{text.c_str()} {}
  piece(hex shown) : number{static_cast<long long>(shown.value)}, base{16} {}
  template <std::integral T> piece(T shown) : number{static_cast<long long>(shown)}, base{10} {}

  const char* words = "";
  long long number = 0;
  int base = 0; ///< 0 for a text
};

using pieces = std::initializer_list<piece>;

TILEHAL_COLD std::string text_of(pieces all) {
  std::string text;
  for (const piece& each : all) {
    char digits[24];
    if (each.base == 16)
      std::snprintf(digits, sizeof digits, "0x%llx", static_cast<unsigned long long>(each.number));
    else
      std::snprintf(digits, sizeof digits, "%lld", each.number);
    text += each.base == 0 ? each.words : digits;
  }
  return text;
}

/// Fails for something that hardware would not do either.
[[noreturn]] TILEHAL_COLD void reject(const std::string& where, pieces why) {
  fail(text_of({"AI Engine model, ", where}).c_str(), text_of(why).c_str());
}

/// Fails for something that the model cannot do faithfully.
[[noreturn]] TILEHAL_COLD void refuse(const std::string& where, pieces what) {
  reject(where, {text_of(what), " is not modelled"});
}

}
