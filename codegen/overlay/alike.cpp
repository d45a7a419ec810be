#include "overlay/alike.hpp"

#include <tilehal/description/merge.hpp>
#include <tilehal/description/sharing/guesses.hpp>

#include <algorithm>

namespace codegen::overlay {
namespace {

bool is_guessed_twin(const member& reg) {
  return reg.acts_as != tilehal::alias_kind::none &&
         (detail::has_guessed_write(reg) ||
          std::ranges::any_of(reg.fields, detail::has_guessed_write<field>));
}

void share_doubts(field& kept, const field& other) { detail::share_guesses(kept, other); }
void share_doubts(member& kept, const member& other);

template <class Part> void share_doubts(std::vector<Part>& kept, const std::vector<Part>& others) {
  auto other = others.begin();
  for (Part& each : kept)
    if (other != others.end() && !edited_device::is_removed(each))
      share_doubts(each, *other++);
}

void share_doubts(member& kept, const member& other) {
  if (is_guessed_twin(kept) && (kept.acts_as != other.acts_as || kept.acts_on != other.acts_on)) {
    kept.acts_as = tilehal::alias_kind::none;
    kept.acts_on = {};
  }
  detail::share_guesses(kept, other);
  share_doubts(kept.fields, other.fields);
  share_doubts(kept.members, other.members);
}

void move_to(member& each, const member& other) { each.offset = other.offset; }
void move_to(field& each, const field& other) { each.lsb = other.lsb; }

/// Gives the first of `elements` the doubts of all, and then says whether they are alike.
template <class Part> bool are_alike(std::vector<Part>& elements) {
  Part& model = elements.front();
  for (const Part& each : elements)
    share_doubts(model, each);
  return std::ranges::all_of(elements, [&](Part each) {
    each.name = model.name;
    move_to(each, model);
    share_doubts(each, model);
    return same_facts(std::move(each), model);
  });
}

/// "OUT%s" if OUTSET0 serves OUT0, OUTSET1 serves OUT1, and so on. Otherwise it is empty.
text served_array(const std::vector<member>& twins, const array_shape& shape) {
  const std::string_view name = twins.front().acts_on;
  const text label = element_name("%s", shape, 0);
  for (std::size_t at = name.find(label); at != name.npos; at = name.find(label, at + 1)) {
    text array{name.substr(0, at), "%s", name.substr(at + label.view().size())};
    std::uint32_t i = 0;
    if (std::ranges::all_of(twins, [&](const member& each) {
          return each.acts_on == element_name(array, shape, i++).view();
        }))
      return array;
  }
  return {};
}

}

bool merge_if_alike(field& first, std::vector<field> elements, const fold& /*asked*/,
                    text_pool& /*texts*/) {
  if (!are_alike(elements))
    return false;
  share_doubts(first, elements.front());
  return true;
}

bool merge_if_alike(member& first, std::vector<member> elements, const fold& asked,
                    text_pool& texts) {
  if (const text served = served_array(elements, asked.array); !served.view().empty())
    for (const std::string_view kept = texts.keep(served); member & each : elements)
      each.acts_on = kept;
  if (!are_alike(elements))
    return false;
  first.acts_on = elements.front().acts_on;
  share_doubts(first, elements.front());
  first.acts_as = elements.front().acts_as;
  return true;
}

}
