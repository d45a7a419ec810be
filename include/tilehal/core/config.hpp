#pragma once

/// The release that these headers belong to, as major * 10000 + minor * 100 + patch.
#define TILEHAL_VERSION 300

#if __cplusplus < 202002L
#error "tilehal needs C++20 or later: compile with -std=c++20"
#endif

/// The inline namespace of everything that can fail. It differs between builds with and without
/// exceptions, so the linker never swaps a function that throws for one that calls the failure
/// handler.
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

// TILEHAL_INLINE marks a helper on the way to a bus access; it is inlined even at -O0. TILEHAL_CALL
// marks a function that a driver calls, and that is built from such helpers.
#if defined(__clang__)
// With `nodebug`, the inlined instructions belong to the driver's own line.
#define TILEHAL_INLINE [[gnu::always_inline, gnu::nodebug]] inline
#define TILEHAL_CALL TILEHAL_INLINE
#else
#define TILEHAL_INLINE [[gnu::always_inline, gnu::artificial]] inline
#if !defined(__NO_INLINE__)
// -Og leaves these two passes out, and would then keep the helpers' small structs in memory. Higher
// levels have them on already.
#define TILEHAL_CALL [[gnu::optimize("tree-sra", "tree-dse")]] TILEHAL_INLINE
#else
// At -O0, inlining would copy each helper's arguments through the stack, and would move a line's
// breakpoint. So at -O0 and under -fno-inline, the function is not inlined, but its body is
// optimised.
#define TILEHAL_CALL [[gnu::noinline, gnu::optimize("Os")]] inline
#endif
#endif

/// Marks a lambda on the way to a bus access.
#define TILEHAL_LAMBDA __attribute__((always_inline))

/// Marks a failure path, which stays out of its caller's code.
#define TILEHAL_COLD [[gnu::cold, gnu::noinline]] inline
