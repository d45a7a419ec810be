#include "write/svd/extension.hpp"

#include "support/regs_words.hpp"
#include "write/svd/xml_text.hpp"

#include <tilehal/description/names.hpp>
#include <tilehal/description/regs/access_words.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace codegen::svd_out {
namespace {

using tilehal::write_effect;

void add_if(options& words, bool holds, std::string word) {
  if (holds)
    words.push_back(std::move(word));
}

void add_access(options& words, tilehal::access_kind access) {
  if (!access.writable) // these options are all about writes
    return;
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
  return reg.fields.size() == 1 && detail::has_cpp_name(only) && only.is_signed && only.bits > 1;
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
  add_if(words, reg.high_first && !reg.big_endian, "high-first");
  add_if(words, reg.big_endian && !stated.big_endian, "big-endian");
  add_if(words, reg.word_addressed, "word-addressed");
  add_if(words, reg.locked, "locked");
  if (reg.fields.empty()) {
    add_if(words, reg.is_signed && !has_signed_type(reg), "signed");
    add_access(words, reg.access);
  }
  return words;
}

options options_beyond_svd(const field& part, const member& reg) {
  options words;
  add_access(words, part.access);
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

void extension::add(const std::string& path, const options& words) {
  if (!words.empty())
    rules_.push_back(fmt::format("set {} {}", path, fmt::join(words, " ")));
  for (const std::string& word : words)
    ++option_counts_[word.substr(0, word.find(' '))];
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
  if (rules_.empty())
    return;
  const pugi::xml_node ours = device.append_child("vendorExtensions").append_child("tilehal");
  for (const std::string& rule : rules_)
    svd_out::add(ours, "rule", rule);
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
