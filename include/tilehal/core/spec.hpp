#pragma once

#include <tilehal/core/access_kind.hpp>
#include <tilehal/core/axis.hpp>
#include <tilehal/core/config.hpp>
#include <tilehal/core/integer.hpp>
#include <tilehal/core/wide.hpp>

#include <cstdint>

// The tables of a checked description. A generated header spells them out, `description::tables`
// builds them, and the mock, the trace and the command all work from them. Names keep
// the manual's spelling; in an array's name, "%s" stands for an element's label.
namespace tilehal::inline TILEHAL_ABI {

namespace detail {

/// Reads the number at `list`, and moves past it and any comma after it.
constexpr std::uint32_t take_listed_number(const char*& list, std::uint32_t base) {
  std::uint32_t number = 0;
  for (; *list != ',' && *list != '\0'; ++list)
    number = number * base +
             static_cast<std::uint32_t>(*list <= '9' ? *list - '0' : (*list | 0x20) - 'a' + 10);
  list += *list == ',' ? 1 : 0;
  return number;
}

/// Entry `position` of a list of numbers such as "2,1,0".
constexpr std::uint32_t listed_number(const char* list, std::uint32_t position,
                                      std::uint32_t base = 10) {
  for (; position != 0; --position)
    take_listed_number(list, base);
  return take_listed_number(list, base);
}

}

/// The position that stands for every element of an array. Its label is "{n}".
inline constexpr std::uint32_t any_element = 0xFFFF'FFFF;

/// The elements of an array of registers, clusters or fields. An element's *position* counts from
/// 0 in order of address. Its *index* is the number that a program gives to reach it.
struct array_spec {
  std::uint32_t count = 0;      ///< 0 if this is not an array
  std::uint64_t stride = 0;     ///< in addresses; for fields, in bits
  std::uint32_t first = 0;      ///< the index of the first element, unless `numbered`
  const char* labels = nullptr; ///< "A,B,C"; null if the labels are the indices
  bool numbered = false;        ///< the labels are the indices, out of order or with gaps: "2,1,0"
  /// "4,8" for an array of 4 by 8, whose last index runs fastest; null for one dimension.
  const char* dimensions = nullptr;
  std::uint8_t label_base = 10; ///< of `numbered` labels: 16 for "B,A,9,8"

  /// How many times the part exists: 1 if it is not an array.
  [[nodiscard]] constexpr std::uint32_t instances() const { return count == 0 ? 1 : count; }

  /// The index that a program gives to reach the element at `position`.
  [[nodiscard]] constexpr std::uint32_t index_at(std::uint32_t position) const {
    return numbered ? detail::listed_number(labels, position, label_base) : first + position;
  }

  /// The position of the element with this index, or `count` if there is none.
  [[nodiscard]] constexpr std::uint32_t position_of(std::uint64_t index) const {
    if (!numbered)
      return index - first < count ? static_cast<std::uint32_t>(index - first) : count;
    std::uint32_t position = 0;
    for (const char* rest = labels;
         position < count && detail::take_listed_number(rest, label_base) != index;)
      ++position;
    return position;
  }

  /// The least index of any element.
  [[nodiscard]] constexpr std::uint32_t lowest_index() const {
    return numbered ? extreme_label(false) : first;
  }

  /// The greatest index of any element.
  [[nodiscard]] constexpr std::uint32_t highest_index() const {
    return numbered ? extreme_label(true) : first + instances() - 1;
  }

  /// How many dimensions an array has.
  [[nodiscard]] constexpr std::uint32_t rank() const {
    std::uint32_t found = 1;
    for (const char* at = dimensions == nullptr ? "" : dimensions; *at != '\0'; ++at)
      found += *at == ',' ? 1 : 0;
    return found;
  }

  /// How many elements one dimension has. Dimension 0 is the outermost.
  [[nodiscard]] constexpr std::uint32_t extent(std::uint32_t dimension) const {
    return dimensions == nullptr ? count : detail::listed_number(dimensions, dimension);
  }

private:
  [[nodiscard]] constexpr std::uint32_t extreme_label(bool highest) const {
    const char* rest = labels;
    std::uint32_t best = detail::take_listed_number(rest, label_base);
    while (*rest != '\0')
      if (const std::uint32_t next = detail::take_listed_number(rest, label_base);
          (next > best) == highest)
        best = next;
    return best;
  }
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
enum class write_limit : std::uint8_t {
  none,
  range,
  enumerated,
  as_read,
  always, ///< the field has one legal value, which every store writes even if it is not named
};

/// Whether a field with this limit has a `minimum` and a `maximum`.
constexpr bool has_range(write_limit limit) {
  return limit == write_limit::range || limit == write_limit::always;
}

/// A run of bits in a register, or an array of such runs.
struct field_spec {
  const char* name;  ///< "" for the single field that stands for a register with no fields
  std::uint16_t lsb; ///< the position of its lowest bit
  std::uint16_t bits;
  access_kind access{};
  bool minus_one = false; ///< the stored number is the actual value minus one
  bool is_signed = false;
  bool reserved = false; ///< the manual calls it Reserved, or it is defective: it has no C++ name
  bool locked = false;   ///< defective or left out: no call may name it in a write
  write_limit limit = write_limit::none;
  std::uint64_t minimum = 0;          ///< the least legal value, if `has_range(limit)`
  std::uint64_t maximum = 0;          ///< the greatest legal value, if `has_range(limit)`
  std::uint32_t first_enumerator = 0; ///< in the layout's table
  std::uint32_t enumerators = 0;      ///< how many it has
  array_spec array{};
  /// If not 0, the register is an array too, and this field array continues from each register into
  /// the next. This is then the total number of elements, and `array.count` is the number in each
  /// register.
  std::uint32_t run_length = 0;
  /// Set if only some members of a family or a folded array have this field. It is also marked
  /// `reserved`, since it has no C++ name, but a store must still respect its access kind.
  bool partial = false;
  bool msb0 = false; ///< a value lies reversed in the field: its top bit is at `lsb`

