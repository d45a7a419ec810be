// Holds `diff` to its promise: if a driver would stop compiling, or make other accesses, some
// change is called breaking. The driver's side is worked out by brute force: every name and index,
// and every call with every set of fields.

#include "diff/change.hpp"
#include "support/sharing.hpp"

#include <tilehal/access/write_plan.hpp>
#include <tilehal/core/derive_facts.hpp>
#include <tilehal/description/check.hpp>
#include <tilehal/description/regs_reader.hpp>
#include <tilehal/description/tables.hpp>

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <random>

using namespace tilehal::description;

namespace {

/// A description is one spelling from each row, in order. The first of each is the plainest.
const std::vector<std::vector<std::string_view>>& spellings() {
  static const std::vector<std::vector<std::string_view>> rows = {
      {"tilehal 1\nmodule M at 0\n register R at 0 width 8"},
      {"", " reset 2", " reset 0x10", " reset 0x81", " reset-unknown 2", " reset-unknown 0xF0"},
      {"", " locked", " shadowed"},
      {"\n  0 A", "\n  0 A w1c", "\n  0 A wo", "\n  0 A suspect", "\n  0 A omitted"},
      {"", "\n  1 B", "\n  1 B ro", "\n  1 B wo", "\n  1 B w0c", "\n  1 B ro rclear",
       "\n  1 B suspect", "\n  1 B rw once", "\n  1 B always 1", "\n  1 B w1c omitted",
       "\n  1 Reserved ro", "\n  1 B rw rsuspect"},
      {"", "\n  2 P{0..1} stride 1", "\n  2 P0\n  3 P1", "\n  2 P{1..2} stride 1",
       "\n  2 P{0..1} stride 1 as q", "\n  2 P0\n   0 OFF\n  3 P1\n  fold P{0..1}"},
      {"", "\n  7:4 C", "\n  7:4 C ro", "\n  7:4 C wo", "\n  7:4 C msb0", "\n  7:4 C\n   1 X",
       "\n  7:4 C\n   1 X default", "\n  7:4 C\n   2 X default"},
      {"\n register I{B,C} at 0x14 stride 4", "\n register I{A,B,C} at 0x10 stride 4",
       "\n register I{B,C,D} at 0x14 stride 4", "\n register IB at 0x14\n register IC at 0x18",
       "\n register IB at 0x14\n register IC at 0x18 reset 1\n fold I{B,C}", ""},
      {"\nmodule N at 0x100\n register R at 0 width 8\n  0 A"},
      {"", "\n  1 B", "\n  1 D w1c"},
      {"\n", "\nfamily F M|N\n"},
  };
  return rows;
}

/// Each thing that a driver can write, with what it then does.
class driver_facts {
public:
  explicit driver_facts(const device& stated) {
    diagnostics notes;
    const std::optional<device> copy = codegen::copy_with_shared_parts(stated, notes);
    const tables built{copy ? *copy : stated};
    for (const layout_tables& each : built.layouts())
      add_layout(each);
    for (const family_tables& each : built.families())
      add_layout(each.layout);
  }

  std::map<std::string, std::string> all;

private:
  /// Calls `visit` with each spelling of each of `parts`, the part, and the element's position.
  template <class Part, class Visit>
  static void for_each_spelling(const std::vector<Part>& parts, Visit visit) {
    for (const scope_name& name : name_scope(parts)) {
      const Part& part = parts[name.index];
      const std::string spelling{name.spelling.view()};
      if (name.position != scope_name::whole || part.array.count == 0)
        visit(spelling, part, name.position == scope_name::whole ? 0 : name.position);
      else
        for (std::uint32_t at = 0; at < part.array.count; ++at)
          visit(fmt::format("{}[{}]", spelling, part.array.first + at), part, at);
    }
  }

