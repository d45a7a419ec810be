#include "read/json/reader.hpp"

#include "read/json/tree.hpp"
#include "support/field_reset.hpp"
#include "support/lower_case.hpp"
#include "support/suggestions.hpp"

#include <tilehal/description/page/types.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace codegen {
namespace {

using namespace tilehal::description;
using json::fault;
using json::value;
using shape = value::shape;
using tilehal::register_bits;
namespace page = tilehal::description::detail::page;

const value* find(const value& object, std::string_view key, shape kind) {
  constexpr std::string_view shapes[] = {"null", "a string or a number", "an array", "an object"};
  if (object.kind != shape::object)
    throw fault{object.line, fmt::format("expected an object with \"{}\"", key)};
  const value* match = nullptr;
  for (const value& each : object.children) {
    if (each.key != key || each.kind == shape::null)
      continue;
    if (match != nullptr)
      throw fault{each.line, fmt::format("\"{}\" is given twice", key)};
    if (each.kind != kind)
      throw fault{each.line,
                  fmt::format("\"{}\" must be {}", key, shapes[static_cast<std::size_t>(kind)])};
    match = &each;
  }
  return match;
}

const value& need(const value& object, std::string_view key, shape kind = shape::scalar) {
  const value* match = find(object, key, kind);
  if (match == nullptr || (kind == shape::scalar && match->text.empty()))
    throw fault{object.line, fmt::format("this object needs \"{}\", as in AMD's AM025 file", key)};
  return *match;
}

/// `given` as a page would hold it: on one line, with ordinary spaces, and none around it.
std::string tidied(std::string_view given) {
  std::string result{page::with_plain_spaces(given).characters.view()};
  std::ranges::replace_if(result, [](char each) { return each == '\n' || each == '\r'; }, ' ');
  return std::string{page::trimmed(result)};
}

register_bits number_in(const value& given, std::string_view spelling, unsigned bits) {
  register_bits number;
  if (!page::read_cell_number(tidied(spelling), number) || !fits(number, bits))
    throw fault{given.line, fmt::format("\"{}\" is not a number of up to {} bits", spelling, bits)};
  return number;
}

register_bits number(const value& given, unsigned bits) {
  return number_in(given, given.text, bits);
}

/// The reset value of a register or a field. Nothing if it is absent or blank, or is "X".
std::optional<register_bits> reset_in(const value& object) {
  const value* given = find(object, "reset", shape::scalar);
  const std::string spelling = given != nullptr ? lower_case(tidied(given->text)) : "";
  if (spelling.empty() || spelling == "x" || spelling == "0xx")
    return std::nullopt;
  return number(*given, tilehal::max_register_bits);
}

const page::access_type& type_of(const value& object, bool is_field) {
  const value& given = need(object, "type");
  const std::string cell = tidied(given.text);
  const std::string_view code = page::leading_code(cell);
  const page::access_type* type = page::type_named(code);
  if (type == nullptr ||
      !page::is_long_form_of(*type, std::string_view{cell}.substr(code.size())) ||
      (is_field && code == "mixed"))
    throw fault{given.line, std::string{page::unknown_type_message(cell).view()}};
  return *type;
}

class reader {
public:
  reader(reading& out, std::string_view file) : out_{out}, file_{file} {}

  void read(const value& root) {
    device& chip = out_.result;
    expect_keys(root, {"version", "modules", "source", "source_path", "parsed_date"});
    if (const value* version = find(root, "version", shape::scalar)) {
      chip.summary = keep(version->text);
      chip.name = chip.summary.substr(0, chip.summary.find('-'));
    }
    chip.where = {file_, root.line, 1};
    for (const value& each : need(root, "modules", shape::object).children) {
      if (each.key.empty())
        throw fault{each.line, "a module's name cannot be empty"};
      auto& added = chip.modules.emplace_back();
      added.name = keep(each.key);
      added.where = {file_, each.line, 1};
      added.place.relative = true;
      expect_keys(each, {"base_address_info", "registers"});
      if (const value* about = find(each, "base_address_info", shape::object)) {
        expect_keys(*about, {"description", "base_address_formula", "notes"});
        added.summary = summary_of(*about);
      }
      for (const value& reg : need(each, "registers", shape::array).children)
        read_register(reg, added.members.emplace_back());
    }
  }

private:
  std::string_view keep(std::string_view given) { return out_.result.texts.keep(given); }

