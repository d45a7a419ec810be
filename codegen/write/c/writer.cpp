#include "write/c/writer.hpp"

#include "support/interrupts.hpp"
#include "support/regs_words.hpp"
#include "write/c/layout.hpp"
#include "write/comments.hpp"
#include "write/literals.hpp"
#include "write/sharing_note.hpp"

#include <tilehal/description/names.hpp>

#include <fmt/format.h>

namespace codegen {
namespace {

using namespace c;

constexpr std::string_view legend = R"(. Edit the description, not this file.
 *
 * A register lies at MODULE_BASE + REGISTER_OFFSET. A macro of an array takes the manual's index,
 * and may evaluate it more than once. Masks are in place; a field's other values are not shifted.
 *
 * To change one field and harm no other, write
 *
 *   ((value read & ~REGISTER_SPARE_ZEROS) | REGISTER_SPARE_ONES) & ~FIELD_MASK | new << FIELD_SHIFT
 *
 * That cannot keep the bits of REGISTER_UNSPARABLE, and the read itself changes those of
 * REGISTER_READ_EFFECTS. REGISTER_SUSPECTS are unsparable bits that look like flags which the
 * description does not mark. A register that has no such bits lacks these three macros.
 *
 * A field with FIELD_REVERSE holds its value backwards: pass a number through that macro on its way
 * in or out. Its enumerators and reset value are reversed already. A register with
 * REGISTER_SHADOWED takes a value only when it is stored twice.
 */
)";

/// A C expression that tests whether the macro parameter `number` is a column or row of `along`.
std::string is_on(std::string_view number, const tilehal::axis& along) {
  const std::string position = as_unsigned(fmt::format("({}) - {}", number, along.first));
  std::string test = fmt::format("{} < {}u", position, along.last - along.first + 1);
  if (along.gaps != 0)
    test += fmt::format(" && ({} >> ({} & 63u) & 1u) == 0", literal(along.gaps, true), position);
  return test;
}

macros module_macros(const tilehal::module_spec& spec) {
  const tilehal::placement& place = spec.where;
  const bool long_long =
      place.highest() + spec.layout.end + spec.layout.aliases.furthest() > UINT32_MAX;
  const std::string address = literal(place.address, long_long);
  macros list{{"_BASE", address}};
  if (place.tiled) {
    const std::string across = literal(place.columns.stride, long_long),
                      up = literal(place.rows.stride, long_long);
    list = {{"_BASE",
             fmt::format("({} + {} * {} + {} * {})", address, as_unsigned("column"), across,
                         as_unsigned("row"), up),
             "(column, row)"},
            {"_HAS_TILE",
             fmt::format("({} && {})", is_on("column", place.columns), is_on("row", place.rows)),
             "(column, row)"},
            {"_FIRST_COLUMN", std::to_string(place.columns.first)},
            {"_LAST_COLUMN", std::to_string(place.columns.last)},
            {"_COLUMN_STRIDE", across},
            {"_FIRST_ROW", std::to_string(place.rows.first)},
            {"_LAST_ROW", std::to_string(place.rows.last)},
            {"_ROW_STRIDE", up}};
  }
  for (const auto& [word, offset] : regs::alias_words(spec.layout.aliases))
    list.push_back({'_' + upper_case_word(word) + "_ALIAS", literal(offset)});
  return list;
}

class header_writer {
public:
  explicit header_writer(const write_request& asked)
      : chip_{asked.chip}, found_{asked.found}, prefix_{upper_case_word(asked.name)},
        tables_{chip_}, modules_{name_scope(chip_.modules)}, out_{found_} {
    if (prefix_.empty() || prefix_[0] < 'A') // "_8051" has lost its underscore
      prefix_.insert(0, 1, 'V');
  }

  std::string write() {
    out_.text = fmt::format("{0}{1}#ifndef TILEHAL_{2}_C_HEADER\n#define TILEHAL_{2}_C_HEADER\n",
                            c_header_mark, legend, prefix_);
    out_.text += unsigned_macro_definition;
    const std::vector<std::string> names = define_modules();
    define_interrupts();
    const enum_names shared = define_shared_enums();
    for (std::size_t i = 0; i < modules_.size(); ++i)
      if (chip_.modules[modules_[i].index].like.empty())
        define_layout(out_, names[i], tables_.layouts()[tables_.layout_index(i)], shared);
    out_.text += "\n#endif\n";
    return std::move(out_.text);
  }

private:
  std::vector<std::string> define_modules() {
    std::unordered_map<std::string_view, std::string> owners;
    for (const scope_name& name : modules_)
      owners.emplace(chip_.modules[name.index].name, upper_case_word(name.spelling));
    std::vector<std::string> names;
    for (std::size_t i = 0; i < modules_.size(); ++i) {
      const module& each = chip_.modules[modules_[i].index];
      std::string comment = comment_on(each);
      if (!each.like.empty())
        comment += fmt::format(" (its registers are {}_{}_*)", prefix_, owners.at(each.like));
      out_.text += '\n';
      names.push_back(out_.define(prefix_, modules_[i].spelling, each, comment,
                                  module_macros(tables_.modules()[i])));
    }
    return names;
  }

  void define_interrupts() {
    const std::vector<interrupt> all = distinct_interrupts(chip_);
    out_.text += all.empty() ? "" : "\n";
    for (const interrupt& each : all)
      out_.define(prefix_, identifier(each.identifier.empty() ? each.name : each.identifier), each,
                  comment_text(each.summary), {{"_IRQ", std::to_string(each.number)}});
  }

  enum_names define_shared_enums() {
    enum_names names;
    for (const scope_name& name : name_scope(chip_.enumerations)) {
      const enumeration& each = chip_.enumerations[name.index];
      out_.text += '\n';
      const std::string own =
          out_.define(prefix_, name.spelling, each, comment_text(each.summary), {});
      define_enumerators(out_, own, each.enumerators);
      names[each.name] = {own, &each};
    }
    return names;
  }

  const device& chip_;
  diagnostics& found_;
  std::string prefix_;
  tables tables_;
  std::vector<scope_name> modules_; ///< in step with `tables_.modules()`
  macro_file out_;
};

}

std::string write_c_header(const write_request& asked) {
  note_unwritten_sharing(asked);
  return header_writer{asked}.write();
}

}
