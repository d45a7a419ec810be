#pragma once

/// The release that these headers belong to, as major * 10000 + minor * 100 + patch.
#define TILEHAL_VERSION 100

/// The inline namespace of everything that can fail. It differs between builds with and without
/// exceptions, so the linker never gives one of them the other's way of failing.
#if defined(__cpp_exceptions)
#define TILEHAL_ABI throwing
#elif defined(TILEHAL_NO_FAILURE_TEXT)
#define TILEHAL_ABI terse
#else
#define TILEHAL_ABI handling
#endif

#define TILEHAL_QUOTE_WORD(word) #word
#define TILEHAL_QUOTE(macro) TILEHAL_QUOTE_WORD(macro)

/// Marks a type that generated headers declare objects of. A variable's linker name does not
/// include its type, so without the tag `-flto` would see one object with two types.
#define TILEHAL_ABI_TAG [[gnu::abi_tag(TILEHAL_QUOTE(TILEHAL_ABI))]]

/// Marks a step on the way to a bus access: it leaves no call behind, even at -O0.
#define TILEHAL_INLINE [[gnu::always_inline]] inline

/// Marks a function that a driver calls.
#define TILEHAL_CALL TILEHAL_INLINE

/// Marks a failure path, which stays out of its caller's code.
#define TILEHAL_COLD [[gnu::cold, gnu::noinline]] inline
