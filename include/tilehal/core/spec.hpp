#pragma once

#include <tilehal/core/access_kind.hpp>
#include <tilehal/core/axis.hpp>
#include <tilehal/core/config.hpp>
#include <tilehal/core/integer.hpp>
#include <tilehal/core/wide.hpp>

#include <cstdint>

// The tables of a checked description. A generated header spells them out, `description::tables`
// builds them, and typed access, the mock, the trace and the command all work from them.
// Names keep the manual's spelling; in an array's name, "%s" stands for an element's label.
namespace tilehal::inline TILEHAL_ABI {

/// The elements of an array of registers, clusters or fields.
struct array_spec {
  std::uint32_t count = 0;      ///< 0 for what is no array
  std::uint64_t stride = 0;     ///< in bytes; for fields, in bits
  std::uint32_t first = 0;      ///< the index of the first element
  const char* labels = nullptr; ///< "A,B,C"; null where the labels are the indices

  /// How many times the thing exists.
  [[nodiscard]] constexpr std::uint32_t instances() const { return count == 0 ? 1 : count; }
};

/// Whether an enumerator names a value that is read, written, or both.
enum class enum_usage : std::uint8_t { both, read, write };

/// A named value of a field.
struct enumerator_spec {
  const char* name;
  std::uint64_t value;
  std::uint64_t dont_care = 0; ///< bits that a value read may have either way
  bool is_default = false;     ///< also names every value read that no other enumerator does
  enum_usage usage = enum_usage::both;
};

/// Which values of a field may be written, beyond fitting its bits.
enum class write_limit : std::uint8_t { none, range, enumerated, as_read };

/// A run of bits in a register, or an array of such runs.
struct field_spec {
  const char* name; ///< empty for the one field of a register that states none
  std::uint16_t lsb;
  std::uint16_t bits;
  access_kind access{};
  bool minus_one = false; ///< it stores its actual value less one
  bool is_signed = false;
  bool reserved = false; ///< the manual calls it Reserved, or it is defective: it has no C++ name
  bool locked = false;   ///< defective: no call may name it in a write
  write_limit limit = write_limit::none;
  std::uint64_t minimum = 0; ///< with `write_limit::range`
  std::uint64_t maximum = 0;
  std::uint32_t first_enumerator = 0; ///< in the layout's table
  std::uint32_t enumerators = 0;
  array_spec array{};

  /// The least and the greatest number that may be stored, as far as 64 bits can say.
  [[nodiscard]] constexpr std::int64_t least() const {
    if (limit == write_limit::range)
      return static_cast<std::int64_t>(minimum);
    return is_signed ? -static_cast<std::int64_t>(detail::low_bits(bits - 1u)) - 1 : 0;
  }
  [[nodiscard]] constexpr std::uint64_t greatest() const {
    return limit == write_limit::range ? maximum : detail::low_bits(is_signed ? bits - 1u : bits);
  }
};

/// A register, a memory window or a cluster. A cluster's members follow it in the table.
struct node_spec {
  const char* name;
  std::uint64_t offset;        ///< from its cluster or module
  std::uint16_t width = 0;     ///< in bits; 0 for a cluster
  std::uint16_t word_bits = 0; ///< the width of one bus access: 8, 16, 32 or 64
  std::uint32_t first_field = 0;
  std::uint32_t fields = 0;
  register_bits reset{};
  array_spec array{};
  std::uint64_t window = 0;      ///< the bytes of a memory window; 0 for a register
  std::uint32_t descendants = 0; ///< how many entries a cluster's members take, nested ones too
  bool alternate = false;        ///< a second view of another register's address

  [[nodiscard]] constexpr bool is_cluster() const { return width == 0; }
  /// How many bus accesses the register takes.
  [[nodiscard]] constexpr unsigned words() const { return (width + word_bits - 1u) / word_bits; }
  /// How many addresses one register or window takes.
  [[nodiscard]] constexpr std::uint64_t bytes() const {
    return window != 0 ? window : std::uint64_t{words()} * (word_bits / 8u);
  }
};

/// The registers of a module, wherever the module lies.
struct layout_spec {
  const node_spec* nodes = nullptr;
  std::uint32_t node_count = 0;
  const field_spec* fields = nullptr;
  const enumerator_spec* enumerators = nullptr;
  std::uint64_t begin = 0; ///< the offset of the first register
  std::uint64_t end = 0;   ///< the offset after the last
};

/// A layout in its place.
struct module_spec {
  const char* name;
  layout_spec layout;
  placement where;
};

}
