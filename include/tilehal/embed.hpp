#pragma once

// Typed access from a description in a string literal, with no build step. For faster compiles,
// include <tilehal/tilehal.hpp> and only one of the two readers below.

#include <tilehal/embed/pages.hpp>
#include <tilehal/embed/regs.hpp>
#include <tilehal/tilehal.hpp>
