#include "write/c/macros.hpp"

#include "write/literals.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace codegen::c {

std::string literal(std::uint64_t value, bool long_long) {
  return fmt::format("{:#x}{}", value, long_long || value > UINT32_MAX ? "ull" : "u");
}

void add_bits(macros& list, const std::string& suffix, const tilehal::register_bits& bits,
              const member& reg) {
  if (reg.width <= 64) {
    list.push_back({suffix, literal(bits.words[0], reg.width > 32)});
    return;
  }
  const unsigned word = word_bits(reg);
  for (unsigned i = 0; i * word < reg.width; ++i)
    list.push_back(
        {fmt::format("{}_W{}", suffix, i),
         literal((bits >> i * word).words[0] & tilehal::detail::low_bits(word), word > 32)});
}

std::string upper_case_word(std::string_view identifier) {
  std::string word;
  for (const char each : identifier)
    if (each != '_' || (!word.empty() && word.back() != '_'))
      word += static_cast<char>(std::toupper(static_cast<unsigned char>(each)));
  if (word.ends_with('_'))
    word.pop_back();
  return word;
}

std::string macro_file::define(const std::string& outer, std::string_view identifier,
                               const item& part, std::string_view comment, const macros& list) {
  const std::string wanted = outer + '_' + upper_case_word(identifier);
  std::string name = wanted;
  const auto is_taken = [&](const macro& each) { return defined_.contains(name + each.suffix); };
  while (std::ranges::any_of(list, is_taken))
    name = fmt::format("{}_{}", wanted, ++last_number_[wanted] + 1);
  if (name != wanted)
    found_.push_back({severity::note, "renamed", part.where,
                      tilehal::description::text{"another part has a macro that ", part.name,
                                                 " would have, so in C it is ", name}});
  append_comment(text, "", comment);
  for (const macro& each : list) {
    text += fmt::format("#define {}{}{} {}\n", name, each.suffix, each.parameters, each.value);
    defined_.insert(name + each.suffix);
  }
  return name;
}

}
