#include "write/svd/extension.hpp"

#include "support/regs_words.hpp"
#include "write/regs_lines.hpp"
#include "write/svd/xml_text.hpp"

#include <tilehal/description/names.hpp>
#include <tilehal/description/regs/access_words.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace codegen::svd_out {
namespace {

using tilehal::write_effect;

void add_if(options& words, bool holds, std::string word) {
  if (holds)
    words.push_back(std::move(word));
}

std::string overlay_path(std::string path) {
  for (std::size_t mark = 0; (mark = path.find("%s", mark)) != path.npos;)
    path.replace(mark, 2, "{}");
  return path;
}

void add_access(options& words, tilehal::access_kind access, evidence basis) {
  add_if(words, access.on_read == tilehal::read_effect::suspect, "rsuspect");
  add_if(words, basis == evidence::inferred, "inferred");
  if (!access.writable) // the other options are all about writes
    return;
  add_if(words, access.on_write == write_effect::suspect, "suspect");
  add_if(words, access.on_write == write_effect::acts, "wacts");
  add_if(words, access.on_write == write_effect::unknown, "wunknown");
  add_if(words, access.single_pulse, "singlepulse");
}

}

bool has_signed_type(const member& reg) {
  if (reg.width > 64 || reg.width == 1)
    return false;
  if (reg.fields.empty())
    return reg.is_signed;
  const field& only = reg.fields.front();
  return reg.fields.size() == 1 && detail::has_cpp_name(only) && only.is_signed && only.bits > 1 &&
         !only.msb0;
}

options options_beyond_svd(const member& reg, const device_defaults& stated) {
  options words;
  member as_read_back;
  as_read_back.width = reg.width;
  as_read_back.access_width = reg.width > 64 ? stated.bus_width : 0;
  add_if(words, word_bits(reg) != word_bits(as_read_back),
         fmt::format("access-width {}", word_bits(reg)));
  add_if(words, reg.window != 0, fmt::format("window {:#x}", reg.window));
  add_if(words, reg.counter, "counter");
  add_if(words, reg.shadowed, "shadowed");
  add_if(words, reg.high_first && !reg.big_endian, "high-first");
  add_if(words, reg.big_endian && !stated.big_endian, "big-endian");
  add_if(words, reg.word_addressed, "word-addressed");
  add_if(words, reg.locked, "locked");
  if (reg.fields.empty()) {
    add_if(words, reg.is_signed && !has_signed_type(reg), "signed");
    add_access(words, reg.access, reg.access_evidence);
  }
  return words;
}

options options_beyond_svd(const field& part, const member& reg) {
  options words;
  add_access(words, part.access, part.access_evidence);
  add_if(words, part.msb0, "msb0");
  if (part.msb0 && part.limit == tilehal::write_limit::range)
    words.push_back(fmt::format("range {}..{}", part.minimum, part.maximum));
  if (part.run_length != 0)
    words.push_back(fmt::format("run-length {}", part.run_length));
  if (!part.shared_enum.empty())
    words.push_back("enum " + regs::name_word(part.shared_enum));
  add_if(words, part.alternate, "alternate");
  if (part.limit == tilehal::write_limit::always)
    words.push_back(fmt::format("always {:#x}", part.minimum));
  if (detail::has_cpp_name(part)) {
    add_if(words, part.minus_one, "minus-one");
    add_if(words, part.is_signed && !has_signed_type(reg), "signed");
    add_if(words, part.locked, "locked");
  }
  return words;
}

options options_beyond_svd(const module& owner) {
  std::string word = "aliases";
  for (const auto& [name, offset] : regs::alias_words(owner.aliases))
    word += fmt::format(" {} {:#x}", name, offset);
  return owner.aliases.furthest() != 0 ? options{word} : options{};
}

pugi::xml_node extension::append(const char* tag, const std::string& content) {
  pugi::xml_node node = records_.append_child(tag);
  node.text().set(description_text(content).c_str());
  return node;
}

void extension::append_rule(const std::string& rule, const std::vector<enumerator>& values) {
  append("rule", rule);
  for (const enumerator& each : values)
    append("value", regs::enumerator_line(each));
}

void extension::add(const std::string& path, const options& words) {
  if (path.empty() || words.empty())
    return;
  append_rule(fmt::format("set {} {}", overlay_path(path), fmt::join(words, " ")));
  for (const std::string& word : words)
    if (!word.starts_with("enum ")) // other tools get the values too
      ++option_counts_[word.substr(0, word.find(' '))];
}

void extension::add_enum(const enumeration& shared) {
  append_rule("enum " + regs::name_word(shared.name) + regs::line_end(shared), shared.enumerators);
}

void extension::add_values(const std::string& path, const std::vector<enumerator>& values) {
  if (!path.empty())
    append_rule("set " + overlay_path(path), values);
}

void extension::add_shared_values(const std::string& path) { append("sharedValues", path); }

void extension::add_shared_registers(const std::string& name) { append("sharedRegisters", name); }

void extension::add_relative_base(const std::string& name, std::uint64_t offset) {
  append_rule(fmt::format("place {} at base+{:#x}", name, offset));
}

void extension::add_original(const std::string& path, const chosen_name& name, const item& part,
                             const array_shape& array, std::uint32_t written) {
  const bool same_array = array.count == 0 || (name.is_array && array.dimensions.empty());
  if (path.empty() || (!name.changed && same_array && part.identifier.empty()))
    return;
  pugi::xml_node node = append("original", regs::name_word(part.name, array) +
                                               regs::line_end({.identifier = part.identifier}));
  node.append_attribute("path") = path.c_str();
  if (array.count != 0)
    node.append_attribute("stride") = to_hex(array.stride).c_str();
  if (written > 1)
    node.append_attribute("parts") = written;
}

void extension::note(std::string_view what, const item& part) {
  ++notes_.try_emplace(std::string{what}, tally{part.where}).first->second.count;
}

void extension::note_if_renamed(const chosen_name& name, const item& part) {
  if (name.changed)
    note("a name in SVD is a C identifier and is unique, so this one is changed", part);
}

void extension::note_defective(const item& part) { note("a defective part is left out", part); }

void extension::finish(pugi::xml_node device, diagnostics& found) const {
  for (const auto& [what, parts] : notes_)
    found.push_back(
        {severity::note, "svd-changes", parts.first,
         text{what, parts.count == 1 ? text{} : text{", as are ", parts.count - 1, " more"}}});
  pugi::xml_node ours = device.append_child("vendorExtensions").append_child("tilehal");
  ours.append_attribute("guessed") = true;
  for (const pugi::xml_node each : records_.children())
    ours.append_copy(each);
  if (option_counts_.empty())
    return;
  text list;
  for (const auto& [option, count] : option_counts_)
    list << (list.view().empty() ? "" : ", ") << option << " (" << count << ')';
  found.push_back({severity::note,
                   "svd-lacks",
                   {},
                   text{"SVD cannot express ", list,
                        "; these go in <vendorExtensions>, where only tilehal reads them"}});
}

}
