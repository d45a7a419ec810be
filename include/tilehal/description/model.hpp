#pragma once

#include <tilehal/core/access_kind.hpp>
#include <tilehal/core/axis.hpp>
#include <tilehal/core/name_text.hpp>
#include <tilehal/core/spec.hpp>
#include <tilehal/core/wide.hpp>
#include <tilehal/description/diagnostic.hpp>
#include <tilehal/description/ordering.hpp>
#include <tilehal/description/text.hpp>

#include <cstdint>
#include <string_view>

// A device as its source states it, defects included. Every reader fills this model, and `.regs`
// can spell all of it, except for the members marked "derived", which `add_shared_parts` works out.
// Each `string_view` points to a literal or into the device's `texts`.
namespace tilehal::inline TILEHAL_ABI::description {

/// What every named part has.
struct item {
  std::string_view name{};       ///< the manual's spelling; "%s" marks an array's index
  std::string_view summary{};    ///< the manual's description
  std::string_view identifier{}; ///< replaces `name` as the source of the C++ name, if not empty
  bool omitted = false;          ///< defective: `list` shows it, checks and headers leave it out
  location where{};
};

/// The elements of an array. With no labels, they are labelled with their indices.
struct array_shape {
  std::uint32_t count = 0;  ///< 0 if this is not an array
  std::uint64_t stride = 0; ///< in addresses; for fields, in bits
  std::uint32_t first = 0;  ///< the index of the first element; 0 where there are labels
  vector<std::string_view> labels{};
  /// {4, 8} for an array of 4 by 8, and empty for one dimension. Such an array is called
  /// "NAME[%s]", `count` is the product, and `stride` is that of the last index.
  vector<std::uint32_t> dimensions{};

  /// How many times the part exists: 1 if it is not an array.
  [[nodiscard]] constexpr std::uint32_t instances() const { return count == 0 ? 1 : count; }

  friend constexpr bool operator==(const array_shape&, const array_shape&) = default;
};

/// Whether the source states an access kind, or a reader had to infer it or fall back on a default.
enum class evidence : std::uint8_t { stated, inferred, unknown };

/// A named value. If it is the default, its `value` is one that no other enumerator names.
struct enumerator : item {
  std::uint64_t value = 0;
  std::uint64_t dont_care = 0;
  bool is_default = false;
  enum_usage usage = enum_usage::both;
};

/// Enumerators that several fields share, as one C++ type.
struct enumeration : item {
  vector<enumerator> enumerators{};
};

struct field : item {
  std::uint32_t lsb = 0;
  std::uint32_t bits = 1;
  access_kind access{};
  evidence access_evidence = evidence::stated;
  bool minus_one = false;
  bool is_signed = false;
  bool msb0 = false;      ///< see `field_spec`. Enumerators and limits are values, not yet reversed
  bool alternate = false; ///< it shares its bits with another field
  bool locked = false;    ///< defective: no call may write it
  write_limit limit = write_limit::none;
  std::uint64_t minimum = 0;
  std::uint64_t maximum = 0;
  array_shape array{};
  vector<enumerator> enumerators{};
  std::string_view shared_enum{}; ///< names one of the device's enums, instead of `enumerators`
  std::uint32_t run_length = 0;   ///< see `field_spec`
  bool partial = false;           ///< derived; see `field_spec`. It is also `omitted`
  bool is_derived = false;        ///< the array that a `fold` makes of other fields
};

/// A request to reach several existing parts by index, as an array. The parts themselves stay as
/// they are, each with its own name and facts. The array has only what they all share.
struct fold : item {
  enum class kind : std::uint8_t {
    plain,    ///< `fold CH{0..7}_CTRL`: of the registers, clusters or fields that `name` spells
    clusters, ///< `fold CH{0..7}_* into CH`: of clusters, which gather what `pattern` matches
    run,      ///< `fold AFRL|AFRH.* into AFR.AFSEL{0..15}`: of fields, through `registers`
  };
  kind makes = kind::plain;
  array_shape array{}; ///< of the array called `name`; its stride is left 0
  /// For clusters, the names of their members: "CH%s_*". For a run, those of its fields: "AFR*".
  std::string_view pattern{};
  vector<std::string_view> registers{}; ///< this and the next two are only for a run
  std::string_view register_name{};     ///< what the array of those registers is called
  std::uint32_t bits = 0;               ///< if not 0, fields are cut into elements this wide
};

/// A register, a memory window or a cluster.
struct member : item {
  bool is_cluster = false;
  std::uint64_t offset = 0; ///< from its cluster or module
  array_shape array{};
  bool alternate = false; ///< it shares its addresses with another member

  vector<member> members{}; ///< of a cluster; the next members are for a register

  std::uint32_t width = 32;
  std::uint32_t access_width = 0; ///< 0 means one access, of the width rounded up
  std::uint64_t window = 0;       ///< the bytes of a memory window
  register_bits reset{};
  register_bits reset_unknown{}; ///< bits whose value after a reset is not defined
  access_kind access{};          ///< used only if there are no fields
  evidence access_evidence = evidence::stated;
  bool locked = false; ///< defective: no call may write it
  vector<field> fields{};
  bool is_signed = false; ///< used only if there are no fields
  bool counter = false;   ///< see `node_spec` for these four
  bool high_first = false;
  bool big_endian = false; ///< implies `high_first`
  bool word_addressed = false;
  bool shadowed = false; ///< see `node_spec` for these three
  alias_kind acts_as = alias_kind::none;
  std::string_view acts_on{}; ///< the name of a register beside this one

