#pragma once

#include <tilehal/core/spec.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

// Building short texts, such as the tables' names, in constant expressions and with no heap.
namespace tilehal::inline TILEHAL_ABI {

namespace detail {

/// Takes text one character at a time, as `std::string` and `fixed_text` do.
template <class T>
concept text_sink = requires(T& out) { out.push_back('c'); };

}

/// A null-terminated string with no heap. Text past `Capacity` is dropped.
template <std::size_t Capacity> struct fixed_text {
  /// The most characters that it holds.
  static constexpr std::size_t capacity = Capacity;
  char characters[Capacity + 1]{};
  std::size_t length = 0;

  /// Appends a character, unless the text is full.
  constexpr void push_back(char character) {
    if (length < Capacity)
      characters[length++] = character;
  }

  /// The text, with a null character after it.
  [[nodiscard]] constexpr const char* c_str() const { return characters; }

  friend constexpr bool operator==(const fixed_text& text, const char* other) {
    std::size_t i = 0;
    while (i < text.length && text.characters[i] == other[i])
      ++i;
    return i == text.length && other[i] == '\0';
  }
};

/// Appends a null-terminated string.
constexpr void append_text(detail::text_sink auto& out, const char* text) {
  for (; *text != '\0'; ++text)
    out.push_back(*text);
}

/// Appends the digits of `number` in a base of up to 16, with no prefix.
template <class Unsigned>
  requires std::is_unsigned_v<Unsigned>
constexpr void append_number(detail::text_sink auto& out, Unsigned number, unsigned base) {
  if (number >= base)
    append_number(out, static_cast<Unsigned>(number / base), base);
  out.push_back("0123456789abcdef"[number % base]);
}

/// Appends `number` in decimal.
constexpr void append_decimal(detail::text_sink auto& out, std::uint64_t number) {
  append_number(out, number, 10);
}

/// Appends "minimum..maximum" in decimal.
constexpr void append_range(detail::text_sink auto& out, std::int64_t minimum,
                            std::uint64_t maximum) {
  const auto bits = static_cast<std::uint64_t>(minimum);
  append_text(out, minimum < 0 ? "-" : "");
  append_decimal(out, minimum < 0 ? 0 - bits : bits);
  append_text(out, "..");
  append_decimal(out, maximum);
}

/// Appends the indices of the element at `position` in an array of several dimensions. They go
/// between the brackets of its name, so they read "1][2".
constexpr void append_indices(detail::text_sink auto& out, const array_spec& array,
                              std::uint32_t position) {
  std::uint32_t inner = array.count;
  for (std::uint32_t dimension = 0; dimension < array.rank(); ++dimension) {
    inner /= array.extent(dimension);
    append_text(out, dimension == 0 ? "" : "][");
    append_decimal(out, position / inner % array.extent(dimension));
  }
}

/// Appends the manual's name for the element at `position` (from 0), or a plain `name` as it is.
constexpr void append_element_name(detail::text_sink auto& out, const char* name,
                                   const array_spec& array, std::uint32_t position) {
  for (; *name != '\0' && (array.count == 0 || name[0] != '%' || name[1] != 's'); ++name)
    out.push_back(*name);
  if (*name == '\0')
    return;
  if (position == any_element) {
    append_text(out, "{n}");
  } else if (array.dimensions != nullptr) {
    append_indices(out, array, position);
  } else if (array.labels == nullptr) {
    append_decimal(out, std::uint64_t{array.first} + position);
  } else {
    std::uint32_t commas = 0;
    for (const char* label = array.labels; *label != '\0' && commas <= position; ++label)
      if (*label == ',')
        ++commas;
      else if (commas == position)
        out.push_back(*label);
  }
  append_text(out, name + 2);
}

}
