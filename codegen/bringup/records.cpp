#include "bringup/records.hpp"

#include "support/printable.hpp"
#include "support/regs_words.hpp"
#include "support/system.hpp"

#include <fmt/color.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace codegen::bringup {
namespace {

using tilehal::to_hex;

std::string painted(fmt::text_style style, const std::string& text) {
  static const bool colour = [] {
    const char *const refused = std::getenv("NO_COLOR"), *const terminal = std::getenv("TERM");
    return standard_output_is_terminal() && (refused == nullptr || *refused == '\0') &&
           (terminal == nullptr || std::string_view{terminal} != "dumb");
  }();
  return colour ? fmt::format("{}", fmt::styled(text, style)) : text;
}

/// A register with no fields is decoded as one unnamed field. That would only repeat the register's
/// value, so it is shown only if it has a meaning of its own or is negative.
bool worth_showing(const decoded_field& field) {
  return !field.name.empty() || field.text() != field.number() || field.number().starts_with('-');
}

}

std::string record::name() const {
  if (!site)
    return "(no register)";
  if (!general_name.empty())
    return general_name;
  return skipped.empty() ? word_name(*site, address) : site->name();
}

std::string bold(const std::string& text) { return painted(fmt::emphasis::bold, text); }

std::string highlighted(const std::string& text) {
  return painted(fmt::fg(fmt::terminal_color::yellow), text);
}

std::string as_block(const record& entry) {
  std::string text = (entry.general_name.empty() ? to_hex(entry.address) + "  " : "") +
                     bold(printable(entry.name()));
  if (!entry.skipped.empty())
    return text + " skipped: " + entry.skipped + '\n';
  text += " = " + to_hex(entry.value, entry.bits);
  text += entry.reset ? ", reset " + to_hex(*entry.reset, entry.bits) + '\n' : "\n";
  std::size_t width = 0;
  for (const decoded_field& each : entry.fields)
    width = std::max(width, each.name.size());
  for (const decoded_field& each : entry.fields) {
    if (!worth_showing(each))
      continue;
    const bool at_reset = (entry.site->node->reset & each.mask()) == bits_for(each, each.value);
    const std::string value = printable(each.text());
    text += fmt::format("  {:>7}  {:{}} = {}\n", regs::bits_word(each.lsb, each.spec->bits),
                        printable(each.name), width, at_reset ? value : highlighted(value));
  }
  return text;
}

std::string as_line(const record& entry) {
  std::string text = entry.action.empty() ? "" : fmt::format("{:6}", entry.action);
  text += to_hex(entry.address) + ' ' + to_hex(entry.value, entry.bits);
  if (entry.kept)
    text += " | (read & " + to_hex(*entry.kept, entry.bits) + ')';
  if (entry.toggled)
    text += " ^ " + to_hex(*entry.toggled, entry.bits);
  text += "  " + bold(printable(entry.name()));
  for (const decoded_field& each : entry.fields)
    if (worth_showing(each))
      text += printable(' ' + each.name + '=' + each.text());
  return text + '\n';
}

void record_printer::print(const std::string& result) {
  if (json_)
    array_.print(result);
  else
    write_standard_output(result);
}

void record_printer::close() const {
  if (json_)
    array_.close();
}

}
