#pragma once

#include <tilehal/core/config.hpp>

// The command edits large descriptions, and so it defines this macro to get all of `std::vector`.
// A program that embeds a description would spend half of its compile time on that. Code in this
// folder must compile with both.
#if defined(TILEHAL_MODEL_USES_STD_VECTOR)
#include <vector>
#else
#include <tilehal/description/light_vector.hpp>
#endif

namespace tilehal::inline TILEHAL_ABI::description {

/// The container of the model, and of everything that works on it.
#if defined(TILEHAL_MODEL_USES_STD_VECTOR)
using std::vector;
#else
template <class T> using vector = tilehal::detail::light_vector<T>;
#endif

}
