#include "commands/load.hpp"

#include "bringup/ai_engine/file_kind.hpp"
#include "defects/complete.hpp"
#include "guess/guess.hpp"
#include "overlay/overlay.hpp"
#include "read/sources.hpp"
#include "support/failure.hpp"

#include <tilehal/description/merge.hpp>

#include <algorithm>
#include <deque>
#include <iterator>

namespace codegen {
namespace {

using namespace description;

/// The sources in order, in groups that each go to one call of a reader.
std::vector<std::vector<source>> group_by_call(std::vector<source> sources) {
  std::vector<std::vector<source>> groups;
  for (source& each : sources) {
    const auto same_format = [&](const auto& group) { return group[0].format == each.format; };
    const auto group =
        each.format->reads_all_at_once ? std::ranges::find_if(groups, same_format) : groups.end();
    (group != groups.end() ? *group : groups.emplace_back()).push_back(std::move(each));
  }
  return groups;
}

/// An option that no reader obeys would leave the user believing that, say, an address had moved.
void refuse_idle_options(const input_options& options, const std::vector<source>& sources) {
  const auto any_format = [&](bool input_format::* obeys) {
    return std::ranges::any_of(sources, [&](const source& each) { return each.format->*obeys; });
  };
  if (!options.top.empty() && !any_format(&input_format::has_top))
    throw usage_error{"--top is for SystemRDL, and no input is a .rdl file"};
  if (!options.top_address.empty() && !any_format(&input_format::has_top))
    throw usage_error{"--top-address is for SystemRDL, and no input is a .rdl file"};
  if (!options.parameters.empty() && !any_format(&input_format::has_parameters))
    throw usage_error{"--parameter is for SystemRDL and IP-XACT, and no input is either"};
}

class loader {
public:
  loader(const input_options& options, std::vector<std::string>& files_read)
      : options_{options}, files_read_{files_read} {}

  loaded_device load(bool with_trial = false) {
    for (const std::string& input : options_.inputs)
      if (input_format_of(input) == nullptr)
        bringup::refuse_binary_as_device(input);
    std::vector<source> sources = find_sources(options_.inputs, files_read_, found_);
    if (first_error(found_) == nullptr && !options_.one_side)
      refuse_idle_options(options_, sources);
    for (const auto& group : group_by_call(std::move(sources)))
      add(group);
    for (const std::string& file : options_.overlays) {
      files_read_.push_back(file);
      if (first_error(found_) == nullptr)
        apply_overlay(chip_, read_text(file), file, found_);
    }
    std::optional<overlay_trial> trial;
    if (with_trial)
      trial.emplace(chip_, vendor_files_);
    complete(chip_, vendor_files_, found_);
    report(found_, options_);
    return {std::move(chip_), guessed_, std::move(trial)};
  }

private:
  void add(const std::vector<source>& group) {
    const input_format& format = *group.front().format;
    std::vector<std::string> included;
    reading read = read_group(group, included);
    for (const std::string& file : included) {
      files_read_.push_back(file);
      if (format.repaired)
        vendor_files_.insert(chip_.texts.keep(file));
    }
    const bool whole = read.ok();
    std::ranges::move(read.found, std::back_inserter(found_));
    if (whole && read.needs_guesses && !options_.as_stated) {
      guess_side_effects(read.result);
      guessed_ = true;
    }
    if (whole)
      merge(chip_, std::move(read.result), found_);
    else
      chip_.texts.absorb(std::move(read.result.texts)); // its diagnostics point into them
  }

  reading read_group(const std::vector<source>& group, std::vector<std::string>& included) {
    std::deque<std::string> contents;
    std::vector<source_text> files;
    for (const source& each : group) {
      files.push_back({chip_.texts.keep(each.name), each.builtin_text});
      if (each.builtin_text.empty()) {
        files.back().content = contents.emplace_back(read_text(each.name));
        files_read_.push_back(each.name);
      }
      if (each.format->repaired)
        vendor_files_.insert(files.back().name);
    }
    return group.front().format->read({files, options_, included});
  }

  const input_options& options_;
  std::vector<std::string>& files_read_;
  diagnostics found_;
  device chip_;
  bool guessed_ = false;
  std::set<std::string_view> vendor_files_;
};

}

device load(const input_options& options, std::vector<std::string>& files_read) {
  return loader{options, files_read}.load().chip;
}

loaded_device load_for_advice(const input_options& options) {
  std::vector<std::string> ignored;
  return loader{options, ignored}.load(true);
}

device load(const input_options& options) {
  std::vector<std::string> ignored;
  return load(options, ignored);
}

}
