#pragma once

#include <tilehal/core/access_kind.hpp>

// SystemRDL and IP-XACT have the same kinds of access under different words. Each of those readers
// lists its words in the order of these tables.
namespace codegen::access_tables {

/// Read-write, read-only, write-only, read and write once, write once, and no access.
inline constexpr tilehal::access_kind rights[] = {{},
                                                  {.writable = false},
                                                  {.readable = false},
                                                  {.once = true},
                                                  {.readable = false, .once = true},
                                                  {.readable = false, .writable = false}};

inline constexpr tilehal::read_effect on_read[] = {
    tilehal::read_effect::clears, tilehal::read_effect::sets, tilehal::read_effect::modifies};

inline constexpr tilehal::write_effect on_write[] = {
    tilehal::write_effect::one_clears,  tilehal::write_effect::one_sets,
    tilehal::write_effect::one_toggles, tilehal::write_effect::zero_clears,
    tilehal::write_effect::zero_sets,   tilehal::write_effect::zero_toggles,
    tilehal::write_effect::clears,      tilehal::write_effect::sets,
    tilehal::write_effect::acts};

}