  vector<fold> folds{};         ///< of a cluster's members, or of a register's fields
  bool is_derived = false;      ///< the array that a `fold` makes of other members
  register_bits reset_varies{}; ///< derived; see `node_spec`
};

struct interrupt : item {
  std::uint32_t number = 0;
};

/// A peripheral, or one kind of module of a tiled array.
struct module : item {
  placement place{};
  std::string_view like{}; ///< the name of a module with members, whose layout this one shares
  vector<member> members{};
  vector<interrupt> interrupts{};
  bool alternate = false;  ///< it shares its addresses with another module
  alias_offsets aliases{}; ///< this and `folds` belong to the layout, as `members` do
  vector<fold> folds{};
  /// Where the module that `like` names was last seen in the device. It only spares a search, so it
  /// may be out of date.
  std::size_t like_hint = 0;
};

/// A group of modules that one driver can serve, using the registers and fields that they all have.
struct family : item {
  vector<std::string_view> modules{};
  description::module layout{}; ///< derived: what they share
};

struct device : item {
  vector<enumeration> enumerations{};
  vector<module> modules{};
  text_pool texts{};
  vector<family> families{};
};

/// What a reader gives back. The device is whole only if `found` has no error.
struct reading {
  device result{};
  diagnostics found{};
  /// The source is of a kind that seldom marks its flags, so the command guesses where they are.
  bool needs_guesses = false;

  [[nodiscard]] constexpr bool ok() const { return first_error(found) == nullptr; }
};

/// The entry of `items` with this exact name, or null.
template <class Items>
  requires std::derived_from<typename Items::value_type, item>
constexpr auto find_named(Items& items, std::string_view name) -> decltype(items.data()) {
  for (auto& each : items)
    if (each.name == name)
      return &each;
  return nullptr;
}

/// The module that holds the members of `instance`: itself, or the one that its `like` names.
constexpr const module& layout_of(const device& chip, const module& instance) {
  const module* owner = nullptr;
  if (const std::size_t hint = instance.like_hint; !instance.like.empty()) {
    const bool hint_holds = hint < chip.modules.size() && chip.modules[hint].name == instance.like;
    owner = hint_holds ? &chip.modules[hint] : find_named(chip.modules, instance.like);
  }
  return owner != nullptr ? *owner : instance;
}

/// The modules that hold the layouts of a family's members, each once, without omitted ones.
constexpr vector<const module*> members_of(const device& chip, const family& group) {
  vector<const module*> layouts;
  for (const std::string_view name : group.modules) {
    const module* named = find_named(chip.modules, name);
    if (named == nullptr || named->omitted)
      continue;
    const module* layout = &layout_of(chip, *named);
    for (const module* known : layouts)
      layout = known == layout ? nullptr : layout;
    if (layout != nullptr)
      layouts.push_back(layout);
  }
  return layouts;
}

/// Whether any of `members`, or of the members inside them, has a fold.
constexpr bool has_folds(const vector<member>& members) {
  for (const member& each : members)
    if (!each.folds.empty() || has_folds(each.members))
      return true;
  return false;
}

/// Whether the device has a family or a fold, and so whether `add_shared_parts` has anything to do.
constexpr bool has_sharing(const device& chip) {
  for (const module& each : chip.modules)
    if (!each.folds.empty() || has_folds(each.members))
      return true;
  return !chip.families.empty();
}

/// The enumerators of `named`, its own or shared.
constexpr const vector<enumerator>& enumerators_of(const device& chip, const field& named) {
  const enumeration* shared =
      named.shared_enum.empty() ? nullptr : find_named(chip.enumerations, named.shared_enum);
  return shared != nullptr ? shared->enumerators : named.enumerators;
}

/// The width of one bus access to a register.
constexpr std::uint32_t word_bits(const member& reg) {
  if (reg.access_width != 0)
    return reg.access_width;
  return reg.width <= 8 ? 8 : reg.width <= 16 ? 16 : reg.width <= 32 ? 32 : 64;
}

/// How many addresses one bus word of a register takes.
constexpr std::uint32_t word_step(const member& reg) {
  return reg.word_addressed ? 1 : word_bits(reg) / 8;
}

/// How many addresses one register or window takes.
constexpr std::uint64_t byte_size(const member& reg) {
  const std::uint64_t word = word_bits(reg);
  return reg.window != 0 ? reg.window : (reg.width + word - 1) / word * word_step(reg);
}

/// The entries of `list`, with commas between them.
template <class Entry>
  requires requires(text& out, const Entry& entry) { out << entry; }
constexpr text comma_list(const vector<Entry>& list) {
  text result;
  for (const Entry& each : list)
    result << (&each == list.data() ? "" : ",") << each;
  return result;
}

/// The manual's name for the element at `position` (from 0) of an array; otherwise `name` itself.
constexpr text element_name(std::string_view name, const array_shape& array,
                            std::uint32_t position) {
  const std::size_t mark = array.count == 0 ? name.npos : name.find("%s");
  if (mark == name.npos)
    return text{name};
  text result{name.substr(0, mark)};
  if (!array.labels.empty()) {
    result << array.labels[position];
  } else if (array.dimensions.empty()) {
    result << std::uint64_t{array.first} + position;
  } else {
    const text sizes{comma_list(array.dimensions), '\0'};
    append_indices(result, {.count = array.count, .dimensions = sizes.view().data()}, position);
  }
  result << name.substr(mark + 2);
  return result;
}

}
