#pragma once

#include "read/systemrdl/instance.hpp"

// Where fields lie in a register, and instances in a block. Each call throws a `fault` for a place
// that the language forbids.
namespace codegen::systemrdl {

enum class addressing : std::uint8_t { compact, regalign, fullalign };

/// How an addrmap places what is in it. This reaches into its regfiles and mems.
struct placement_rules {
  addressing mode = addressing::regalign;
  std::uint64_t alignment = 1;
  bool msb0 = false;
};

/// What the declaration of an instance says about its place.
struct stated_place {
  std::optional<std::uint64_t> offset{}; ///< `@`, or the lower end of a field's range
  std::uint64_t alignment = 1;           ///< `%=`
  std::optional<bool> msb0{};            ///< whether a range of several bits is `[low:high]`
};

/// Gives each field of a register its offset. `stated` is in step with the register's children.
void place_fields(instance& reg, std::span<const stated_place> stated, bool msb0);

/// Gives each child of an addrmap, regfile or mem its offset. Returns where the last one ends.
std::uint64_t place_children(instance& block, std::span<const stated_place> stated,
                             const placement_rules& rules);

/// Refuses children that share a bit or an address, unless one is read-only and the other
/// write-only. The write-only one is then marked `alternate`.
void separate_children(instance& parent);

/// `a * b`, for a size or an address of `culprit`.
std::uint64_t times(std::uint64_t a, std::uint64_t b, const instance& culprit);

}
