#pragma once

#include <tilehal/description/names.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <regex>
#include <string>

namespace sample {

using namespace tilehal::description;

/// Writes C++ that asserts each value of a device's C header against its C++ header. The numbers
/// come from those two alone; the device only says which names there are.
class c_assertions {
public:
  c_assertions(const device& chip, const std::string& name) : chip_{chip}, name_{name} {
    for (const scope_name& each : name_scope(chip.modules)) {
      const module& instance = chip.modules[each.index];
      const tilehal::placement& place = instance.place;
      module_ = fmt::format("::{}::{}", name, each.spelling.view());
      const std::string own = c_name(name, each.spelling);
      base_ = own + "_BASE";
      tile_.clear();
      if (place.tiled)
        use_grid(own, place);
      for (const auto& [alias, macro] : {std::pair{"set", "SET"}, {"clear", "CLEAR"}})
        if (layout_of(chip, instance).aliases.furthest() != 0)
          same(fmt::format("{}_{}_ALIAS", own, macro),
               fmt::format("modules_of({}).begin()->layout.aliases.{}", module_, alias));
      for (const scope_name& owner : name_scope(chip.modules))
        if (&chip.modules[owner.index] == &layout_of(chip, instance))
          use_members(chip.modules[owner.index].members, module_, c_name(name, owner.spelling), {});
      for (const scope_name& line : name_scope(instance.interrupts))
        same(c_name(name, line.spelling) + "_IRQ",
             fmt::format("unsigned(::{}::Interrupt::{})", name, line.spelling.view()));
    }
  }

  std::string source;

private:
  /// The rule that the manual gives.
  static std::string c_name(const std::string& outer, std::string_view identifier) {
    static const std::regex underscores{"_+"};
    std::string name =
        std::regex_replace(fmt::format("{}_{}_", outer, identifier), underscores, "_");
    for (char& each : name)
      each = static_cast<char>(std::toupper(static_cast<unsigned char>(each)));
    return name.substr(0, name.size() - 1);
  }

  void same(const std::string& in_c, const std::string& in_cpp) {
    source += fmt::format("static_assert(({}) == ({}));\n", in_c, in_cpp);
  }

  void use_grid(const std::string& own, const tilehal::placement& place) {
    base_ += fmt::format("({0}_LAST_COLUMN, {0}_FIRST_ROW)", own);
    tile_ = fmt::format(", {{.column = {}, .row = {}}}", place.columns.last, place.rows.first);
    for (int column = -1; column < 9; ++column)
      same(fmt::format("{}_HAS_TILE({}, {})", own, column, column % 4),
           fmt::format("modules_of({}).begin()->where.contains({{{}, {}}})", module_, column,
                       column % 4));
  }

  /// The arguments that name the element at `position` in C.
  static std::vector<std::string> indices_of(const array_shape& array, std::uint32_t position,
                                             const std::string& own) {
    if (!array.dimensions.empty())
      return {std::to_string(position / array.dimensions[1]),
              std::to_string(position % array.dimensions[1])};
    if (array.labels.empty())
      return {std::to_string(array.first + position)};
    return {c_name(own, identifier(text{"index_", array.labels[position]}))};
  }

  static std::string call(const std::string& macro, const std::vector<std::string>& indices) {
    return indices.empty() ? macro : fmt::format("{}({})", macro, fmt::join(indices, ", "));
  }

  /// Calls `use` with each part that is no array and each element, with its names in C++ and in C.
  template <std::derived_from<item> Part, class Use>
    requires std::invocable<Use, const Part&, std::string, std::string, std::vector<std::string>>
  void for_each_element(const std::vector<Part>& parts, const std::string& path,
                        const std::string& outer, Use use) {
    std::string own;
    for (const scope_name& name : name_scope(parts)) {
      const Part& each = parts[name.index];
      const std::string named = fmt::format("{}.{}", path, name.spelling.view());
      if (name.position != scope_name::whole) {
        use(each, named, own, indices_of(each.array, name.position, own));
        continue;
      }
      own = c_name(outer, name.spelling);
      if (each.array.count == 0)
        use(each, named, own, {});
      else
        same(own + "_COUNT",
             fmt::format(std::same_as<Part, field> ? "spec_of({}).array.count"
                                                   : "spec_of(register_of({})).array.count",
                         named));
    }
  }

