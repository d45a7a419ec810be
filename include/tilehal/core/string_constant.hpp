#pragma once

#include <tilehal/core/name_text.hpp>

#include <cstddef>
#include <cstdint>

// Texts that the compiler builds, for its own error messages and for run-time failures.
namespace tilehal {

/// A string as a template argument. Compilers print it as text, so an error can show a name.
template <std::size_t Size> struct string_constant {
  char text[Size]{};

  constexpr string_constant(const char (&literal)[Size]) : string_constant{literal, Size - 1} {}
  constexpr string_constant(const char* characters, std::size_t how_many) {
    for (std::size_t i = 0; i < how_many; ++i)
      text[i] = characters[i];
  }
};

}

namespace tilehal::inline TILEHAL_ABI::detail {

/// Every writer gets this one type of sink, so that the functions that append are instantiated
/// once.
using spelling_sink = fixed_text<767>;

template <class Writer> consteval spelling_sink written_by() {
  spelling_sink written;
  Writer::append(written);
  return written;
}

template <class Writer> consteval auto spell() {
  constexpr spelling_sink written = written_by<Writer>();
  return string_constant<written.length + 1>{written.characters, written.length};
}

/// The text of a *writer*: a type whose static `append(out)` appends a name to a `text_sink`.
template <class Writer> inline constexpr auto spelling = spell<Writer>();

/// What a run-time failure calls something. The text has an array of its own, so a check does not
/// bring a whole table into the binary.
template <class Writer> struct subject {
  static constexpr const char* name = spelling<Writer>.text;
};

/// Writes `Named::name`.
template <class Named> struct name_writer {
  static constexpr void append(text_sink auto& out) { append_text(out, Named::name); }
};

/// Writes "0..255".
template <std::int64_t Minimum, std::uint64_t Maximum> struct range_writer {
  static constexpr void append(text_sink auto& out) { append_range(out, Minimum, Maximum); }
};

}
