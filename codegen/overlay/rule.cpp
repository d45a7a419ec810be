#include "overlay/rule.hpp"

#include <fmt/core.h>

#include <unordered_set>

namespace codegen::overlay {

context::context(device& corrected, std::string_view source, std::string_view file,
                 diagnostics& found)
    : chip{corrected}, words{chip.texts.keep(source), chip.texts.keep(file), chip.texts, found},
      found_{found} {}

void context::read_path(const word& given) {
  where_ = words.here();
  where_.column = given.column;
  spelling_ = given.raw;
  path_ = read_steps(words, given);
}

bool context::end_line() {
  if (!words.at_end())
    words.error("unexpected '", words.take("").raw, "'");
  const bool sound = !words.failed();
  more_ = words.next_line();
  return sound;
}

bool context::finish(const std::function<void()>& read_line) {
  const std::uint32_t indent = words.indent();
  const bool head_sound = end_line();
  bool sound = head_sound;
  while (more_ && words.indent() > indent) {
    if (!head_sound) {
      more_ = words.next_line();
      continue;
    }
    if (read_line)
      read_line();
    else
      words.error("'", words.take("").raw,
                  "' is indented, but the line above takes no lines under it");
    sound = end_line() && sound;
  }
  return sound;
}

std::vector<target> context::targets() {
  std::vector<target> parts = select(chip, path_);
  if (parts.empty())
    refuse("overlay-no-match",
           fmt::format("{} matches nothing: {}", spelling_, explain_no_match(chip, path_)));
  else if (path_.size() > 1)
    note_sharing(parts);
  return parts;
}

void context::note_sharing(const std::vector<target>& parts) {
  std::unordered_set<const module*> named, changed;
  std::unordered_set<std::string_view> layouts;
  for (const target& each : select(chip, {path_.front()}))
    named.insert(each.in_module);
  for (const target& each : parts)
    if (changed.insert(each.in_module).second)
      layouts.insert(layout_of(chip, *each.in_module).name);
  std::string others;
  for (const module& each : chip.modules)
    if (layouts.contains(each.like.empty() ? each.name : each.like) && !named.contains(&each))
      others.append(others.empty() ? "" : ", ").append(each.name);
  if (!others.empty())
    found_.push_back({severity::note, "overlay-shared", where_,
                      text{"this rule also changes ", others, ", of the same layout"}});
}

void context::refuse(std::string_view kind, const std::string& message) {
  found_.push_back({severity::error, kind, where_, text{message}});
}

}
