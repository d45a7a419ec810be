#include "read/systemrdl/modules.hpp"

#include "read/systemrdl/limits.hpp"
#include "read/systemrdl/members.hpp"
#include "read/word_alignment.hpp"

#include <tilehal/description/merge.hpp>
#include <tilehal/description/names.hpp>
#include <tilehal/description/numbers.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

namespace codegen::systemrdl {
namespace {

using description::member;
using description::text;

/// A hash of a layout, so that few layouts have to be compared in full.
std::uint64_t fingerprint(const std::vector<member>& members) {
  std::uint64_t hash = members.size();
  const auto mix = [&](auto... numbers) {
    ((hash = (hash ^ static_cast<std::uint64_t>(numbers)) * 0x9E37'79B9'7F4A'7C15 + (hash >> 32)),
     ...);
  };
  constexpr std::hash<std::string_view> of_name;
  for (const member& each : members) {
    mix(of_name(each.name), each.offset, each.array.count, each.array.stride, each.width,
        each.window, each.reset.words[0], fingerprint(each.members));
    for (const description::field& part : each.fields)
      mix(of_name(part.name), part.lsb, part.bits, part.access.writable, part.access.on_write);
  }
  return hash;
}

/// An array of addrmaps, as modules. With two or more dimensions, the last two are each module's
/// grid, and any before them tell the modules apart.
struct module_array {
  std::span<const std::uint32_t> outer;
  tilehal::placement place;
  std::uint64_t modules;
  std::uint64_t stride; ///< from one module to the next
  bool tiles_differ;

  explicit module_array(const instance& map)
      : outer{map.dimensions}, place{.address = map.offset}, modules{map.count}, stride{map.stride},
        tiles_differ{outer.size() >= 2 && !map.singled_out.empty()} {
    if (outer.size() < 2)
      return;
    const std::uint32_t columns = outer.end()[-2], rows = outer.back();
    outer = outer.first(outer.size() - 2);
    place.tiled = true;
    place.rows = {.last = rows - 1, .stride = stride};
    place.columns = {.last = columns - 1, .stride = stride * rows};
    modules /= std::uint64_t{columns} * rows;
    stride = place.columns.stride * columns;
  }

  [[nodiscard]] bool suits_modules() const {
    return !tiles_differ && modules <= limits::modules_per_array &&
           std::max(place.columns.last, place.rows.last) <= description::limits::axis_number;
  }

  [[nodiscard]] text name_of(std::string_view array, std::uint64_t position) const {
    text name{array};
    std::uint64_t step = modules;
    for (const std::uint32_t extent : outer) {
      step /= extent;
      name << '[' << position / step % extent << ']';
    }
    return name;
  }
};

class device_maker {
public:
  device_maker(const source_map& places, bool report_each, description::reading& out)
      : members_{places, report_each, out}, chip_{out.result} {}

  void make(const instance& top) {
    members_.describe(chip_, top);
    description::module own;
    members_.describe(own, top);
    for (const instance& each : top.children) {
      if (each.kind == component_kind::addrmap && each.present &&
          module_array{each}.suits_modules())
        add_modules(each, top.has(setting::bridge));
      else
        members_.add(each, own);
    }
    if (!own.members.empty()) {
      own.name = unused_name(own.name, "_top");
      chip_.modules.insert(chip_.modules.begin(), std::move(own));
    }
    add_families();
    members_.finish();
  }

private:
  /// The modules that are instances of one type.
  struct kin {
    const instance* first;
    std::vector<std::string_view> modules{};
    std::unordered_set<std::size_t> layouts{};
  };

  void add_modules(const instance& map, bool is_own_space) {
    const module_array array{map};
    description::module pattern;
    members_.describe(pattern, map);
    if (chip_.modules.size() + array.modules > description::limits::peripherals)
      throw description::diagnostic{
          description::severity::error, "limit", pattern.where,
          text{"the design is past the limit of ", description::limits::peripherals, " modules"}};
    pattern.place = array.place;
    pattern.place.relative = is_own_space;
    pattern.alternate = is_own_space && !chip_.modules.empty();

    const auto [entry, is_new] = kin_index_.emplace(map.type, kin_.size());
    kin& same_type = is_new ? kin_.emplace_back(kin{&map}) : kin_[entry->second];
    for (std::uint64_t i = 0; i < array.modules; ++i) {
      if (!map.element(i).present)
        continue;
      description::module& added = chip_.modules.emplace_back(pattern);
      added.name = chip_.texts.keep(array.name_of(map.name, i));
      added.place.address += i * array.stride;
      names_.emplace(description::identifier(added.name).view());
      same_type.modules.push_back(added.name);
      same_type.layouts.insert(give_layout(map.element(i)));
    }
  }

  /// Gives the newest module its members, or makes it like a module with equal ones. Returns the
  /// position of the module that holds them.
  std::size_t give_layout(const instance& map) {
    const std::size_t newest = chip_.modules.size() - 1;
    const auto [entry, is_new] = owner_of_contents_.emplace(map.children.data(), newest);
    std::size_t& owner = entry->second;
    description::module& target = chip_.modules[newest];
    if (is_new) {
      for (const instance& each : map.children)
        members_.add(each, target);
      std::vector<std::size_t>& candidates = owners_[fingerprint(target.members)];
      const auto equal = std::ranges::find_if(candidates, [&](std::size_t other) {
        return std::ranges::equal(chip_.modules[other].members, target.members,
                                  description::same_facts<member>);
      });
      if (equal == candidates.end())
        candidates.push_back(newest);
      else
        owner = *equal;
    }
    if (owner != newest) {
      target.members = {};
      target.folds = {};
      target.like = chip_.modules[owner].name;
    }
    return owner;
  }

  /// A family lets one driver serve the instances of a type whose layouts differ.
  void add_families() {
    for (kin& each : kin_) {
      if (each.layouts.size() < 2)
        continue;
      description::family& added = chip_.families.emplace_back();
      members_.describe(added, *each.first);
      added.summary = {};
      added.name = unused_name(each.first->type->name.empty() ? added.name : each.first->type->name,
                               "_type");
      added.modules = std::move(each.modules);
    }
  }

  /// Takes `wanted` as a name in the device, with `suffix` added if it is taken already.
  std::string_view unused_name(std::string_view wanted, std::string_view suffix) {
    while (!names_.emplace(description::identifier(wanted).view()).second)
      wanted = chip_.texts.keep(text{wanted, suffix});
    return wanted;
  }

  member_maker members_;
  description::device& chip_;
  std::unordered_set<std::string> names_; ///< the C++ names of modules and families
  std::unordered_map<const instance*, std::size_t> owner_of_contents_;
  std::unordered_map<std::uint64_t, std::vector<std::size_t>> owners_; ///< by fingerprint
  std::vector<kin> kin_;
  std::unordered_map<const definition*, std::size_t> kin_index_;
};

/// Leaves `counter` only on registers that take several accesses, which is known once they are
/// placed.
void settle_counters(std::vector<member>& members) {
  for (member& each : members) {
    each.counter = each.counter && each.width > word_bits(each);
    settle_counters(each.members);
  }
}

/// Moves all modules together, so that the top lies at "NUMBER", "base" or "base+NUMBER".
void place_top(const instance& top, std::string_view spelling, description::device& chip) {
  const auto refusal = [&](std::string_view reason) {
    return fault{"top-address", nullptr, fmt::format("--top-address {}: {}", spelling, reason)};
  };
  const bool relative = spelling == "base" || spelling.starts_with("base+");
  const std::optional<std::uint64_t> address =
      spelling == "base" ? 0 : description::parse_number(spelling.substr(relative ? 5 : 0));
  if (!address)
    throw refusal("give a number, base or base+NUMBER");
  if (top.has(setting::bridge))
    throw refusal("the top is a bridge, so each of its addrmaps has a base of its own");
  if (top.size != 0 && top.size - 1 > UINT64_MAX - *address)
    throw refusal("the design would end past the last address");
  for (description::module& each : chip.modules) {
    each.place.address += *address;
    each.place.relative = relative;
  }
}

}

void make_device(const instance& top, const input_options& options, const source_map& places,
                 description::reading& out) {
  device_maker{places, options.all_warnings, out}.make(top);
  if (!options.top_address.empty())
    place_top(top, options.top_address, out.result);
  split_misaligned_words(out);
  for (description::module& each : out.result.modules)
    settle_counters(each.members);
}

}