  void add_layout(const layout_tables& layout) {
    for_each_spelling(layout.source->members, [&](const std::string& name, const member& reg,
                                                  std::uint32_t at) {
      const std::string path = fmt::format("{}.{}", layout.source->name, name);
      all[path] = std::to_string(reg.offset + at * reg.array.stride);
      const auto row = std::ranges::find(layout.node_sources, &reg) - layout.node_sources.begin();
      add_register(path, reg, layout.spec(), layout.nodes[static_cast<std::size_t>(row)]);
    });
  }

  void add_register(const std::string& path, const member& reg, const tilehal::layout_spec& layout,
                    const tilehal::node_spec& node) {
    std::map<std::string, std::uint64_t> writable;
    for_each_spelling(reg.fields, [&](const std::string& name, const field& part,
                                      std::uint32_t at) {
      const std::uint64_t mask = ((1u << part.bits) - 1) << (part.lsb + at * part.array.stride);
      all[path + '.' + name] = fmt::format("{} {} {}", mask, part.msb0, part.enumerators.empty());
      if (part.access.readable)
        all["read " + path + '.' + name];
      for (const enumerator& each : part.enumerators)
        all[fmt::format("{}.{}.{}", path, name, each.name)] = std::to_string(each.value);
      if (part.access.writable && !part.locked && !reg.locked && !name.ends_with(']'))
        writable[name] = mask;
    });
    for (unsigned chosen = 1; chosen < 1u << writable.size(); ++chosen) {
      std::string call = path;
      std::uint64_t named = 0;
      for (unsigned bit = 1; const auto& [name, mask] : writable) {
        call += (chosen & bit) != 0 ? ' ' + name : "";
        named |= (chosen & bit) != 0 ? mask : 0;
        bit <<= 1;
      }
      using enum tilehal::detail::intent;
      const auto masks = narrowed(tilehal::detail::masks_of(layout, node));
      add_call("write " + call, plan_store(write, masks, named, named), reg);
      add_call("from zero " + call, plan_store(write_from_zero, masks, named, named), reg);
      add_call("modify " + call, plan_store(modify, masks, named, named), reg);
    }
  }

  void add_call(const std::string& call, const tilehal::detail::write_plan<std::uint64_t>& plan,
                const member& reg) {
    if (plan.problem == tilehal::detail::mistake::none)
      all[call] = fmt::format("{} {} {} {}", plan.reads(), plan.keep & 0xFF, plan.fill & 0xFF,
                              reg.shadowed);
  }
};

std::string text_of(const std::vector<std::size_t>& choices) {
  std::string source;
  for (std::size_t row = 0; row < choices.size(); ++row)
    source += spellings()[row][choices[row]];
  return source;
}

}

TEST_CASE("whatever stops a driver from compiling, or changes its accesses, is called breaking") {
  std::mt19937 random{25};
  unsigned breaking = 0, harmless = 0;
  for (int round = 0; round < 600; ++round) {
    std::vector<std::size_t> choices;
    for (const auto& row : spellings())
      choices.push_back(random() % 3 == 0 ? 0 : random() % row.size());
    const std::string old_text = text_of(choices);
    const std::size_t row = 1 + random() % (choices.size() - 1);
    choices[row] = random() % spellings()[row].size();
    const std::string new_text = text_of(choices);
    INFO(old_text, "becomes\n", new_text);
    const reading before = read_regs(old_text), after = read_regs(new_text);
    REQUIRE((before.ok() && after.ok() && check(after.result).empty()));

    const driver_facts was{before.result}, is{after.result};
    const auto changes = codegen::diff::compare(before.result, after.result);
    const bool is_called_breaking = !changes.empty() && changes.front().breaks_driver;
    if (!std::ranges::includes(is.all, was.all))
      REQUIRE(is_called_breaking);
    if (old_text == new_text)
      REQUIRE(changes.empty());
    breaking += is_called_breaking ? 1u : 0u;
    harmless += !changes.empty() && !is_called_breaking ? 1u : 0u;
  }
  CHECK(breaking > 150);
  CHECK(harmless > 20);
}
