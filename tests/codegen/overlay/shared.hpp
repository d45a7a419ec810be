#pragma once

#include "overlay/overlay.hpp"
#include "support/sharing.hpp"
#include "support/texts.hpp"
#include "write/regs/writer.hpp"

#include <tilehal/access/write_plan.hpp>
#include <tilehal/core/derive_facts.hpp>
#include <tilehal/description/check.hpp>
#include <tilehal/description/regs_reader.hpp>
#include <tilehal/description/tables.hpp>

#include <doctest/doctest.h>

#include <stdexcept>

namespace sample {

using namespace tilehal::description;

template <class Items> const auto& named(const Items& items, std::string_view name) {
  const auto* found = find_named(items, name);
  if (found == nullptr)
    throw std::logic_error{"there is no " + std::string{name}};
  return *found;
}

/// The names of `items` that C++ has, with a space after each.
template <class Items> doctest::String names_in(const Items& items) {
  std::string list;
  for (const scope_name& each : name_scope(items))
    list.append(each.spelling.view()) += ' ';
  return list.c_str();
}

/// A description after an overlay, with its shared parts. It goes through `.regs` on the way.
struct shared {
  explicit shared(const std::string& source, const std::string& rules = "") {
    reading first = read_regs("tilehal 1\n" + source);
    codegen::apply_overlay(first.result, "tilehal overlay 1\n" + rules, "overlay", first.found);
    REQUIRE(support::error_of(first.found) == "no error");
    read = read_regs(codegen::write_regs(first.result));
    REQUIRE(support::error_of(read.found) == "no error");
    REQUIRE(check(read.result).empty());
    chip = codegen::copy_with_shared_parts(read.result, found).value_or(device{});
  }

  [[nodiscard]] doctest::String messages() const {
    std::string all;
    for (const diagnostic& each : found)
      all.append(each.level == severity::error ? "error: " : "").append(each.message) += "; ";
    return all.c_str();
  }
  [[nodiscard]] const std::vector<member>& family() const {
    return chip.families.at(0).layout.members;
  }
  [[nodiscard]] const std::vector<member>& first_module() const {
    return chip.modules.at(0).members;
  }

  /// What `modify` does to the family's first register if it names `bits`.
  [[nodiscard]] auto modify(const tilehal::register_bits& bits) const {
    const tables built{chip};
    const layout_tables& layout = built.families().at(0).layout;
    return plan_store(tilehal::detail::intent::modify,
                      tilehal::detail::masks_of(layout.spec(), layout.nodes.at(0)), bits, bits);
  }

  reading read;
  diagnostics found;
  device chip;
};

/// A family of two modules that each have the one register R, with these options and fields.
inline shared pair_of(const std::string& a, const std::string& b) {
  return shared{"module A at 0\n  register R at 0 " + a +
                    "\nmodule B at 0x100\n  register R at 0 " + b,
                "family F A|B"};
}

}