  void use_members(const std::vector<member>& members, const std::string& path,
                   const std::string& outer, const std::vector<std::string>& outer_indices) {
    for_each_element(members, path, outer,
                     [&](const member& each, const std::string& named, const std::string& own,
                         std::vector<std::string> indices) {
                       indices.insert(indices.begin(), outer_indices.begin(), outer_indices.end());
                       same(base_ + " + " + call(own + "_OFFSET", indices),
                            fmt::format("tilehal::address({}, {}{})", module_, named, tile_));
                       if (each.is_cluster)
                         use_members(each.members, named, own, indices);
                       else
                         use_register(each, named, own);
                     });
  }

  /// Asserts that the macros called `macro` hold `bits`, a `tilehal::register_bits` of `reg`.
  void same_bits(const std::string& macro, const std::string& bits, const member& reg) {
    if (reg.width <= 64)
      return same(macro, fmt::format("({}).words[0]", bits));
    for (unsigned word = 0, size = word_bits(reg); word * size < reg.width; ++word)
      same(fmt::format("{}_W{}", macro, word),
           fmt::format("std::uint{}_t(({}) >> {})", size, bits, word * size));
  }

  void use_register(const member& reg, const std::string& path, const std::string& own) {
    const std::string spec = fmt::format("spec_of(register_of({}))", path);
    same(own + "_WIDTH", spec + ".width");
    same_bits(own + "_RESET", spec + ".reset", reg);
    if (reg.window != 0)
      same(own + "_SIZE", spec + ".window");
    if (word_bits(reg) < reg.width)
      same(fmt::format("{0}_ACCESS_WIDTH * 1000 + {0}_WORD0_OFFSET", own),
           fmt::format("{0}.word_bits * 1000u + {0}.word_offset(0)", spec));
    if (reg.window != 0) // in C++, it has no fields
      return;
    for_each_element(
        reg.fields, path, own,
        [&](const field& each, const std::string& named, const std::string& part,
            const std::vector<std::string>& index) {
          use_field(each, named, part, index, reg);
          // What `write` stores beside a field of 0 shows how it spares the other bits.
          if (reg.width <= 64 && !reg.locked && !each.locked &&
              each.access == tilehal::access_kind{} && each.limit == tilehal::write_limit::none)
            same(fmt::format("(({0}_RESET & ~{0}_SPARE_ZEROS) | {0}_SPARE_ONES) & ~{1}", own,
                             call(part + "_MASK", index)),
                 fmt::format("tilehal::pack({} = 0)", named));
        });
  }

  void use_field(const field& each, const std::string& path, const std::string& own,
                 const std::vector<std::string>& index, const member& reg) {
    const std::string spec = fmt::format("spec_of({})", path);
    const std::string lsb =
        index.empty() ? spec + ".lsb"
                      : fmt::format("{0}.lsb + {0}.array.position_of({1}) * {0}.array.stride", spec,
                                    index[0]);
    same(call(own + "_SHIFT", index), lsb);
    same(own + "_WIDTH", spec + ".bits");
    const std::string mask =
        fmt::format("tilehal::register_bits::mask(unsigned({}), {}.bits)", lsb, spec);
    if (index.empty() || reg.width <= 64)
      same_bits(call(own + "_MASK", index), mask, reg);
    source += fmt::format("#ifdef {}_RESET\n", own);
    same(own + "_RESET",
         fmt::format("((spec_of(register_of({})).reset & {}) >> unsigned({})).words[0]", path, mask,
                     lsb));
    source += "#endif\n";
    if (each.limit == tilehal::write_limit::range)
      same(fmt::format("{0}_MIN * 16 + {0}_MAX", own),
           fmt::format("{0}.minimum * 16 + {0}.maximum", spec));
    if (each.limit == tilehal::write_limit::always)
      same(own + "_ALWAYS", spec + ".minimum");
    std::string values = own;
    for (const scope_name& shared : name_scope(chip_.enumerations))
      if (chip_.enumerations[shared.index].name == each.shared_enum)
        values = c_name(name_, shared.spelling);
    for (const scope_name& value : name_scope(enumerators_of(chip_, each)))
      same(c_name(values, value.spelling),
           fmt::format("std::uint64_t({}.{})", path, value.spelling.view()));
  }

  const device& chip_;
  std::string name_;
  std::string module_; ///< these three are about the module at hand
  std::string base_;
  std::string tile_;
};

}
