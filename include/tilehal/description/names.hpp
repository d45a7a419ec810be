#pragma once

#include <tilehal/description/letter_case.hpp>
#include <tilehal/description/limits.hpp>
#include <tilehal/description/model.hpp>
#include <tilehal/description/ordering.hpp>

#include <cstdint>
#include <string_view>

// From the manual's names to C++ identifiers. Users' code depends on these rules, so they and the
// list of reserved words never change.
namespace tilehal::inline TILEHAL_ABI::description {

namespace detail {

/// C++'s keywords, and the lower-case macros of compilers and C libraries. Sorted.
// clang-format off
inline constexpr std::string_view reserved_words[] = {
    "alignas", "alignof", "and", "and_eq", "asm", "assert", "auto", "bitand", "bitor", "bool",
    "break", "case", "catch", "char", "char16_t", "char32_t", "char8_t", "class", "co_await",
    "co_return", "co_yield", "compl", "concept", "const", "const_cast", "consteval", "constexpr",
    "constinit", "continue", "contract_assert", "d_fileno", "decltype", "default", "delete", "do",
    "double", "dynamic_cast", "else", "enum", "errno", "explicit", "export", "extern", "false",
    "float", "for", "friend", "goto", "h_addr", "h_errno", "i386", "if", "inline", "int", "linux",
    "long", "math_errhandling", "mips", "mutable", "namespace", "new", "noexcept", "not", "not_eq",
    "nullptr", "operator", "or", "or_eq", "private", "protected", "public", "register",
    "reinterpret_cast", "requires", "return", "s6_addr", "sa_handler", "sa_sigaction",
    "sched_priority", "short", "si_addr", "si_band", "si_fd", "si_int", "si_pid", "si_ptr",
    "si_status", "si_uid", "si_value", "signed", "sizeof", "sparc", "st_atime", "st_ctime",
    "st_mtime", "static", "static_assert", "static_cast", "stderr", "stdin", "stdout", "struct",
    "sun", "switch", "template", "this", "thread_local", "throw", "true", "try", "typedef",
    "typeid", "typename", "typeof", "union", "unix", "unsigned", "using", "virtual", "void",
    "volatile", "wchar_t", "while", "xor", "xor_eq",
};
// clang-format on

constexpr bool is_reserved_word(std::string_view name) {
  // The last word is left out of the search, so that the result is always a word.
  return *first_not_below(reserved_words, std::size(reserved_words) - 1, name) == name;
}

/// FNV-1a of `name` in lower case. Sorting by it is cheaper than sorting by text, above all at
/// compile time.
constexpr std::uint64_t name_hash(std::string_view name) {
  std::uint64_t hash = 0xCBF2'9CE4'8422'2325;
  for (const char *at = name.data(), *end = at + name.size(); at != end; ++at)
    hash = (hash ^ static_cast<unsigned char>(to_lower(*at))) * 0x100'0000'01B3;
  return hash;
}

}

/// Whether the manual calls this field Reserved, with or without a number: it gets no C++ name.
constexpr bool is_reserved(const field& named) {
  return named.identifier.empty() && named.name.size() >= 8 &&
         equal_ignoring_case(named.name.substr(0, 8), "reserved") &&
         named.name.find_first_not_of("_0123456789", 8) == named.name.npos;
}

/// The identifier for `name`: in lower case, without square brackets, and with one `_` for each run
/// of other characters inside it. A leading digit gains a `v`, and a reserved word a trailing `_`.
constexpr text identifier(std::string_view name) {
  text result;
  char last = '\0';
  bool gap = false, only_underscore = false;
  for (const char given : name) {
    const char c = detail::to_lower(given);
    const bool digit = c >= '0' && c <= '9';
    if (!digit && c != '_' && (c < 'a' || c > 'z')) {
      gap = gap || (c != '[' && c != ']');
      continue;
    }
    if (only_underscore && c == '_') // names that begin with two belong to the compiler
      continue;
    if (last == '\0' && digit)
      result << 'v';
    else if (gap && last != '\0' && last != '_' && c != '_')
      result << '_';
    only_underscore = last == '\0' && c == '_';
    result << (last = c);
    gap = false;
  }
  if (last == '\0' || only_underscore)
    return text{"unnamed"};
  if (detail::is_reserved_word(result))
    result << '_';
  return result;
}

/// An array's name without its index: "DMA_BD%s_2D_Y" gives "DMA_BD_2D_Y", and "Lock_%s" "Lock".
constexpr text without_index(std::string_view name) {
  const std::size_t mark = name.find("%s");
  if (mark == name.npos)
    return text{name};
  std::string_view before = name.substr(0, mark), after = name.substr(mark + 2);
  if (before.ends_with('[') && after.starts_with(']')) {
    before.remove_suffix(1);
    after.remove_prefix(1);
  }
  if (before.ends_with('_') && (after.empty() || after.starts_with('_')))
    before.remove_suffix(1);
  else if (before.empty() && after.starts_with('_'))
    after.remove_prefix(1);
  return text{before, after};
}

/// The field that a register with no fields amounts to.
constexpr field whole_field(const member& reg) {
  field whole;
  whole.name = reg.name.substr(0, reg.name.find("%s"));
  whole.name = whole.name.empty() ? "VALUE" : whole.name;
  whole.where = reg.where;
  whole.bits = reg.width;
  whole.access = reg.access;
  whole.access_evidence = reg.access_evidence;
  whole.is_signed = reg.is_signed;
  return whole;
}

/// A C++ name in a module, cluster, register or enum.
struct scope_name {
  std::uint32_t index;    ///< of the item that it names
  std::uint32_t position; ///< of the element that it names, or `whole`
  text spelling;
  bool renamed = false; ///< it gained a number, because another name has its identifier

