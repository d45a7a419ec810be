#include "read/systemrdl/preprocessor.hpp"

#include "read/systemrdl/limits.hpp"
#include "read/systemrdl/macro.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <unordered_map>

namespace codegen::systemrdl {
namespace {

namespace description = tilehal::description;
using position = source_map::position;

[[noreturn]] void refuse(std::string_view kind, position at, std::string_view message) {
  throw description::diagnostic{description::severity::error, kind, source_map::locate(at),
                                description::text{message}};
}

void refuse_perl(std::string_view text) {
  if (text.find("<%") != text.npos)
    throw bad_directive{"perl", "embedded Perl (<% ... %>) is not supported, and is never run; "
                                "expand it with another tool first"};
}

/// An `ifdef or `ifndef whose `endif has not come yet.
struct condition {
  position at;
  bool active;  ///< the text of the present branch is kept
  bool settled; ///< no later branch can be active
  bool seen_else = false;
};

/// Text that is being scanned: a file, or the expansion of a macro or of one of its arguments.
struct stretch {
  std::string_view rest;
  position origin; ///< of the file's start, or of the use of the macro
  bool from_macro;
  const char* start = rest.data();
  std::vector<condition> conditions{};

  [[nodiscard]] position here() const {
    const auto offset = static_cast<std::uint32_t>(rest.data() - start);
    return {origin.in, origin.offset + (from_macro ? 0 : offset)};
  }
  [[nodiscard]] bool active() const { return conditions.empty() || conditions.back().active; }
};

}

/// The preprocessing of one input file.
class preprocessor::expansion {
public:
  explicit expansion(preprocessor& owner) : owner_{owner} {
    for (const std::string& each : owner.macros_) {
      std::string_view rest = each;
      const std::string name{take_name(rest)};
      if (name.empty() || (!rest.empty() && rest[0] != '='))
        refuse("macro", {}, fmt::format("--define {} is neither NAME nor NAME=TEXT", each));
      macros_[name] =
          std::make_shared<macro>(macro{.body = std::string{rest.substr(rest.empty() ? 0 : 1)}});
    }
  }

  std::string_view run(std::string_view name, std::string_view content) {
    const source_map::file& file = owner_.places_.add_file(name, content);
    output_.reserve(std::min<std::size_t>(content.size(), limits::text_bytes));
    scan_file(file, content);
    // An error at the end of the text belongs to the end of the file's last line.
    const auto end = static_cast<std::uint32_t>(content.find_last_not_of("\r\n") + 1);
    segments_.push_back({{&file, end}, static_cast<std::uint32_t>(output_.size()), true});
    const std::string_view text = owner_.texts_.keep(output_);
    owner_.places_.add_text(text, std::move(segments_));
    return text;
  }

private:
  void scan_file(const source_map::file& file, std::string_view content) {
    if (content.substr(0, 4).find('\0') != content.npos)
      refuse("encoding", {&file, 0}, "the file is UTF-16 or binary; save it as UTF-8");
    open_files_.push_back(file.name);
    scan({content, {&file, 0}, false});
    open_files_.pop_back();
  }

  void scan(stretch text) {
    ++depth_;
    while (!text.rest.empty()) {
      const position at = text.here();
      try {
        step(text, at);
      } catch (const bad_directive& bad) {
        refuse(bad.kind, at, bad.message);
      }
    }
    if (!text.conditions.empty())
      refuse("syntax", text.conditions.back().at, "this condition has no `endif");
    --depth_;
  }

  /// Handles a comment, a directive, a string, or a run of other text.
  void step(stretch& text, position at) {
    std::string_view& rest = text.rest;
    if (rest[0] == '`') {
      rest.remove_prefix(1);
      directive(text, take_name(rest), at);
      return;
    }
    if (!take_comment(rest).empty()) {
      emit(" ", text, at);
      return;
    }
    refuse_perl(rest.substr(0, 2));
    std::string_view piece = take_string(rest);
    refuse_perl(piece);
    if (piece.empty()) {
      const auto end = std::find_if(rest.begin() + 1, rest.end(), [](char c) {
        return c == '`' || c == '"' || c == '/' || c == '<';
      });
      piece = {rest.begin(), end};
      rest.remove_prefix(piece.size());
    }
    emit(piece, text, at);
  }

