#include "write/cpp/headers.hpp"

#include "support/interrupts.hpp"
#include "support/lower_case.hpp"
#include "support/output.hpp"
#include "support/sharing.hpp"
#include "write/comments.hpp"
#include "write/cpp/enums.hpp"
#include "write/cpp/layout.hpp"
#include "write/cpp/tables.hpp"
#include "write/literals.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

namespace codegen {
namespace {

using namespace description;

/// No module's header has this name, since no identifier has a dash.
constexpr std::string_view shared_enums_file = "shared-enums.hpp";

/// Leaves room for ".hpp" and a temporary suffix in a file name of 255 bytes.
constexpr std::size_t longest_file_stem = 120;

std::string preamble() {
  return fmt::format("{}. Edit the description, not this file.\n#pragma once\n\n", generated_mark);
}

/// A header that holds `body` in the device's namespace, after any `includes` of its neighbours.
/// Only a library of the same minor version compiles it; any other stops at a file that it cannot
/// find, with no second error. The header silences -Wshadow, which GCC raises for an enumerator
/// that has the name of a module, and the warnings about members that its tables leave at 0.
std::string header(std::string_view name, std::string_view includes, std::string_view body) {
  std::string out =
      preamble() + fmt::format(R"(#include <tilehal/core/config.hpp>

#if TILEHAL_VERSION / 100 != {}
#include "a header is from another version of tilehal: generate it again"
#elif __cplusplus >= 202002L

#include <tilehal/access/field.hpp>
#include <tilehal/access/module.hpp>

{}{}#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

namespace {} {{
)",
                               TILEHAL_VERSION / 100, includes, includes.empty() ? "" : "\n", name);
  return out.append(body).append("}\n\n#pragma GCC diagnostic pop\n#endif\n");
}

/// Declares how an overlay names the modules of a layout, for the compiler's errors.
std::string modules_declaration(std::string_view names) {
  return fmt::format("  static constexpr const char* modules = {};\n", string_literal(names));
}

std::string include(std::string_view path) { return fmt::format("#include \"{}\"\n", path); }

class device_emitter {
public:
  device_emitter(const device& chip, std::string_view name, diagnostics& found)
      : chip_{chip}, name_{name}, found_{found}, tables_{chip},
        names_{identifiers_of(device_scope(chip), found)},
        modules_{names_.data(), tables_.modules().size()} {
    layout_users_.resize(tables_.layouts().size());
    for (std::size_t i = 0; i < modules_.size(); ++i) {
      if (chip.modules[modules_[i].index].like.empty())
        layout_owners_.push_back(i);
      std::string& users = layout_users_[tables_.layout_index(i)];
      if (users.size() < longest_file_stem)
        users.append(users.empty() ? "" : "|").append(tables_.modules()[i].name);
    }
  }

  std::map<std::string, std::string> emit() {
    emit_shared_enums();
    for (std::size_t i = 0; i < modules_.size(); ++i)
      emit_module(i);
    for (std::size_t i = modules_.size(); i < names_.size(); ++i)
      emit_family(i);
    emit_device();
    return std::move(files_);
  }

private:
  [[nodiscard]] std::string_view identifier_of(std::size_t index) const {
    return names_[index].spelling;
  }

  [[nodiscard]] std::string file_of(std::size_t index) const {
    const std::string_view stem = identifier_of(index);
    return stem.size() <= longest_file_stem
               ? fmt::format("{}.hpp", stem)
               : fmt::format("{}-{}.hpp", stem.substr(0, longest_file_stem), index);
  }

  void emit_shared_enums() {
    std::string body, aliases;
    for (const scope_name& name : identifiers_of(chip_.enumerations, found_)) {
      const enumeration& shared = chip_.enumerations[name.index];
      if (!has_enumerators(shared.enumerators))
        continue;
      const std::string type = fmt::format("Shared_{}", name.spelling.view());
      emit_enum(body += '\n', type, shared.enumerators, bits_of(shared), found_);
      shared_[shared.name] = "Detail::" + type;
      const bool is_read = std::ranges::any_of(shared.enumerators, [](const enumerator& each) {
        return !each.omitted && each.usage != tilehal::enum_usage::write;
      });
      append_comment(aliases, "", comment_text(shared.summary));
      aliases += fmt::format("using {} = Detail::{}::{};\n", name.spelling.view(), type,
                             is_read ? "Value" : "Written");
    }
    if (!body.empty())
      files_[fmt::format("{}/{}", name_, shared_enums_file)] = header(
          name_, "",
          fmt::format("namespace Detail {{\n{}\n}}\n\nnamespace Enums {{\n{}}}\n", body, aliases));
  }

  /// A shared enum must hold its own values, and any value of a field that uses it.
  [[nodiscard]] std::uint32_t bits_of(const enumeration& shared) const {
    std::uint32_t bits = 1;
    for (const enumerator& each : shared.enumerators)
      if (!each.omitted)
        bits = std::max(bits, tilehal::detail::bits_needed(each.value));
    for (const layout_tables& layout : tables_.layouts())
      for (const field* each : layout.field_sources)
        if (each != nullptr && !each->omitted && each->shared_enum == shared.name)
          bits = std::max(bits, each->bits);
    return bits;
  }

  void emit_module(std::size_t index) {
    const module& source = chip_.modules[modules_[index].index];
    const std::size_t layout = tables_.layout_index(index), owner = layout_owners_[layout];
    std::string includes,
        body = fmt::format("namespace Detail::Module_{} {{\n\n", identifier_of(index));
    if (owner != index)
      includes = include(file_of(owner));
    else if (emit_layout(body, tables_.layouts()[layout], shared_, found_,
                         modules_declaration(layout_users_[layout])))
      includes = include(shared_enums_file);
    if (owner != index)
      body += fmt::format("using Registers = Module_{}::Registers;\n", identifier_of(owner));

    body += fmt::format("\nstruct Site {{\n  static constexpr const char* name = {};\n"
                        "  static constexpr tilehal::placement where{};\n}};\n\n"
                        "using Type = tilehal::Module<Registers, Site>;\n\n}}\n\n",
                        string_literal(source.name), placement_initializer(source.place));
    append_comment(body, "", comment_on(source));
    body +=
        fmt::format("inline constexpr Detail::Module_{0}::Type {0}{{}};\n\n", identifier_of(index));
    files_[fmt::format("{}/{}", name_, file_of(index))] = header(name_, includes, body);
  }

  /// A family's header includes those of its members' layouts, which its tables list.
  void emit_family(std::size_t index) {
    const family& source = chip_.families[names_[index].index - chip_.modules.size()];
    const family_tables& shared = tables_.families()[index - modules_.size()];
    std::string includes, members,
        body = fmt::format("namespace Detail::Family_{} {{\n\n", identifier_of(index));
    for (const std::uint32_t layout : shared.members) {
      includes += include(file_of(layout_owners_[layout]));
      members += fmt::format("{}Module_{}::Tables<Rows>", members.empty() ? "" : ", ",
                             identifier_of(layout_owners_[layout]));
    }
    emit_layout(body, shared.layout, shared_, found_,
                fmt::format("  using members = tilehal::detail::family_of<{}>;\n", members) +
                    modules_declaration(fmt::format("{}", fmt::join(source.modules, "|"))));
    append_comment(body += "\n}\n\n", "", comment_on(source));
    body += fmt::format("inline constexpr Detail::Family_{0}::Registers {0}{{}};\n\n",
                        identifier_of(index));
    files_[fmt::format("{}/{}", name_, file_of(index))] = header(name_, includes, body);
  }

  [[nodiscard]] std::string interrupts() const {
    const std::vector<interrupt> all = distinct_interrupts(chip_);
    std::string body;
    for (const scope_name& name : identifiers_of(all, found_)) {
      append_comment(body, "  ", comment_text(all[name.index].summary));
      body += fmt::format("  {} = {},\n", name.spelling.view(), all[name.index].number);
    }
    if (all.empty())
      return "";
    return "enum class Interrupt : ::std::uint32_t {\n" + body +
           "};\n/// Lets an interrupt serve as an index or a value.\nvoid "
           "Is_number(Interrupt);\n\n";
  }

  void emit_device() {
    std::string includes, body = "\n" + interrupts();
    if (!shared_.empty())
      includes = include(fmt::format("{}/{}", name_, shared_enums_file));
    append_comment(
        body, "",
        comment_text(fmt::format("Every module, for a mock or a trace. {}", chip_.summary)));
    body += "inline constexpr tilehal::Device_of<";
    for (std::size_t i = 0; i < names_.size(); ++i)
      includes += include(fmt::format("{}/{}", name_, file_of(i)));
    for (std::size_t i = 0; i < modules_.size(); ++i)
      body += fmt::format("{}\n  Detail::Module_{}::Type", i == 0 ? "" : ",", identifier_of(i));
    files_[fmt::format("{}.hpp", name_)] = header(name_, includes, body + "\n> Device{};\n\n");
  }

  const device& chip_;
  std::string_view name_;
  diagnostics& found_;
  tables tables_;
  std::vector<scope_name> names_;          ///< of the modules, and then of the families
  std::span<const scope_name> modules_;    ///< in step with `tables_.modules()`
  std::vector<std::size_t> layout_owners_; ///< for each layout, the module that has its members
  std::vector<std::string> layout_users_;  ///< for each layout, its modules: "TIM3|TIM4"
  shared_enum_classes shared_;
  std::map<std::string, std::string> files_;
};

}

std::string problem_with_name(std::string_view name) {
  const std::string lower = lower_case(name);
  if (name.size() > longest_file_stem)
    return fmt::format("it is longer than {} characters", longest_file_stem);
  if (lower == "tilehal" || lower == "std" || lower == "boost" || lower == "main")
    return "the library or the language has that name";
  if (const text valid = identifier(name); valid.view() != lower)
    return fmt::format("it must be a C++ identifier and no keyword, such as {}", valid.view());
  return "";
}

std::map<std::string, std::string> emit_headers(const device& chip, std::string_view name,
                                                diagnostics& found) {
  diagnostics left_out; // `check` prints these, and `load` has reported any error
  const std::optional<device> complete = copy_with_shared_parts(chip, left_out);
  return device_emitter{complete ? *complete : chip, name, found}.emit();
}

}
