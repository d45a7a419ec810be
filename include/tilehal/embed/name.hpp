#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/core/string_constant.hpp>

namespace tilehal::inline TILEHAL_ABI::embed {

/// A name to look up at compile time.
template <string_constant Name> struct name {};

}

namespace tilehal::inline TILEHAL_ABI::inline literals {

/// `"y_wrap"_name`: the identifier that a generated header would have, in any letter case.
template <string_constant Name> constexpr embed::name<Name> operator""_name() { return {}; }

}
