#pragma once

#include <cstdint>

/// What a SystemRDL design may hold, beyond the limits on expressions and on any description.
namespace codegen::systemrdl::limits {

/// Bytes of one file with all that it includes, after its macros are expanded.
inline constexpr std::uint64_t text_bytes = std::uint64_t{256} << 20;
/// Levels of includes and macros inside each other.
inline constexpr std::uint32_t expansion_depth = 64;
/// Bytes that come from macros, and from files that were included before. Each use of either
/// counts `bytes_per_expansion` more, so that empty ones count too.
inline constexpr std::uint64_t expanded_bytes = std::uint64_t{32} << 20;
inline constexpr std::uint64_t bytes_per_expansion = 64;
inline constexpr std::uint32_t macro_arguments = 256;
/// Instances of all kinds. An array counts once, and so do the top's children that are alike.
inline constexpr std::uint64_t instances = 1'000'000;
/// An array of addrmaps gives at most this many modules. A longer one is an array of clusters.
inline constexpr std::uint64_t modules_per_array = 256;

}
