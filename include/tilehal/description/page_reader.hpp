#pragma once

#include <tilehal/description/limits.hpp>
#include <tilehal/description/model.hpp>
#include <tilehal/description/page/fields.hpp>
#include <tilehal/description/page/grid.hpp>

#include <cstdint>
#include <string_view>

namespace tilehal::inline TILEHAL_ABI::description {

namespace detail::page {

/// Reads the parts of a page in their order: title, addresses, properties and fields.
class reader {
public:
  constexpr explicit reader(cursor page) : page_{page} {}

  constexpr bool read() {
    return read_title() && read_offset() && read_addresses() && read_properties() &&
           read_summary() && field_table{page_, reg_, type_}.read() && place_register();
  }

private:
  /// Takes the module's name from a heading such as "DMA_BD4_2D_Y (aie_memory_module) Register".
  constexpr bool read_heading() {
    const std::string_view rest = after(page_.line, "(");
    const std::size_t size = rest.find(')');
    std::string_view tail = size == rest.npos ? rest : rest.substr(size);
    if (size == 0 || !take(tail, ")") || !take(tail, "Register"))
      return false;
    module_ = trimmed(rest.substr(0, size));
    return true;
  }

  constexpr bool read_title() {
    device& chip = page_.out.result;
    for (bool id_follows = false; page_.advance();) {
      std::string_view rest = page_.line;
      if (rest.starts_with("Register Name"))
        return true;
      if (take(rest, "Document ID") || id_follows) {
        chip.name = rest;
        chip.where = page_.here();
        id_follows = rest.empty();
      } else if (!read_heading() && rest.ends_with("Register Reference")) {
        chip.summary = rest;
      }
    }
    return page_.fail("page-layout", text{"no line starts with \"Register Name\": this is not a "
                                          "register's page, or it is cut short"});
  }

  /// Reads the value after `label`, on this line or the next. The cursor stays on the value's line.
  constexpr bool read_value(std::string_view label, std::string_view& value) {
    value = page_.line;
    if (value.empty() || page_.stops_within_line())
      return page_.cut_short(text{"it ends before its ", label, " line does"});
    if (!take(value, label))
      return page_.fail("page-layout", text{"expected ", label, ", not \"", value, '"'});
    take(value, ":");
    if (value.empty() && page_.advance())
      value = page_.line;
    return !value.empty() || page_.cut_short(text{"its ", label, " has no value"});
  }

  constexpr bool read_number_of(std::string_view label, unsigned bits, register_bits& number) {
    std::string_view value;
    if (!read_value(label, value))
      return false;
    return (read_cell_number(value, number) && fits(number, bits)) ||
           page_.fail("page-number",
                      text{label, " \"", value, "\" is not a number of up to ", bits, " bits"});
  }

  constexpr bool read_offset() {
    reg_.where = page_.here();
    page_.encoding_level = severity::warning; // the text above this line is not kept
    if (!read_value("Register Name", reg_.name))
      return false;
    page_.advance();
    register_bits offset;
    if (!read_number_of(page_.line.starts_with("Offset") ? "Offset Address" : "Relative Address",
                        64, offset))
      return false;
    reg_.offset = offset.words[0];
    return true;
  }

  constexpr bool read_addresses() {
    for (bool within = false; page_.advance();) {
      std::string_view rest = page_.line;
      if (take(rest, "Absolute Addresses") || take(rest, "Absolute Address")) {
        within = true;
        take(rest, ":");
      } else if (!within || rest.starts_with("Width")) {
        if (within && list_.empty())
          page_.out.found.push_back(
              {severity::note, "page-address", page_.here(),
               text{"no address such as \"0x1000 (module_0_1)\" follows Absolute Address, so the "
                    "module's base is given at run time"}});
        return true;
      }
      if (!read_address_line(page_, rest, list_))
        return false;
      read_plain_entries(page_, list_);
    }
    return true;
  }

  constexpr bool read_properties() {
    register_bits width;
    if (!read_number_of("Width", 32, width))
      return false;
    if (width.words[0] == 0 || width.words[0] > max_register_bits)
      return page_.fail("limit", text{"a register has 1 to ", max_register_bits, " bits"});
    set_width(reg_, static_cast<std::uint32_t>(width));
    page_.advance();
    std::string_view type;
    if (!read_value("Type", type))
      return false;
    type_ = type_named(leading_code(type));
    page_.advance();
    return read_number_of("Reset Value", max_register_bits, reg_.reset);
  }

