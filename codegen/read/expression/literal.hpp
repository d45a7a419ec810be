#pragma once

#include "read/expression/syntax.hpp"
#include "read/expression/value.hpp"

#include <tilehal/description/text.hpp>

namespace codegen::expression {

/// The value of a number token: `12`, `0xC` or `4'hC`, and in IP-XACT also `'hC`, `#C` or `4k`.
/// Throws a `fault` if it is malformed or does not fit its width.
value number_literal(const node& token, dialect language);

/// The value of a string token. Its text points into the token, or into `texts` if it has escapes.
value string_literal(const node& token, tilehal::description::text_pool& texts);

}
