#pragma once

#include <tilehal/core/name_text.hpp>

#include <cstddef>
#include <cstdint>

// Builds names such as "CTRL.MODE" at compile time, for compiler errors and run-time failures.
// A *writer* is a type whose static `append(out)` appends such a name to a `text_sink`.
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

/// The buffer that a writer fills. All writers use this one type, so the helpers that they call are
/// instantiated only once.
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

/// The text that `Writer` writes, as a `string_constant` of exactly its length.
template <class Writer> inline constexpr auto spelling = spell<Writer>();

/// The name that a failed run-time check reports. It is a separate copy, because pointing into a
/// generated table would link that whole table into the program.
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
