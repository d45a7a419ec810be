#include "read/svd/part_reader.hpp"

#include "read/svd/dim_index.hpp"
#include "read/svd/number.hpp"

#include <tilehal/description/limits.hpp>

#include <algorithm>
#include <cctype>
#include <string>

namespace codegen::svd {
namespace {

/// A keyword's letters in lower case, which is all that tells keywords apart.
std::string letters_of(std::string_view word) {
  std::string letters;
  for (const char each : word)
    if (each != '-' && each != '_' && each != ' ')
      letters += static_cast<char>(std::tolower(static_cast<unsigned char>(each)));
  return letters;
}

/// The keyword that a vendor's shorthand for an access stands for.
std::string_view long_form(std::string_view letters) {
  if (letters == "read" || letters == "ro" || letters == "r")
    return "readonly";
  if (letters == "write" || letters == "wo" || letters == "w")
    return "writeonly";
  return letters == "rw" || letters == "writeread" ? "readwrite" : letters;
}

}

const property* part_reader::use(tag which) {
  const property* given = source.find(which);
  if (given != nullptr && given->ambiguous) {
    omitted = omitted || doubt_omits(which);
    locked = locked || doubt_locks(which);
  }
  return given;
}

void part_reader::doubt(std::string_view kind, const property& given, const text& fault) {
  log.doubt(kind, source, given, fault);
  omitted = omitted || doubt_omits(given.which);
  locked = locked || doubt_locks(given.which);
}

void part_reader::omit(std::string_view kind, const text& fault) {
  if (!source.orphan)
    log.warn(kind, source, text{fault, "; the part is left out"});
  omitted = true;
}

std::optional<tilehal::register_bits> part_reader::wide_number(tag which) {
  const property* given = use(which);
  if (given == nullptr)
    return std::nullopt;
  if (const auto parsed = parse_number(given->content); parsed && parsed->dont_care == 0)
    return parsed->value;
  doubt("bad-number", *given, text{"is no number"});
  return std::nullopt;
}

std::optional<std::uint64_t> part_reader::number(tag which, std::uint64_t maximum) {
  const auto value = wide_number(which);
  if (!value)
    return std::nullopt;
  if (*value == value->words[0] && value->words[0] <= maximum)
    return value->words[0];
  doubt("bad-number", *source.find(which), text{"is past ", maximum});
  return std::nullopt;
}

std::optional<std::uint64_t> part_reader::required_number(tag which, std::string_view spelling) {
  if (source.find(which) == nullptr)
    omit("element-missing", text{"has no <", spelling, '>'});
  return number(which);
}

bool part_reader::is_set(tag which) {
  return choice(which, {"false", "true", "0", "1"}).value_or(0) % 2 == 1;
}

std::optional<std::size_t> part_reader::choice(tag which,
                                               std::initializer_list<std::string_view> words) {
  const property* given = use(which);
  if (given == nullptr)
    return std::nullopt;
  const auto* match = std::ranges::find(words, given->content);
  if (match == words.end()) {
    const std::string letters = letters_of(given->content);
    match =
        std::ranges::find(words, which == tag::access ? long_form(letters) : letters, letters_of);
    if (match == words.end()) {
      doubt("unknown-word", *given, text{"is no word of SVD"});
      return std::nullopt;
    }
    log.warn("odd-spelling", source, *given, text{"is read as '", *match, '\''});
  }
  return static_cast<std::size_t>(match - words.begin());
}

defaults part_reader::refine(defaults outer) {
  // A doubt about a default costs the parts that inherit it, not the part that states it.
  const bool was_omitted = std::exchange(omitted, false);
  if (source.kind != part::field && source.find(tag::size) != nullptr) {
    outer.width = static_cast<std::uint32_t>(number(tag::size, UINT32_MAX).value_or(outer.width));
    outer.width_in_doubt = omitted;
  }
  omitted = was_omitted;
  if (const auto reset = wide_number(tag::reset_value))
    outer.reset = reset;
  if (const auto mask = wide_number(tag::reset_mask))
    outer.reset_mask = mask;
  refine_access(outer);
  return outer;
}

void part_reader::refine_access(defaults& result) {
  tilehal::access_kind& access = result.access;
  const bool was_locked = std::exchange(locked, false);
  const auto rights =
      choice(tag::access, {"read-write", "read-only", "write-only", "writeOnce", "read-writeOnce"});
  if (rights) {
    access.readable = *rights != 2 && *rights != 3;
    access.writable = *rights != 1;
    access.once = *rights >= 3;
    result.access_evidence = evidence::stated;
  }
  if (source.find(tag::access) != nullptr)
    result.access_in_doubt = std::exchange(locked, false);

  // Both lists follow the order of their enum. SVD's "modify" is the default: an ordinary store.
  if (const auto effect = choice(tag::modified_write_values,
                                 {"modify", "oneToClear", "oneToSet", "oneToToggle", "zeroToClear",
                                  "zeroToSet", "zeroToToggle", "clear", "set"}))
    access.on_write = static_cast<tilehal::write_effect>(*effect);
  else if (source.find(tag::modified_write_values) != nullptr)
    access.on_write =
        tilehal::write_effect::acts; // so that no neighbour's write takes it for plain
  if (const auto effect = choice(tag::read_action, {"clear", "set", "modify", "modifyExternal"}))
    access.on_read = static_cast<tilehal::read_effect>(*effect + 1);
  else if (source.find(tag::read_action) != nullptr)
    access.on_read = tilehal::read_effect::modifies;
  result.effects_in_doubt = result.effects_in_doubt || locked;
  locked = was_locked;
}

void part_reader::name(item& target, array_shape* array) {
  target.name = source.name();
  target.summary = source.content(tag::description);
  target.where = source.where;
  if (target.name.empty()) {
    target.name = "unnamed";
    log.warn("element-missing", source, text{"has no <name>; it is called unnamed"});
  }
  if (array == nullptr)
    return;
  if (source.find(tag::dim) != nullptr)
    read_array(target, *array);
  else if (target.name.find("%s") != std::string_view::npos)
    omit("element-missing", text{"has %s in its name, but no <dim>"});
}

void part_reader::read_array(item& target, array_shape& array) {
  const std::string_view dim = source.content(tag::dim);
  if (const auto huge = parse_number(dim);
      huge && huge->narrow().value_or(UINT64_MAX) > limits::array_elements)
    refuse_past_limit(source, limits::array_elements,
                      text{"elements in an array, with <dim> ", dim.substr(0, 60)});
  const auto count = number(tag::dim);
  if (count == 0)
    doubt("bad-dim", *source.find(tag::dim), text{"gives no elements"});
  const bool marked = target.name.find("%s") != std::string_view::npos;
  if (count.value_or(0) == 0 || (count == 1 && !marked))
    return;
  if (!marked) {
    target.name = texts.keep(text{target.name, "[%s]"});
    log.warn("bad-dim", source,
             text{"has a <dim>, but no %s in its name; it is read as ", target.name});
  }
  array.count = static_cast<std::uint32_t>(*count);
  array.stride = (count == 1 ? number(tag::dim_increment)
                             : required_number(tag::dim_increment, "dimIncrement"))
                     .value_or(0);
  if (const property* given = use(tag::dim_index); given && !read_dim_index(given->content, array))
    doubt("bad-dim", *given, text{"does not name ", *count, " elements"});
}

}
