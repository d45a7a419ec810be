#include "support/regs_words.hpp"

#include "support/overlay_path.hpp"
#include "support/printable.hpp"

#include <tilehal/backend/lookup/hex.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace codegen::regs {
namespace {

/// `text` for use within quotes, with the characters of `special` as `\xNN` too.
std::string escaped(std::string_view text, std::string_view special = "") {
  std::string result;
  while (!text.empty()) {
    const char each = text[0];
    const std::size_t length = special.find(each) != special.npos ? 0 : printable_length(text);
    if (each == '"' || each == '\\' || each == '\n')
      result.append({'\\', each == '\n' ? 'n' : each});
    else if (length == 0)
      result += fmt::format("\\x{:02x}", static_cast<unsigned char>(each));
    else
      result += text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

std::string index_list(const tilehal::description::array_shape& array) {
  if (!array.dimensions.empty()) {
    std::string list;
    for (const std::uint32_t size : array.dimensions)
      list += fmt::format("{}0..{}", list.empty() ? "" : "}][{", size - 1);
    return list;
  }
  if (array.labels.empty())
    return fmt::format("{}..{}", array.first, std::uint64_t{array.first} + array.count - 1);
  std::string list;
  for (const std::string_view label : array.labels)
    list += escaped(label, "{},.") + ',';
  list.pop_back();
  return list;
}

/// The characters that have a special meaning in a list of names, or in a path.
constexpr std::string_view path_marks = "{}.|";

/// An escaped name, with an array's indices in it.
std::string spelt(std::string_view name, const tilehal::description::array_shape& array,
                  std::string_view special) {
  if (array.count == 0)
    return escaped(name, special);
  const std::size_t mark = name.find("%s");
  return escaped(name.substr(0, mark), special) + '{' + index_list(array) + '}' +
         escaped(mark == name.npos ? "" : name.substr(mark + 2), special);
}

/// "A|B{}", escaped.
std::string listed(const std::vector<std::string_view>& names) {
  std::string list;
  for (const std::string_view name : names)
    list.append(list.empty() ? "" : "|").append(overlay::shown(escaped(name, path_marks)));
  return list;
}

/// Escaped text as one word, in quotes only if it needs them.
std::string as_word(const std::string& word) {
  bool bare = !word.empty();
  for (const char each : word)
    bare = bare && each != ' ' && each != '#' && each != '\\' && (each & 0x80) == 0;
  return bare ? word : '"' + word + '"';
}

}

std::string quoted(std::string_view text) { return '"' + escaped(text) + '"'; }

std::string name_word(std::string_view name, const tilehal::description::array_shape& array) {
  return as_word(spelt(name, array, "{"));
}

std::string list_word(const std::vector<std::string_view>& names) { return as_word(listed(names)); }

std::string fold_words(const tilehal::description::fold& asked) {
  using kind = tilehal::description::fold::kind;
  const std::string_view name = asked.name;
  switch (asked.makes) {
    case kind::plain: return as_word(spelt(name, asked.array, path_marks));
    case kind::clusters:
      return as_word(spelt(asked.pattern, asked.array, path_marks)) + " into " +
             name_word(name.substr(0, name.size() - 2));
    case kind::run: break;
  }
  return fmt::format("{} into {}{}",
                     as_word(listed(asked.registers) + '.' + escaped(asked.pattern, path_marks)),
                     as_word(escaped(asked.register_name, path_marks) + '.' +
                             spelt(name, asked.array, path_marks)),
                     asked.bits == 0 ? "" : fmt::format(" bits {}", asked.bits));
}

std::string hex_word(const tilehal::register_bits& number) {
  std::string digits = tilehal::to_hex(number).substr(2);
  for (char& each : digits)
    each = static_cast<char>(std::toupper(each));
  if (digits.size() > 5)
    for (std::size_t at = digits.size(); at > 4;)
      digits.insert(at -= 4, 1, '_');
  return "0x" + digits;
}

std::string pattern_digits(std::uint64_t value, std::uint64_t dont_care, unsigned bits) {
  std::string digits;
  for (unsigned bit = std::max(bits, tilehal::detail::bits_needed(value | dont_care)); bit-- != 0;)
    digits += (dont_care >> bit & 1) != 0 ? 'x' : (value >> bit & 1) != 0 ? '1' : '0';
  return digits;
}

std::string value_word(const tilehal::description::enumerator& named) {
  if (named.dont_care == 0)
    return named.value < 1024 ? fmt::format("{}", named.value) : hex_word(named.value);
  return "0b" + pattern_digits(named.value, named.dont_care);
}

std::string bits_word(std::uint64_t lsb, std::uint32_t bits) {
  return bits == 1 ? fmt::format("{}", lsb) : fmt::format("{}:{}", lsb + bits - 1, lsb);
}

std::vector<std::pair<const char*, std::uint64_t>> alias_words(tilehal::alias_offsets aliases) {
  std::vector<std::pair<const char*, std::uint64_t>> all{
      {"set", aliases.set}, {"clear", aliases.clear}, {"toggle", aliases.toggle}};
  std::erase_if(all, [](const auto& each) { return each.second == 0; });
  return all;
}

std::string set_word(const tilehal::axis& along) {
  std::string word;
  for (std::int64_t first = along.first; first <= along.last; ++first) {
    if (!along.contains(first))
      continue;
    std::int64_t last = along.gaps == 0 ? along.last : first;
    while (along.contains(last + 1))
      ++last;
    word += fmt::format("{}{}", word.empty() ? "" : ",", first);
    if (last != first)
      word += fmt::format("..{}", last);
    first = last;
  }
  return word;
}

}
