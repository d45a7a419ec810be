#pragma once

#include <tilehal/description/check/addresses.hpp>
#include <tilehal/description/check/fields.hpp>
#include <tilehal/description/check/finding.hpp>
#include <tilehal/description/check/names.hpp>
#include <tilehal/description/limits.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::description {

namespace detail {

constexpr bool check_width(const member& reg, const part& subject, findings& found) {
  const std::uint32_t access = reg.access_width;
  if (reg.width == 0 || reg.width > max_register_bits)
    report(found, "bad-width", subject, " has ", reg.width, " bits, outside 1..",
           max_register_bits);
  else if (access != 0 && access != 8 && access != 16 && access != 32 && access != 64)
    report(found, "bad-width", subject, " has the access width ", access, ", not 8, 16, 32 or 64");
  else if (access == 0 && reg.width > 64)
    report(found, "bad-width", subject, " has more than 64 bits, so it needs an access width");
  else if (reg.window % (word_bits(reg) / 8) != 0)
    report(found, "bad-width", subject, " is a window that ends inside a word");
  else if (reg.window != 0 && reg.word_addressed)
    report(found, "bad-width", subject, " is a window, whose addresses must count bytes");
  else if (reg.is_signed && (reg.width > 64 || !reg.fields.empty()))
    report(found, "bad-width", subject, " is signed, so it can have no fields and at most 64 bits");
  else
    return true;
  return false;
}

/// Runs the checks that need no array to be expanded. It also counts the registers and fields that
/// expanding would give, so that a huge description is refused before anything is expanded.
struct shape_check {
  const device& chip;
  findings& found;
  std::uint64_t elements = 0;
  bool expandable = true; ///< widths and arrays are valid, and the limits hold

  constexpr void visit(const vector<member>& members, const part& outer, std::uint64_t copies,
                       std::uint32_t depth) {
    for (const member& each : members) {
      if (each.omitted || elements > limits::expanded_elements)
        continue;
      const part subject = part_of(outer, each);
      if (!check_array(each.array, subject, found) ||
          (!each.is_cluster && !check_width(each, subject, found))) {
        expandable = false;
        continue;
      }
      const std::uint64_t instances = copies * each.array.instances();
      elements += instances * (1 + each.fields.size());
      if (elements > limits::expanded_elements)
        refuse(subject, " expands past the limit on registers and fields, ",
               limits::expanded_elements);
      else if (each.is_cluster && depth >= limits::cluster_depth)
        refuse(subject, " nests past the limit on clusters, ", limits::cluster_depth);
      else if (each.is_cluster)
        visit(each.members, subject, instances, depth + 1);
      else
        check_fields(chip, each, subject, found);
    }
    if (elements <= limits::expanded_elements)
      check_repeated_names(members, outer, found);
  }

  constexpr void refuse(const part& subject, std::string_view message, std::uint64_t limit) {
    report(found, "limit", subject, message, limit);
    expandable = false;
  }
};

constexpr bool is_valid(const axis& along) {
  const std::uint32_t span = along.last - along.first;
  return along.first <= along.last && along.last <= limits::axis_number &&
         (along.gaps == 0 ||
          (span < axis::max_sparse_span && (along.gaps & 1) == 0 && along.gaps >> span == 0));
}

/// Whether a module's grid, and the layout that it names, can be used.
constexpr bool check_module(const module& each, const module& layout, findings& found) {
  const part subject = part_of({}, each);
  if (!is_valid(each.place.columns) || !is_valid(each.place.rows))
    report(found, "bad-grid", subject, " has columns or rows that do not rise within 0..",
           limits::axis_number);
  else if (!each.like.empty() && (&layout == &each || !layout.like.empty() || layout.omitted))
    report(found, "unknown-module", subject, " is like ", each.like,
           ", which is no module with registers of its own");
  else if (!each.like.empty() &&
           (!each.members.empty() || !each.folds.empty() || each.aliases != alias_offsets{}))
    report(found, "bad-module", subject,
           " is like another module, so it cannot have registers, folds or aliases of its own");
  else
    return true;
  return false;
}

constexpr void check_families(const device& chip, findings& found) {
  check_repeated_names(chip.families, {}, found);
  for (const family& each : chip.families)
    for (const std::string_view name : each.modules)
      if (!each.omitted && find_named(chip.modules, name) == nullptr)
        report(found, "bad-family", part_of({}, each), " has the member ", name,
               ", which is not the exact name of a module");
}

}

/// Finds what is wrong with a device. Each finding is an error, of one of these kinds:
///
///   field-overlap  register-overlap  tile-overlap  module-overlap  field-past-register
///   reset-too-wide  enumerator-too-wide  misaligned  repeated-name  address-overflow
///   bad-width  bad-array  bad-field  bad-range  bad-grid  bad-module  bad-aliases  bad-family
///   unknown-enum  unknown-module  limit
///
/// One fault can hide another, so check again after a repair. Omitted parts are skipped, and
/// alternate ones may overlap.
constexpr findings check(const device& chip) {
  findings found;
  detail::check_repeated_names(chip.modules, {}, found);
  detail::check_repeated_names(chip.enumerations, {}, found);
  for (const enumeration& shared : chip.enumerations)
    if (!shared.omitted)
      detail::check_repeated_names(shared.enumerators, {}, found);

  detail::check_families(chip, found);

  detail::shape_check shapes{chip, found};
  vector<detail::footprint> footprints(chip.modules.size());
  for (std::size_t i = 0; i < chip.modules.size(); ++i) {
    const module& each = chip.modules[i];
    if (each.omitted)
      continue;
    shapes.expandable = shapes.elements <= limits::expanded_elements;
    shapes.visit(each.members, detail::part_of({}, each), 1, 0);
    if (shapes.expandable)
      footprints[i] = detail::footprint_builder{each, found}.build();
  }

  vector<detail::placed_module> placed;
  for (const module& each : chip.modules) {
    const module& layout = layout_of(chip, each);
    if (!each.omitted && detail::check_module(each, layout, found))
      detail::place_module(each, layout,
                           footprints[static_cast<std::size_t>(&layout - chip.modules.data())],
                           placed, found);
  }
  detail::check_module_overlaps(std::move(placed), found);
  return found;
}

}