  /// The least number that may be stored, as far as 64 bits can say.
  [[nodiscard]] constexpr std::int64_t least() const {
    if (has_range(limit))
      return static_cast<std::int64_t>(minimum);
    return is_signed ? -static_cast<std::int64_t>(detail::low_bits(bits - 1u)) - 1 : 0;
  }

  /// The greatest number that may be stored, as far as 64 bits can say.
  [[nodiscard]] constexpr std::uint64_t greatest() const {
    return has_range(limit) ? maximum : detail::low_bits(is_signed ? bits - 1u : bits);
  }
};

/// The bits of a field's element at `position`, or of all its elements.
constexpr register_bits mask_of(const field_spec& field, std::uint32_t position = any_element) {
  if (position != any_element || field.array.count == 0)
    return register_bits::mask(field.lsb + static_cast<unsigned>(position * field.array.stride),
                               field.bits);
  if (field.array.stride == field.bits)
    return register_bits::mask(field.lsb, field.array.count * field.bits);
  register_bits all;
  for (std::uint32_t i = 0; i < field.array.count; ++i)
    all |= mask_of(field, i);
  return all;
}

/// What, beyond the module's aliases, decides how a register's bits are set, cleared or toggled.
struct alias_spec {
  std::uint32_t twin = 0; ///< 1 + the row of the register that does it; 0 if there is none
  bool blocked = false;   ///< the module's alias of this register is another register's address
};

/// A register, a memory window or a cluster. A cluster's members follow it in the table.
struct node_spec {
  const char* name;
  std::uint64_t offset;          ///< from its cluster or module
  std::uint16_t width = 0;       ///< in bits; 0 for a cluster
  std::uint16_t word_bits = 0;   ///< the width of one bus access: 8, 16, 32 or 64
  std::uint32_t first_field = 0; ///< in the layout's table
  std::uint32_t fields = 0;      ///< how many it has
  register_bits reset{};
  array_spec array{};
  std::uint64_t window = 0;      ///< the bytes of a memory window; 0 for a register
  std::uint32_t descendants = 0; ///< how many entries a cluster's members take, nested ones too
  bool alternate = false;        ///< a second view of another register's address
  bool counter = false;          ///< it keeps counting while its words are read one by one
  bool high_first = false;       ///< its most significant bus word has the lowest address
  bool big_endian = false;       ///< in each bus word, the most significant byte comes first
  bool word_addressed = false;   ///< a bus word takes one address, whatever its width
  /// The bits whose default in a `write` differs among the members of a family or a folded array. A
  /// `write` must name them.
  register_bits reset_varies{};
  register_bits reset_unknown{}; ///< the bits whose value after a reset is not known
  bool shadowed = false;         ///< a value takes effect only when it is stored twice
  /// A 1 written here sets, clears or toggles the same bit of the register in row `acts_on`, which
  /// lies in the same cluster or module.
  alias_kind acts_as = alias_kind::none;
  std::uint32_t acts_on = 0; ///< the row of the register that `acts_as` changes
  /// If other registers have the same address, this number tells it from them. Otherwise it is 0.
  std::uint32_t mode = 0;
  alias_spec set{}, clear{}, toggle{};

  /// Whether this is a cluster, and not a register or a window.
  [[nodiscard]] constexpr bool is_cluster() const { return width == 0; }
  /// How many bus accesses the register takes.
  [[nodiscard]] constexpr unsigned words() const { return (width + word_bits - 1u) / word_bits; }
  /// How many addresses one bus word takes.
  [[nodiscard]] constexpr unsigned word_step() const { return word_addressed ? 1 : word_bits / 8u; }
  /// Where a bus word lies within the register. Word 0 is the least significant.
  [[nodiscard]] constexpr unsigned word_offset(unsigned word) const {
    return (high_first ? words() - 1 - word : word) * word_step();
  }
  /// How many addresses one register or window takes.
  [[nodiscard]] constexpr std::uint64_t bytes() const {
    return window != 0 ? window : std::uint64_t{words()} * word_step();
  }
};

/// Offsets from each register at which a store sets, clears or toggles the bits that are written
/// as 1. An offset of 0 means that there is no such alias.
struct alias_offsets {
  std::uint64_t set = 0;
  std::uint64_t clear = 0;
  std::uint64_t toggle = 0;

  /// The largest of the three offsets; 0 if there are no aliases.
  [[nodiscard]] constexpr std::uint64_t furthest() const {
    const std::uint64_t larger = set > clear ? set : clear;
    return larger > toggle ? larger : toggle;
  }

  friend constexpr bool operator==(const alias_offsets&, const alias_offsets&) = default;
};

/// The registers of a module, wherever the module lies. Folded arrays add rows that only typed
/// access uses. Those come after the first `node_count` nodes, or after the `fields` that their
/// register counts.
struct layout_spec {
  const node_spec* nodes = nullptr;
  std::uint32_t node_count = 0;
  const field_spec* fields = nullptr;
  const enumerator_spec* enumerators = nullptr;
  std::uint64_t begin = 0; ///< the offset of the first register
  std::uint64_t end = 0;   ///< the offset after the last
  alias_offsets aliases{};
};

/// A module: a layout, with a name and an address.
struct module_spec {
  const char* name;
  layout_spec layout;
  placement where;
};

}
