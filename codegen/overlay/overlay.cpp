#include "overlay/overlay.hpp"

#include "overlay/rule.hpp"

#include <tilehal/description/regs/options.hpp>

#include <algorithm>
#include <span>

namespace codegen {
namespace {

using namespace overlay;

bool read_version(context& rule) {
  line_words& words = rule.words;
  // What `check` prints is an overlay as it is: its first line has the totals, and it may end
  // there.
  if (words.accept("ok:")) {
    rule.next_line();
    if (!rule.more())
      return false;
  }
  if (!words.accept("tilehal") || !words.accept("overlay"))
    words.error("an overlay begins with 'tilehal overlay 1'");
  const std::uint64_t version = words.number("the format's version");
  if (version == 0 || version > overlay_version)
    words.error("this is overlay version ", version, "; this tilehal reads up to ",
                overlay_version);
  const bool known = !words.failed();
  return rule.finish() && known;
}

/// `enum NAME`, with enumerators under it. It replaces an enum of the same name.
void apply_enum(context& rule) {
  enumeration added;
  read_name(rule.words, added);
  read_options(rule.words, added, "an enum", [] { return false; });
  if (!rule.finish([&] { added.enumerators.push_back(read_enumerator(rule.words)); }))
    return;
  enumeration& known = rule.edited.enum_called(added.name);
  known = std::move(added);
}

/// `place MODULE at ADDRESS`, with a new grid under it. Without one, the module keeps its grid.
void apply_place(context& rule) {
  line_words& words = rule.words;
  tilehal::placement place;
  rule.read_path();
  if (rule.path().size() != 1)
    words.error("only a module has a place; move a register with 'set PATH at OFFSET'");
  words.expect("at");
  read_address(words, place);
  unsigned columns = 0, rows = 0;
  const bool sound = rule.finish([&] {
    if (columns == 0 && words.accept("columns")) {
      place.columns = read_axis(words);
      ++columns;
    } else if (rows == 0 && words.accept("rows")) {
      place.rows = read_axis(words);
      ++rows;
    } else {
      words.error("found '", words.take("").raw, "', expected columns or rows, once each");
    }
  });
  if (sound && columns != rows)
    return rule.refuse("syntax", "a grid needs both 'columns' and 'rows'");
  if (!sound)
    return;
  place.tiled = columns != 0;
  for (const target& each : rule.targets()) {
    if (!each.is_module())
      continue;
    tilehal::placement& moved = each.in_module->place;
    moved = place.tiled ? place : moved;
    moved.address = place.address;
    moved.relative = place.relative;
  }
}

}

void apply_overlay(device& chip, std::string_view source, std::string_view file,
                   diagnostics& found) {
  const std::size_t earlier = found.size();
  context rule{chip, source, file, found};
  rule.next_line();
  const auto is_error = [](const diagnostic& each) { return each.level == severity::error; };
  if (std::ranges::any_of(std::span{found}.subspan(earlier), is_error) || !read_version(rule))
    return;
  constexpr std::pair<std::string_view, void (*)(context&)> rules[] = {
      {"set", apply_set},       {"unset", apply_unset},    {"add", apply_add},
      {"rename", apply_rename}, {"delete", apply_delete},  {"fold", apply_fold},
      {"place", apply_place},   {"enum", apply_enum},      {"join", apply_join},
      {"family", apply_family}, {"shorten", apply_shorten}};
  while (rule.more()) {
    const auto* known = std::begin(rules);
    while (known != std::end(rules) && !rule.words.accept(known->first))
      ++known;
    if (known != std::end(rules)) {
      rule.begin_rule(known->first);
      known->second(rule);
      rule.end_rule();
    } else {
      rule.words.error("found '", rule.words.take("").raw,
                       "', expected set, unset, add, rename, shorten, delete, fold, join, family, "
                       "place or enum");
      rule.finish();
    }
  }
  rule.refuse_broken_folds();
  rule.edited.settle(found);
}

}
