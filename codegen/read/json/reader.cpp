#include "read/json/reader.hpp"

#include "read/json/tree.hpp"

#include <tilehal/description/page/types.hpp>

#include <fmt/core.h>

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

register_bits number_in(const value& given, std::string_view spelling, unsigned bits) {
  register_bits number;
  if (!page::read_cell_number(page::trimmed(spelling), number) || !fits(number, bits))
    throw fault{given.line, fmt::format("\"{}\" is not a number of up to {} bits", spelling, bits)};
  return number;
}

register_bits number(const value& given, unsigned bits) {
  return number_in(given, given.text, bits);
}

const page::access_type& type_of(const value& object) {
  const value& given = need(object, "type");
  const page::access_type* type = page::type_at(page::trimmed(given.text));
  if (type == nullptr)
    throw fault{given.line, fmt::format("\"{}\" is not a known type", given.text)};
  return *type;
}

class reader {
public:
  reader(reading& out, std::string_view file) : out_{out}, file_{file} {}

  void read(const value& root) {
    device& chip = out_.result;
    if (const value* version = find(root, "version", shape::scalar)) {
      chip.summary = keep(version->text);
      chip.name = chip.summary.substr(0, chip.summary.find('-'));
    }
    chip.where = {file_, root.line, 1};
    for (const value& each : need(root, "modules", shape::object).children) {
      if (each.key.empty())
        throw fault{each.line, "a module's name cannot be empty"};
      module& added = chip.modules.emplace_back();
      added.name = keep(each.key);
      added.where = {file_, each.line, 1};
      added.place.relative = true;
      if (const value* about = find(each, "base_address_info", shape::object))
        added.summary = summary_of(*about);
      for (const value& reg : need(each, "registers", shape::array).children)
        read_register(reg, added.members.emplace_back());
    }
  }

private:
  std::string_view keep(std::string_view given) { return out_.result.texts.keep(given); }

  std::string_view summary_of(const value& object) {
    const value* given = find(object, "description", shape::scalar);
    return given == nullptr ? "" : keep(given->text);
  }

  void read_item(const value& object, item& named) {
    const value& name = need(object, "name");
    named.name = keep(name.text);
    named.summary = summary_of(object);
    named.where = {file_, name.line, 1};
  }

  void read_register(const value& object, member& reg) {
    read_item(object, reg);
    reg.offset = number(need(object, "offset"), 64).words[0];
    page::set_width(reg, static_cast<std::uint32_t>(number(need(object, "width"), 16)));
    reg.reset = number(need(object, "reset"), tilehal::max_register_bits);
    if (const value* fields = find(object, "bit_fields", shape::array))
      for (const value& each : fields->children)
        read_field(each, reg, reg.fields.emplace_back());
    if (reg.fields.empty()) {
      const page::access_type& type = type_of(object);
      reg.access = type.access;
      reg.access_evidence = type.code == "mixed" ? evidence::unknown : type.known;
    }
  }

  void read_field(const value& object, const member& reg, field& result) {
    read_item(object, result);
    read_bits(object, result);
    const page::access_type& type = type_of(object);
    result.access = type.access;
    result.access_evidence = type.code == "mixed" ? evidence::unknown : type.known;
    result.minus_one = page::says_minus_one(result.summary);
    const value* reset = find(object, "reset", shape::scalar);
    if (reset != nullptr &&
        number(*reset, tilehal::max_register_bits) != page::reset_of(reg, result))
      out_.found.push_back(page::reset_conflict(result));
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
