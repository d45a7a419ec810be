#pragma once

#include <tilehal/core/config.hpp>

#include <cstdint>

/// What a description may hold. Past any of these it is refused before anything is expanded.
namespace tilehal::inline TILEHAL_ABI::description::limits {

inline constexpr std::uint64_t file_bytes = std::uint64_t{512} << 20;
inline constexpr std::uint32_t cluster_depth = 16;
inline constexpr std::uint32_t array_elements = 1u << 16;
inline constexpr std::uint32_t array_dimensions = 8;
inline constexpr std::uint32_t axis_number = 1023; ///< the highest column or row
/// Registers and fields of a device, with arrays expanded, and each layout and grid counted once.
inline constexpr std::uint64_t expanded_elements = 4'000'000;
inline constexpr std::uint32_t peripherals = 16'384;       ///< of an SVD file, with arrays expanded
inline constexpr std::uint32_t fields_per_register = 1024; ///< in an SVD file
/// Links in one chain of an SVD file's `derivedFrom`.
inline constexpr std::uint32_t derivation_depth = 256;
/// An SVD file may have `derived_copies` parts, copies included, plus one for every
/// `bytes_per_derived_copy` bytes of the file.
inline constexpr std::uint64_t derived_copies = 250'000;
inline constexpr std::uint64_t bytes_per_derived_copy = 16;
/// Elements of a longer array have no C++ names of their own, and are reached by index.
inline constexpr std::uint32_t named_elements = 256;

}
