#pragma once

#include "defects/repair.hpp"
#include "overlay/overlay.hpp"
#include "read/svd/reader.hpp"

#include <tilehal/description/regs/access_words.hpp>

#include <doctest/doctest.h>

#include <string>

// Builds small SVD files, and reads them as the command does.
namespace sample {

using namespace tilehal::description;

template <class Value> std::string tag(const std::string& name, const Value& content) {
  return "<" + name + ">" + std::string{text{content}.view()} + "</" + name + ">";
}

/// A part on a line of its own. "A<B" is the name A, derived from B.
inline std::string named(const std::string& kind, const std::string& name,
                         const std::string& body) {
  const std::size_t arrow = name.find('<');
  const std::string base =
      arrow == name.npos ? "" : " derivedFrom='" + name.substr(arrow + 1) + "'";
  return "\n<" + kind + base + ">" + tag("name", name.substr(0, arrow)) + body + "</" + kind + ">";
}

inline std::string value(const std::string& name, const std::string& number) {
  return named("enumeratedValue", name,
               number == "default" ? tag("isDefault", "true") : tag("value", number));
}
inline std::string values(const std::string& body) { return tag("enumeratedValues", body); }
inline std::string bits(const std::string& name, const std::string& range,
                        const std::string& body = "") {
  return tag("fields", named("field", name, tag("bitRange", "[" + range + "]") + body));
}
inline std::string reg(const std::string& name, int offset, const std::string& body = "") {
  return named("register", name, tag("addressOffset", offset) + body);
}
inline std::string cluster(const std::string& name, int offset, const std::string& body = "") {
  return named("cluster", name, tag("addressOffset", offset) + body);
}
inline std::string peripheral(const std::string& name, int address,
                              const std::string& registers = "", const std::string& body = "") {
  return named("peripheral", name,
               tag("baseAddress", address) + body + tag("registers", registers));
}
inline std::string dim(const std::string& count, int increment, const std::string& index = "") {
  return tag("dim", count) + tag("dimIncrement", increment) + tag("dimIndex", index);
}
inline std::string file(const std::string& peripherals, const std::string& body = "") {
  return "<device><name>D</name>" + body + tag("peripherals", peripherals) + "</device>";
}

/// A file that has been read, corrected by the overlay's `rules` if there are any, and repaired.
struct loaded : reading {
  explicit loaded(const std::string& xml, const std::string& rules = "")
      : reading{codegen::read_svd(xml, "d.svd")} {
    if (ok() && !rules.empty())
      codegen::apply_overlay(result, "tilehal overlay 1\n" + rules + "\n", "d.overlay", found);
    if (ok())
      codegen::repair_defects(result, {"d.svd"}, found);
  }

  [[nodiscard]] doctest::String message(std::size_t index) const {
    return std::string{found.at(index).message.view()}.c_str();
  }

  /// What follows `lead` in the first diagnostic of this kind.
  [[nodiscard]] std::string overlay_line(std::string_view kind, std::string_view lead) const {
    for (const diagnostic& each : found)
      if (const std::string_view words = each.message; each.kind == kind)
        return std::string{words.substr(words.find(lead) + lead.size())};
    return "no such diagnostic";
  }

  /// The kinds of its diagnostics, each followed by "!" if it is an error, or "?" if a note.
  [[nodiscard]] std::string kinds() const {
    std::string all;
    for (const diagnostic& each : found)
      all.append(all.empty() ? "" : " ")
          .append(each.kind)
          .append(each.level == severity::error  ? "!"
                  : each.level == severity::note ? "?"
                                                 : "");
    return all;
  }

  [[nodiscard]] const member& at(std::size_t index, std::size_t in_module = 0) const {
    return result.modules.at(in_module).members.at(index);
  }
};

/// A device with one peripheral, P, at address 0. Its first register is on line 3.
inline loaded with_registers(const std::string& registers) {
  return loaded{file(peripheral("P", 0, registers))};
}

/// The fields of a register: "A 3:0 rw locked, B 4:4 ro".
inline std::string outline(const member& of) {
  text all;
  for (const field& each : of.fields)
    all << (all.view().empty() ? "" : ", ") << each.name << ' ' << each.lsb + each.bits - 1 << ':'
        << each.lsb << ' ' << access_words(each.access) << (each.locked ? " locked" : "")
        << (each.omitted ? " omitted" : "");
  return std::string{all.view()};
}

/// The enumerators of a field: "OFF=0 ON=1".
inline std::string outline(const std::vector<enumerator>& enumerators) {
  text all;
  for (const enumerator& each : enumerators)
    if (!each.omitted)
      all << (all.view().empty() ? "" : " ")
          << (each.identifier.empty() ? each.name : each.identifier) << '=' << each.value
          << (each.usage == tilehal::enum_usage::read ? "r" : "")
          << (each.usage == tilehal::enum_usage::write ? "w" : "");
  return std::string{all.view()};
}

}