  /// Reads the description, up to the header row of the fields.
  constexpr bool read_summary() {
    text summary;
    for (bool first = true; page_.advance(); first = false) {
      if (first && take(page_.line, "Description"))
        take(page_.line, ":");
      else if (page_.line.starts_with("Field Name"))
        break;
      if (after(page_.line, "Bit-Field Summary").data() != nullptr)
        read_heading();
      else if (!page_.line.empty())
        summary << (summary.view().empty() ? "" : " ") << page_.line;
    }
    reg_.summary = page_.out.result.texts.keep(std::move(summary));
    std::string_view rest = page_.line;
    if (rest.empty() || page_.at == page_.end)
      return page_.cut_short("it ends before the table of fields");
    const bool has_columns = take(rest, "Field Name") && take(rest, "Bits") && take(rest, "Type") &&
                             take(rest, "Reset Value") && take(rest, "Description");
    if (row_cells slipped; !has_columns || match_row(rest, slipped) != row_match::none)
      return page_.fail("page-layout", text{"expected the columns Field Name, Bits, Type, Reset "
                                            "Value and Description, on a line of their own"});
    if (!rest.empty())
      page_.out.found.push_back(
          {severity::note, "page-layout", page_.here(),
           text{'"', rest, "\" follows the last column's heading, and is ignored"}});
    return true;
  }

  constexpr module& add_module(std::string_view name, std::uint32_t line) {
    description::module& added = page_.out.result.modules.emplace_back();
    added.name = name;
    added.where = {page_.file, line, 1};
    return added;
  }

  /// Addresses that name no tiles are instances of one layout, such as UART0 and UART1.
  constexpr bool add_instances() {
    for (const listed_address& entry : list_) {
      const location where{page_.file, entry.line, 1};
      if (entry.label == nullptr && list_.size() > 1)
        return page_.fail_at(where, "page-address", text{"one of several addresses has no name"});
      if (entry.address < reg_.offset)
        return page_.fail_at(where, "page-address", text{"the address is below the offset"});
      description::module& added = add_module(
          entry.label != nullptr ? between(entry.label, entry.label_end) : module_, entry.line);
      added.place.address = entry.address - reg_.offset;
      if (&entry != list_.data())
        added.like = page_.out.result.modules.front().name;
    }
    return true;
  }

  constexpr bool place_register() {
    if (list_.empty()) {
      add_module(module_, reg_.where.line).place.relative = true;
    } else if (const listed_address& first = list_.front(); first.stem_end != nullptr) {
      description::module& added =
          add_module(module_.empty() ? between(first.label, first.stem_end) : module_, first.line);
      if (!grid_reader{page_, list_}.read(reg_.offset, added.place))
        return false;
    } else if (!add_instances()) {
      return false;
    }
    description::module& owner = page_.out.result.modules.front();
    if (owner.name.empty())
      return page_.fail_at(
          reg_.where, "page-layout",
          text{"no heading such as \"", reg_.name, " (module) Register\" names the module"});
    owner.members.push_back(std::move(reg_));
    return true;
  }

  cursor page_;
  std::string_view module_;
  member reg_;
  const access_type* type_ = nullptr; ///< the register's own, if it is a known one
  vector<listed_address> list_;
};

}

/// Reads one register's page of an AMD register reference, saved as text, into a device with that
/// register's module. It stops at the first error, and does not run the checks. `file` names the
/// page in diagnostics. At compile time, the result points into both arguments.
constexpr reading read_page(std::string_view source, std::string_view file) {
  reading out;
  file = out.result.texts.keep_source(file);
  if (source.size() > limits::file_bytes) {
    out.found.push_back({severity::error,
                         "limit",
                         {file, 1, 1},
                         text{"a page has at most ", limits::file_bytes >> 20, " MiB"}});
  } else if (source.starts_with("\xFF\xFE") || source.starts_with("\xFE\xFF")) {
    out.found.push_back({severity::error,
                         "encoding",
                         {file, 1, 1},
                         text{"the page is in UTF-16; save it as UTF-8"}});
  } else {
    source = out.result.texts.keep_source(source);
    detail::page::reader{{source.data(), source.data() + source.size(), file, out}}.read();
  }
  return out;
}

}
