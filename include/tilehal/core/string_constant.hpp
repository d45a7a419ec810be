#pragma once

#include <tilehal/core/name_text.hpp>

#include <cstddef>
#include <cstdint>

// Builds names such as "CTRL.MODE" at compile time, for compiler errors and run-time failures.
// A type has a name if it has a static member `title`.
namespace tilehal {

/// A string as a template argument. Compilers print it as text, so an error can show a name.
template <std::size_t Size> struct string_constant {
  char text[Size]{};

  constexpr string_constant(const char (&literal)[Size]) : string_constant{literal, Size - 1} {}
  constexpr string_constant(const char* characters, std::size_t how_many) {
    for (std::size_t i = 0; i < how_many; ++i)
      text[i] = characters[i];
    text[how_many] = 0; // Clang prints a text as numbers unless its last character is assigned
  }
};

}

namespace tilehal::inline TILEHAL_ABI::detail {

/// The buffer in which every name and message is built, so that the functions that fill it are
/// instantiated only once.
using title_text = fixed_text<2047>;

/// What a part is called: its own name, after those of the parts around it.
struct part_title {
  const char* name;
  const part_title* within = nullptr;
  const array_spec* array = nullptr; ///< with `position`, says what "%s" in the name stands for
  std::uint32_t position = 0;
  const char* joint = "."; ///< stands between `within` and a name that is not empty
};

/// Returns "CH3.CTRL.Enable".
constexpr title_text text_of(const part_title& title) {
  title_text out = title.within != nullptr ? text_of(*title.within) : title_text{};
  if (out.length != 0 && *title.name != '\0')
    append_text(out, title.joint);
  if (title.array != nullptr && title.array->count != 0)
    append_element_name(out, title.name, *title.array, title.position);
  else
    for (const char* next = title.name; *next != '\0' && out.length != title_text::capacity;)
      out.characters[out.length++] = *next++;
  return out;
}

/// A title that is already text.
constexpr title_text text_of(const title_text& title) { return title; }

/// Holds `Named::title` as text. It is a variable of its own so that it is worked out only once.
template <class Named> inline constexpr title_text title_as_text = text_of(Named::title);

/// The `Length` characters of `text` from `first` on.
template <std::size_t Length>
constexpr string_constant<Length + 1> exactly(const title_text& text, std::size_t first = 0) {
  return {text.characters + first, Length};
}

/// The name of `Named`, as a `string_constant` of exactly its length. A failed run-time check
/// reports its `text`, because pointing into a generated table would link that whole table.
template <class Named>
inline constexpr auto spelling = exactly<title_as_text<Named>.length>(title_as_text<Named>);

/// The `Subject` of a `bounded` that is called as `Named` is.
template <class Named> struct subject {
  static constexpr const char* name = spelling<Named>.text;
};

/// Has `Subject::name` as its title.
template <class Subject> struct named_by {
  static constexpr part_title title{Subject::name};
};

/// Is called "CC{n}: index", where `Named` is an array and `Detail` is "index".
template <class Named, string_constant Detail> struct detail_of {
  static constexpr part_title title{.name = Detail.text, .within = &Named::title, .joint = ": "};
};

constexpr title_text range_text(std::int64_t minimum, std::uint64_t maximum,
                                const char* after = "") {
  title_text out;
  append_range(out, minimum, maximum);
  append_text(out, after);
  return out;
}

/// Is called "0..255".
template <std::int64_t Minimum, std::uint64_t Maximum> struct range_of {
  static constexpr title_text title = range_text(Minimum, Maximum);
};

}
