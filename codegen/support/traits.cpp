#include "support/traits.hpp"

#include "support/overlay_path.hpp"

#include <tilehal/description/regs/access_words.hpp>

#include <fmt/format.h>

namespace codegen {
namespace {

using namespace tilehal::description;

void add_if(std::string& words, bool holds, std::string_view word) {
  if (holds)
    words.append(words.empty() ? "" : " ").append(word);
}

}

std::string access_traits(const field& part) {
  std::string words{access_words(part.access).view()};
  add_if(words, part.access.single_pulse, "singlepulse");
  add_if(words, part.locked, "locked");
  return words;
}

std::string value_traits(const field& part) {
  using enum tilehal::write_limit;
  std::string words;
  add_if(words, part.minus_one, "minus-one");
  add_if(words, part.is_signed, "signed");
  add_if(words, part.msb0, "msb0");
  if (part.limit == range)
    add_if(words, true, fmt::format("range {}..{}", part.minimum, part.maximum));
  if (part.limit == always)
    add_if(words, true, fmt::format("always {:#x}", part.minimum));
  add_if(words, part.limit == enumerated, "enumerated");
  add_if(words, part.limit == as_read, "as-read");
  return words;
}

std::string bus_traits(const member& reg) {
  std::string words;
  add_if(words, reg.counter, "counter");
  add_if(words, reg.shadowed, "shadowed");
  add_if(words, reg.high_first && !reg.big_endian, "high-first");
  add_if(words, reg.big_endian, "big-endian");
  add_if(words, reg.word_addressed, "word-addressed");
  return words;
}

std::string twin_traits(const member& reg) {
  if (reg.acts_as == tilehal::alias_kind::none)
    return {};
  return fmt::format("{} {}", acts_words[static_cast<std::size_t>(reg.acts_as)],
                     overlay::shown(reg.acts_on));
}

std::string usage_note(tilehal::enum_usage usage) {
  using enum tilehal::enum_usage;
  return usage == read ? " (when read)" : usage == write ? " (when written)" : "";
}

}