  void emit(std::string_view piece, const stretch& text, position at) {
    if (!text.active())
      return;
    if (argument_ != nullptr) {
      *argument_ += piece;
      return;
    }
    if (output_.size() + piece.size() > limits::text_bytes)
      refuse("limit", at,
             fmt::format("the text is past the limit of {} MiB", limits::text_bytes >> 20));
    const auto start = static_cast<std::uint32_t>(output_.size());
    const auto continues = [&](const source_map::segment& last) {
      return last.origin.in == at.in && last.from_macro == text.from_macro &&
             last.origin.offset + (text.from_macro ? 0 : start - last.start) == at.offset;
    };
    if (segments_.empty() || !continues(segments_.back()))
      segments_.push_back({at, start, text.from_macro});
    output_ += piece;
  }

  void directive(stretch& text, std::string_view name, position at) {
    if (name == "ifdef" || name == "ifndef") {
      const bool holds = macros_.contains(macro_name(text, name)) == (name == "ifdef");
      text.conditions.push_back({at, text.active() && holds, !text.active() || holds});
    } else if (name == "elsif" || name == "else" || name == "endif") {
      next_branch(text, name);
    } else if (name == "define") {
      const std::string defined_name = macro_name(text, name);
      auto defined = std::make_shared<const macro>(take_definition(text.rest));
      refuse_perl(defined->body);
      if (text.active())
        macros_[defined_name] = std::move(defined);
    } else if (!text.active()) {
      return;
    } else if (name == "undef") {
      macros_.erase(macro_name(text, name));
    } else if (name == "include") {
      include(included_name(text), at);
    } else if (name == "line") { // diagnostics keep to the file as it is
      text.rest.remove_prefix(std::min(text.rest.find_first_of("\r\n"), text.rest.size()));
    } else {
      expand(text, std::string{name}, at);
    }
  }

  static std::string macro_name(stretch& text, std::string_view after) {
    skip_spaces(text.rest);
    const std::string_view name = take_name(text.rest);
    if (name.empty())
      throw bad_directive{"syntax", fmt::format("`{} needs the name of a macro", after)};
    return std::string{name};
  }

  void next_branch(stretch& text, std::string_view name) {
    if (text.conditions.empty() || (name != "endif" && text.conditions.back().seen_else))
      throw bad_directive{"syntax", fmt::format("this `{} has no open `ifdef or `ifndef", name)};
    if (name == "endif") {
      text.conditions.pop_back();
      return;
    }
    condition& open = text.conditions.back();
    open.seen_else = name == "else";
    open.active = (open.seen_else || macros_.contains(macro_name(text, name))) && !open.settled;
    open.settled = open.settled || open.active;
  }

  /// Counts one more expansion, of this many bytes, against the limits.
  void spend(std::size_t bytes) {
    if (depth_ > limits::expansion_depth)
      throw bad_directive{"limit", fmt::format("includes and macros nest past the limit of {}",
                                               limits::expansion_depth)};
    if ((owner_.expanded_bytes_ += bytes + limits::bytes_per_expansion) > limits::expanded_bytes)
      throw bad_directive{
          "limit", fmt::format("macros and repeated includes expand past the limit of {} MiB",
                               limits::expanded_bytes >> 20)};
  }

  /// The text of a macro's argument, with the macros in it expanded.
  std::string expanded(std::string_view argument, position at) {
    spend(argument.size());
    std::string result;
    std::string* const outer = std::exchange(argument_, &result);
    scan({argument, at, true});
    argument_ = outer;
    return result;
  }