  /// Reports each key of `object` that AMD's file does not have there. One that is nearly a missing
  /// key is probably misspelt, and gets a warning; any other gets a note, the first time.
  void expect_keys(const value& object, std::initializer_list<std::string_view> known) {
    if (object.kind != shape::object)
      return;
    std::vector<std::string_view> absent;
    for (const std::string_view key : known)
      if (std::ranges::find(object.children, key, &value::key) == object.children.end())
        absent.push_back(key);
    for (const value& each : object.children) {
      if (std::ranges::find(known, each.key) != known.end())
        continue;
      suggestions missing{each.key};
      for (const std::string_view key : absent)
        missing.consider(key);
      const bool misspelt = !missing.nearest().empty();
      if (misspelt || noted_keys_.insert(each.key).second)
        out_.found.push_back({misspelt ? severity::warning : severity::note,
                              "key-unknown",
                              {file_, each.line, 1},
                              text{'"', each.key,
                                   "\" is not a key of AMD's file at this place, and "
                                   "is ignored",
                                   missing.text()}});
    }
  }

  std::string_view summary_of(const value& object) {
    const value* given = find(object, "description", shape::scalar);
    return given == nullptr ? "" : keep(tidied(given->text));
  }

  void read_item(const value& object, item& named) {
    const value& name = need(object, "name");
    named.name = keep(tidied(name.text));
    if (named.name.empty())
      throw fault{name.line, "a name cannot be blank"};
    named.summary = summary_of(object);
    named.where = {file_, name.line, 1};
  }

  void read_register(const value& object, member& reg) {
    expect_keys(object, {"name", "description", "offset", "width", "type", "reset", "bit_fields"});
    read_item(object, reg);
    reg.offset = number(need(object, "offset"), 64).words[0];
    page::set_width(reg, static_cast<std::uint32_t>(number(need(object, "width"), 16)));
    const std::optional<register_bits> reset = reset_in(object);
    reg.reset = reset.value_or(0);
    if (!reset)
      reg.reset_unknown = register_bits::mask(0, std::min(reg.width, tilehal::max_register_bits));
    if (const value* fields = find(object, "bit_fields", shape::array))
      for (const value& each : fields->children)
        read_field(each, reg, reset.has_value(), reg.fields.emplace_back());
    if (reg.fields.empty()) {
      const page::access_type& type = type_of(object, false);
      reg.access = type.access;
      reg.access_evidence = type.code == "mixed" ? evidence::unknown : type.known;
    }
  }

  void read_field(const value& object, member& reg, bool register_has_reset, field& result) {
    expect_keys(object, {"name", "description", "bits", "bit_range", "type", "reset"});
    read_item(object, result);
    read_bits(object, result);
    const page::access_type& type = type_of(object, true);
    result.access = type.access;
    result.access_evidence = type.known;
    result.minus_one = page::says_minus_one(result.summary);
    const std::optional<register_bits> reset = reset_in(object);
    if (!reset && find(object, "reset", shape::scalar) != nullptr)
      page::forget_reset(reg, result);
    else if (reset && (register_has_reset ? *reset != page::reset_of(reg, result)
                                          : !set_field_reset(reg, result, *reset)))
      out_.found.push_back(page::reset_conflict(reg, result));
  }

  /// The file gives the bits twice, as "7:4" and as [4, 7].
  static void read_bits(const value& object, field& result) {
    const value& given = need(object, "bits");
    const std::string_view bits = given.text;
    const std::size_t colon = bits.find(':');
    const auto top = static_cast<std::uint32_t>(number_in(given, bits.substr(0, colon), 16));
    const auto low = static_cast<std::uint32_t>(
        number_in(given, colon == bits.npos ? bits : bits.substr(colon + 1), 16));
    if (top < low)
      throw fault{given.line, fmt::format("bits are written highest first: {}:{}", low, top)};
    const value* range = find(object, "bit_range", shape::array);
    if (range != nullptr && (range->children.size() != 2 || number(range->children[0], 16) != low ||
                             number(range->children[1], 16) != top))
      throw fault{range->line,
                  fmt::format("\"bit_range\" is not [{}, {}], as \"bits\" says", low, top)};
    result.lsb = low;
    result.bits = top - low + 1;
  }

  reading& out_;
  std::string_view file_;
  std::set<std::string> noted_keys_;
};

}

reading read_json(std::string_view source, std::string_view file) {
  reading out;
  file = out.result.texts.keep(file);
  try {
    reader{out, file}.read(json::parse(source));
  } catch (const fault& error) {
    out.found.push_back({severity::error, "json", {file, error.line, 1}, text{error.what()}});
  }
  return out;
}

}
