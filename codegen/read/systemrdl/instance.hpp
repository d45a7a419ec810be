#pragma once

#include "read/systemrdl/design.hpp"

#include <tilehal/core/access_kind.hpp>

#include <algorithm>
#include <bitset>
#include <span>

// An elaborated design: a tree of instances in which every value is known.
namespace codegen::systemrdl {

struct instance {
  component_kind kind{};
  bool present = true;    ///< false if it, or an instance around it, has `ispresent = false`
  bool alternate = false; ///< it is write-only, and shares its place with a read-only sibling
  bool msb0 = false;      ///< a field whose most significant bit has the lowest number
  bool big_endian = false;
  std::bitset<setting_count> flags{}; ///< the settings that are on, or for `reset` are assigned
  tilehal::access_kind access{};      ///< of a field or a mem
  std::string_view name{};
  std::string_view summary{};
  const char* at = nullptr; ///< where it is declared
  const definition* type = nullptr;
  std::span<instance> children{}; ///< as declared; instances that are alike may share them

  std::uint64_t offset = 0; ///< from its parent: in bytes, and for a field in bits
  std::uint64_t width = 0;  ///< the bits of a field, a register or an entry of a mem
  std::uint64_t access_width = 0;
  std::uint64_t size = 0;   ///< the bytes of one element
  std::uint64_t stride = 0; ///< the bytes from one element to the next; its size if not an array
  std::uint64_t count = 1;  ///< the elements in all dimensions
  std::vector<std::uint32_t> dimensions{};

  /// The elements that a dynamic assignment names by index, in rising order of `position`. The
  /// instance itself describes every other element, and it alone has the array's place and shape.
  std::span<instance> singled_out{};
  std::uint64_t position = 0; ///< of such an element, counted from 0 through all dimensions

  std::optional<tilehal::register_bits> reset{}; ///< a value, not yet reversed for `msb0`
  const enumeration* encoding = nullptr;

  [[nodiscard]] bool has(setting which) const { return flags[static_cast<std::size_t>(which)]; }

  /// The description of an array's element at `wanted`.
  [[nodiscard]] const instance& element(std::uint64_t wanted) const {
    const auto found = std::ranges::lower_bound(singled_out, wanted, {}, &instance::position);
    return found != singled_out.end() && found->position == wanted ? *found : *this;
  }

  /// Whether software sees it.
  [[nodiscard]] bool is_visible() const {
    return present && kind != component_kind::signal && (access.readable || access.writable);
  }
};

/// Owns the lists of children.
using instance_store = std::deque<std::vector<instance>>;

}
