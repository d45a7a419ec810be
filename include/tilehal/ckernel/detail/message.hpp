#pragma once

#include <tilehal/core/failure.hpp>
#include <tilehal/core/name_text.hpp>
#include <tilehal/tile/format.hpp>

#include <cstdint>

// Failure texts that hold values.
namespace ckernel::inline TILEHAL_ABI::detail {

/// A line of text, built without a heap and cut when it is full.
class message {
public:
  message& operator<<(const char* text) {
    tilehal::append_text(text_, text);
    return *this;
  }
  message& operator<<(tilehal::data_format format) { return *this << tilehal::format_name(format); }
  message& operator<<(std::uint32_t number) {
    tilehal::append_number(text_, number, 10);
    return *this;
  }

  [[nodiscard]] const char* c_str() const { return text_.c_str(); }

private:
  tilehal::fixed_text<223> text_;
};

/// Calls `fail` unless `condition` holds. A build without failure texts builds no message.
TILEHAL_INLINE void require_or(bool condition, auto fail) {
  if constexpr (tilehal::failure_texts) {
    if (!condition)
      fail();
  } else {
    tilehal::require(condition, "", "");
  }
}

}
