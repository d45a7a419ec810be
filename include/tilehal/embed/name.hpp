#pragma once

#include <tilehal/core/config.hpp>

#include <cstddef>

namespace tilehal::inline TILEHAL_ABI::embed {

/// A string as a template argument, which a compiler prints as text.
template <std::size_t Size> struct quoted {
  char text[Size]{};

  constexpr quoted(const char (&literal)[Size]) : quoted{literal, Size - 1} {}
  constexpr quoted(const char* characters, std::size_t how_many) {
    for (std::size_t i = 0; i < how_many; ++i)
      text[i] = characters[i];
  }
};

/// A name to look up at compile time.
template <quoted Name> struct name {};

}

namespace tilehal::inline TILEHAL_ABI::inline literals {

/// `"y_wrap"_name`: the identifier that a generated header would have, in any letter case.
template <embed::quoted Name> constexpr embed::name<Name> operator""_name() { return {}; }

}
