#include "bringup/log/reader.hpp"

#include "bringup/log/words.hpp"
#include "support/white_space.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace codegen::bringup {
namespace {

constexpr const char* not_text = "it has a null byte, so it is damaged or not text";

/// `line` as it looks on a terminal: with no control sequence such as "\e[1;32m", and
/// with plain spaces for no-break ones.
std::string as_seen(std::string_view line) {
  std::string seen;
  while (!line.empty()) {
    std::size_t length = 1;
    if (line.starts_with("\x1b[")) {
      length = std::min(line.find_first_not_of("0123456789;:?", 2), line.size() - 1) + 1;
    } else {
      length = line.starts_with("\xC2\xA0") ? 2 : 1;
      seen += length == 2 ? ' ' : line.front();
    }
    line.remove_prefix(length);
  }
  return seen;
}

}

log_reader::log_reader(const log_form& form, const log_options& options, access_handler on_accesses,
                       problem_handler on_problem)
    : parser_{form.make_parser(form, options)}, on_accesses_{std::move(on_accesses)},
      on_problem_{std::move(on_problem)} {
  for (const log_form& each : log_forms())
    if (&each != &form && !each.accesses.empty())
      tools_.emplace_back(each.name, each.make_parser(each, options));
}

void log_reader::feed(std::string_view bytes) {
  for (const char each : bytes) {
    if (each == '\0' && lines_ended_ == 0)
      throw bad_log{not_text};
    if (each == '\r' || (each == '\n' && !after_return_))
      end_line(false);
    else if (each != '\n' && pending_.size() <= longest_line)
      pending_ += each;
    after_return_ = each == '\r';
  }
}

void log_reader::finish() { end_line(true); }

void log_reader::end_line(bool is_last) {
  ++lines_ended_;
  constexpr std::size_t most_lines_in_a_record = 100;
  const bool runs_on = parser_->continues(pending_);
  if (runs_on && !is_last && lines_ended_ - first_line_ < most_lines_in_a_record) {
    pending_ += ' ';
    return;
  }
  if (runs_on)
    on_problem_(
        {first_line_, true, fmt::format("its quote is still open at line {}", lines_ended_)});
  else if (pending_.size() > longest_line)
    on_problem_({first_line_, true, fmt::format("it is longer than {} bytes", longest_line)});
  else if (pending_.find('\0') != pending_.npos)
    on_problem_({first_line_, true, not_text});
  else if (const std::string line = as_seen(pending_); !trimmed(line).empty())
    read(line);
  pending_.clear();
  first_line_ = lines_ended_ + 1;
}

void log_reader::read(std::string_view line) {
  accesses_.clear();
  bool parsed = false;
  try {
    parsed = parser_->parse(line, accesses_);
    if (!parsed)
      on_problem_({first_line_, false, "no address and value here" + hint_for(line, "")});
    else if (!accesses_.empty())
      on_accesses_(accesses_);
  } catch (const foreign_line& problem) {
    on_problem_(
        {first_line_, true, problem.what() + hint_for(line, "; --pattern can describe any form")});
  } catch (const bad_line& problem) {
    on_problem_({first_line_, true, problem.what() + (parsed ? "" : hint_for(line, ""))});
  }
}

/// Names the tool whose form would explain `line`, if there is one.
std::string log_reader::hint_for(std::string_view line, const char* otherwise) {
  for (const auto& [name, parser] : tools_) {
    try {
      if (std::vector<logged_access> found; parser->parse(line, found) && !found.empty())
        return fmt::format("; --format {} reads this line", name);
    } catch (const bad_line&) { // NOLINT(bugprone-empty-catch): that form does not fit either
    }
  }
  return otherwise;
}

}
