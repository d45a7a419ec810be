#include "overlay/rule.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

namespace codegen::overlay {

context::context(device& corrected, std::string_view source, std::string_view file,
                 diagnostics& found)
    : edited{corrected}, chip{corrected},
      words{chip.texts.keep(source), chip.texts.keep(file), chip.texts, found}, found_{found} {}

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
  const indentation indent = words.indent();
  const bool head_sound = end_line();
  bool sound = head_sound;
  while (more_ && words.is_under(indent)) {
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

std::vector<target> context::targets(bool capture) {
  std::vector<target> parts = select(edited, path_, capture);
  if (parts.empty()) {
    // Each explanation takes a pass over the device, so only the first 100 errors get one.
    const bool explain = ++unmatched_ <= 100;
    refuse("overlay-no-match", fmt::format("{} matches nothing{}", spelling_,
                                           explain ? ": " + explain_no_match(edited, path_) : ""));
    return parts;
  }
  note_idle_alternatives();
  if (path_.size() > 1)
    note_sharing(parts);
  named_ = parts;
  return parts;
}

void context::end_rule() {
  for (const target& each : std::exchange(named_, {}))
    if (each.in_member != nullptr) {
      edited.note_new_names(*each.in_member);
      edited.twins.note(each.siblings(edited), *each.in_member);
    }
}

void context::note_lost_name(const target& part) {
  if (!part.is_member() && !part.is_field())
    return;
  const target holder = part.holder();
  if (const std::vector<fold>& folds = holder.folds(edited); !folds.empty())
    losses_[{&folds, part.named().name}] = {keyword_, where_};
}

template <class Part>
void context::refuse_broken_folds(const std::vector<Part>& parts, const std::vector<fold>& folds) {
  std::unordered_set<std::string_view> names;
  for (const Part& each : parts) {
    names.insert(each.name);
    if constexpr (std::same_as<Part, member>)
      if (!edited_device::is_removed(each)) {
        refuse_broken_folds(each.members, each.folds);
        refuse_broken_folds(each.fields, each.folds);
      }
  }
  for (const fold& each : parts.empty() ? std::span<const fold>{} : folds) {
    std::vector<std::string> needed{each.registers.begin(), each.registers.end()};
    for (std::uint32_t i = 0; each.makes == fold::kind::plain && i < each.array.count; ++i)
      needed.emplace_back(element_name(each.name, each.array, i).view());
    const auto lost = std::ranges::find_if(needed, [&](const std::string& name) {
      return !each.omitted && !names.contains(name) && losses_.contains({&folds, name});
    });
    if (lost == needed.end())
      continue;
    const loss& cause = losses_.at({&folds, *lost});
    found_.push_back({severity::error, "overlay-misfit", cause.where,
                      text{"this '", cause.keyword, "' takes away the name ", shown(*lost),
                           ", which the fold at ", each.where.file, ':', each.where.line,
                           " needs; put the fold after it, with the names that are left"}});
  }
}

void context::refuse_broken_folds() {
  for (const module& each : chip.modules)
    if (!losses_.empty() && !edited_device::is_removed(each))
      refuse_broken_folds(each.members, each.folds);
}

void context::note_idle_alternatives() {
  std::vector<step> narrowed = path_;
  for (std::size_t level = 0; level < path_.size(); ++level) {
    for (std::size_t i = 0; path_[level].size() > 1 && i < path_[level].size(); ++i) {
      narrowed[level] = {path_[level][i]};
      if (select(edited, narrowed).empty())
        words.note("overlay-idle", where_, "the alternative ", shown(path_[level][i].pattern),
                   " matches nothing: ",
                   ++unmatched_ <= 100 ? explain_no_match(edited, narrowed) : "the others do");
    }
    narrowed[level] = path_[level];
  }
}

void context::note_sharing(const std::vector<target>& parts) {
  constexpr std::size_t most_listed = 8;
  if (is_any_depth(path_.front())) // it names every module
    return;
  std::unordered_set<const module*> named, owners;
  std::size_t count = 0;
  for (const target& each : parts)
    if (owners.insert(&edited.owner_of(*each.in_module)).second)
      count += edited.living_sharers(*each.in_module);
  if (count == owners.size())
    return;
  for (const target& each : select(edited, {path_.front()}))
    if (owners.contains(&edited.owner_of(*each.in_module)) && named.insert(each.in_module).second)
      --count;
  std::string others;
  std::size_t listed = 0;
  for (const target& part : parts)
    if (owners.erase(&edited.owner_of(*part.in_module)) != 0)
      for (const module* each : edited.sharers_of(*part.in_module)) {
        if (listed == std::min(count, most_listed))
          break;
        if (!named.contains(each) && !edited_device::is_removed(*each))
          others.append(listed++ == 0 ? "" : ", ").append(each->name);
      }
  if (count != 0)
    words.note("overlay-shared", where_, "this rule also changes ", others,
               count > listed ? fmt::format(" and {} more", count - listed) : "",
               ", of the same layout");
}

std::optional<std::string> context::fill_stars(std::string_view name, const target& part) {
  if (static_cast<std::size_t>(std::ranges::count(name, '*')) > part.captures.size()) {
    refuse("overlay-misfit", "the new name has more * than the old one");
    return std::nullopt;
  }
  std::string filled;
  std::size_t used = 0;
  for (const char& letter : name)
    filled += letter == '*' ? part.captures[used++] : std::string_view{&letter, 1};
  return part.own_name(filled);
}

void context::warn_of_unused_identifier(std::string_view identifier,
                                        const std::vector<target>& parts) {
  if (!identifier.empty() && !std::ranges::all_of(parts, &target::takes_identifier))
    found_.push_back({severity::warning, "overlay-misfit", where_,
                      text{"'as' is not applied, since every element of the fold would get the "
                           "same identifier; use 'rename', which keeps each element's own label"}});
}

void context::refuse(std::string_view kind, const std::string& message) {
  found_.push_back({severity::error, kind, where_, text{message}});
}

}