  void expand(stretch& text, const std::string& name, position at) {
    const auto found = macros_.find(name);
    if (found == macros_.end())
      throw bad_directive{"macro", name.empty()
                                       ? "a name must follow the backtick"
                                       : fmt::format("the macro `{} is not defined", name)};
    if (std::ranges::find(open_macros_, name) != open_macros_.end())
      throw bad_directive{"macro-cycle", fmt::format("the macro `{} expands to itself", name)};
    const std::shared_ptr<const macro> used = found->second; // its expansion may `undef it
    const std::vector<std::string> arguments =
        used->takes_arguments ? arguments_of(*used, name, text, at) : std::vector<std::string>{};
    const std::string body = substitute(*used, arguments, limits::expanded_bytes);
    spend(std::max(body.size(), used->body.size()));
    open_macros_.push_back(name);
    scan({body, at, true});
    open_macros_.pop_back();
  }

  std::vector<std::string> arguments_of(const macro& used, std::string_view name, stretch& text,
                                        position at) {
    std::vector<std::string> given = take_arguments(text.rest);
    const std::size_t count = given.size(), wanted = used.parameters.size();
    bool matches = count <= wanted || (count == 1 && given[0].empty());
    given.resize(wanted);
    for (std::size_t i = 0; matches && i < wanted; ++i) {
      const std::optional<std::string>& fallback = used.parameters[i].default_text;
      matches = i < count || fallback;
      given[i] = expanded(given[i].empty() && fallback ? *fallback : given[i], at);
    }
    if (!matches)
      throw bad_directive{"macro", fmt::format("the macro `{} takes {} arguments, and has {}", name,
                                               wanted, count)};
    return given;
  }

  static std::string included_name(stretch& text) {
    skip_spaces(text.rest);
    const std::string_view quoted = take_string(text.rest);
    refuse_perl(quoted);
    if (quoted.empty() || quoted.find('\0') != quoted.npos)
      throw bad_directive{"include", "`include needs the name of a file, in double quotes"};
    return std::string{quoted.substr(1, quoted.size() - 2)};
  }

  void include(const std::string& name, position at) {
    const included_file*& file = owner_.found_[{at.in->name, name}];
    const std::size_t known = owner_.by_path_.size();
    if (file == nullptr)
      file = &search(name, at.in->name);
    // A file with a guard may include itself, so a cycle shows only by its depth.
    if (depth_ > limits::expansion_depth && std::ranges::count(open_files_, file->lines->name) != 0)
      throw bad_directive{"include-cycle", fmt::format("{} includes itself", file->lines->name)};
    spend(owner_.by_path_.size() == known ? file->content.size() : 0);
    scan_file(*file->lines, file->content);
  }

  const included_file& search(const std::string& name, std::string_view includer) {
    namespace fs = std::filesystem;
    std::vector<fs::path> folders{fs::path{includer}.parent_path()};
    folders.insert(folders.end(), owner_.include_folders_.begin(), owner_.include_folders_.end());
    for (const fs::path& folder : folders) {
      const std::string path = (folder / name).generic_string();
      const std::string key = fs::path{path}.lexically_normal().generic_string();
      if (const auto known = owner_.by_path_.find(key); known != owner_.by_path_.end())
        return known->second;
      if (const std::optional<std::string> content = owner_.open_(path)) {
        included_file& file = owner_.by_path_[key];
        file.content = *content;
        file.lines = &owner_.places_.add_file(owner_.texts_.keep(path), file.content);
        return file;
      }
    }
    throw bad_directive{"include", fmt::format("there is no {} beside this file or in a folder "
                                               "named by --include-dir",
                                               name)};
  }

  preprocessor& owner_;
  std::unordered_map<std::string, std::shared_ptr<const macro>> macros_;
  std::vector<std::string> open_macros_;
  std::vector<std::string_view> open_files_;
  std::uint32_t depth_ = 0;
  std::string output_;
  std::vector<source_map::segment> segments_;
  std::string* argument_ = nullptr; ///< takes the output while an argument is expanded
};

std::string_view preprocessor::run(std::string_view name, std::string_view content) {
  return expansion{*this}.run(name, content);
}

}