  static constexpr std::uint32_t whole = 0xFFFF'FFFF;
};

namespace detail {

template <std::derived_from<item> Item> constexpr bool has_cpp_name(const Item& named) {
  if constexpr (std::same_as<Item, field>)
    return !named.omitted && !is_reserved(named);
  else
    return !named.omitted;
}

/// The array of `named`, or null if it is not an array.
template <std::derived_from<item> Item> constexpr const array_shape* array_of(const Item& named) {
  if constexpr (requires { named.array; })
    return named.array.count != 0 ? &named.array : nullptr;
  else
    return nullptr;
}

/// Whether `named` is the array that a `fold` makes of other parts.
template <std::derived_from<item> Item> constexpr bool is_derived(const Item& named) {
  if constexpr (requires { named.is_derived; })
    return named.is_derived;
  else
    return false;
}

/// What an element's identifier is made from. "r[1][2]" becomes "r[1_2]", so that it gives `r1_2`.
constexpr text element_spelling(std::string_view name, const array_shape& array,
                                std::uint32_t position) {
  text whole = element_name(name, array, position);
  if (array.dimensions.empty())
    return whole;
  text result;
  std::string_view rest = whole;
  for (std::size_t gap = 0; (gap = rest.find("][")) != rest.npos; rest.remove_prefix(gap + 2))
    result << rest.substr(0, gap) << '_';
  return std::move(result << rest);
}

/// Where names repeat, the one with the lowest rank keeps its spelling. Each other gains the lowest
/// free suffix of "_2", "_3" and so on.
constexpr void make_unique(vector<scope_name>& names, vector<sort_key> keys) {
  sort(keys);
  const auto taken = [&](std::uint64_t hash) {
    const sort_key* found = first_not_below(keys.data(), keys.size(), sort_key{hash, 0, 0});
    return found != keys.data() + keys.size() && found->value == hash;
  };
  for (std::size_t i = 1, number = 1; i < keys.size(); ++i) {
    if (keys[i].value != keys[i - 1].value) {
      number = 1;
      continue;
    }
    scope_name& name = names[keys[i].entry];
    text numbered;
    do
      numbered = text{name.spelling, '_', ++number};
    while (taken(name_hash(numbered)));
    name.spelling = std::move(numbered);
    name.renamed = true;
  }
}

}

/// The unique identifiers of `items`, in their order, each array followed by its elements. If two
/// would get the same identifier, a plain item has first claim, then an element, then an array;
/// among equals, the earlier one does. Omitted items and Reserved fields get none. A fold's array
/// never takes a name from another part, and its elements are named only where the name is free.
template <std::derived_from<item> Item>
constexpr vector<scope_name> name_scope(const vector<Item>& items) {
  vector<scope_name> names;
  vector<detail::sort_key> keys;
  names.reserve(items.size());
  keys.reserve(items.size());
  const auto add = [&](std::uint32_t index, std::uint32_t position, std::string_view name,
                       std::uint32_t rank) {
    names.push_back({index, position, identifier(name)});
    keys.push_back(
        {detail::name_hash(names.back().spelling), rank, static_cast<std::uint32_t>(keys.size())});
  };
  for (std::uint32_t i = 0; i < items.size(); ++i) {
    const Item& each = items[i];
    if (!detail::has_cpp_name(each))
      continue;
    const array_shape* array = detail::array_of(each);
    if (detail::is_derived(each) && each.identifier.empty())
      add(i, scope_name::whole, without_index(each.name), 3);
    else if (!each.identifier.empty())
      add(i, scope_name::whole, each.identifier, detail::is_derived(each) ? 3 : 0);
    else if (array == nullptr)
      add(i, scope_name::whole, each.name, 0);
    else
      add(i, scope_name::whole, without_index(each.name), 2);
    if (array != nullptr && array->count <= limits::named_elements)
      for (std::uint32_t position = 0; position < array->count; ++position)
        add(i, position, detail::element_spelling(each.name, *array, position),
            detail::is_derived(each) ? 4 : 1);
  }
  detail::make_unique(names, std::move(keys));
  erase_if(names, [&](const scope_name& name) {
    return name.renamed && name.position != scope_name::whole &&
           detail::is_derived(items[name.index]);
  });
  return names;
}

/// What has a name in a device's namespace, for `name_scope`: its modules, and then its families.
constexpr vector<item> device_scope(const device& chip) {
  vector<item> all;
  all.reserve(chip.modules.size() + chip.families.size());
  for (const item& each : chip.modules)
    all.push_back(each);
  for (const item& each : chip.families)
    all.push_back(each);
  return all;
}

}
