#include "read/svd/part_reader.hpp"

#include "read/svd/access.hpp"
#include "read/svd/dim_index.hpp"
#include "read/svd/number.hpp"
#include "support/overlay_path.hpp"

#include <tilehal/description/limits.hpp>

#include <algorithm>
#include <string>

namespace codegen::svd {
namespace {

/// Whether `spelling` would be a number without a suffix of C's, such as `UL`.
bool has_c_suffix(std::string_view spelling) {
  const std::size_t end = spelling.find_last_not_of("uUlL") + 1;
  return end != spelling.size() && parse_number(spelling.substr(0, end));
}

}

std::string part_reader::overlay_path() const {
  return (outer_ != nullptr ? outer_->overlay_path() + '.' : "") + overlay::path_step(model_name);
}

const property* part_reader::use(tag which) {
  const property* given = source.find(which);
  if (given != nullptr && given->state != certainty::certain) {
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
  doubt("bad-number", *given,
        text{"is no number",
             has_c_suffix(given->content) ? ", since SVD has no suffix such as UL" : ""});
  return std::nullopt;
}

std::optional<std::uint64_t> part_reader::number(tag which, std::uint64_t maximum) {
  if (source.find(which) == nullptr)
    return std::nullopt;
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
  if (source.find(which) == nullptr)
    return false;
  static constexpr keyword<bool> truths[] = {
      {"false", false}, {"true", true}, {"0", false}, {"1", true}};
  return choice(which, truths).value_or(false);
}

defaults part_reader::refine(defaults outer) {
  // A faulty default leaves out the parts that inherit it, and not the part that states it.
  const bool was_omitted = std::exchange(omitted, false);
  if (source.kind != part::field && source.find(tag::size) != nullptr) {
    outer.width = static_cast<std::uint32_t>(number(tag::size, UINT32_MAX).value_or(outer.width));
    outer.width_in_doubt = omitted;
  }
  omitted = was_omitted;
  // A reset value or mask that cannot be trusted must not give way to the inherited one.
  const auto trusted = [&](const property& given) {
    const auto stated =
        given.state == certainty::misspelt ? std::nullopt : wide_number(given.which);
    return given.state == certainty::certain ? stated : std::nullopt;
  };
  if (const property* reset = source.find(tag::reset_value))
    outer.reset = trusted(*reset);
  if (const property* mask = source.find(tag::reset_mask))
    outer.reset_mask = trusted(*mask).value_or(0);
  refine_access(*this, outer);
  return outer;
}

void part_reader::name(item& target, array_shape* array) {
  target.name = source.name();
  target.summary = source.content(tag::description);
  target.where = source.where;
  if (target.name.empty()) {
    target.name = "unnamed";
    log.warn("element-missing", source, text{"has no <name>; it is called unnamed"});
  }
  if (array != nullptr && source.find(tag::dim) != nullptr)
    read_array(target, *array);
  else if (array != nullptr && target.name.find("%s") != std::string_view::npos)
    omit("element-missing", text{"has %s in its name, but no <dim>"});
  else if (source.find(tag::dim_increment) != nullptr || source.find(tag::dim_index) != nullptr)
    log.note("bad-dim", source, text{"has no <dim>, so it is read as one part and not an array"});
  model_name = target.name;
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
