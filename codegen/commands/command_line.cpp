#include "commands/command_line.hpp"

#include "read/formats.hpp"
#include "support/embedded_file.hpp"
#include "support/failure.hpp"
#include "support/lower_case.hpp"
#include "support/typed_number.hpp"

#include <CLI/CLI.hpp>

namespace codegen {
namespace {

// CLI11 reads "[a,b]" as a list of two words, with no way to turn that off. A null character, which
// no argument can hold, hides the closing bracket from it.
std::string hide_list(const std::string& word) {
  return word.starts_with('[') && word.ends_with(']') ? word + '\0' : word;
}

std::string unhide_list(const std::string& word) { return word.substr(0, word.find('\0')); }

}

argument& argument::needs(argument other) {
  option_->needs(other.option_);
  return *this;
}

argument& argument::excludes(argument other) {
  option_->excludes(other.option_);
  return *this;
}

argument& argument::at_most(unsigned greatest) {
  option_->check(CLI::Range(greatest).description(""));
  return *this;
}

argument& argument::one_of(std::vector<std::string> choices) {
  option_->transform(CLI::IsMember(std::move(choices), keyword_letters));
  return *this;
}

command_line::command_line(const std::string& name, const std::string& summary,
                           std::vector<std::string> words)
    : app_{std::make_unique<CLI::App>(summary, name)}, group_{app_.get()},
      words_{std::move(words)} {
  app_->allow_windows_style_options(false); // there too, a word that starts with a slash is a path
}

command_line::~command_line() = default;

void command_line::example(const std::string& call) {
  examples_ += "\n  " + call;
  app_->footer("Example:" + examples_);
}

void command_line::inputs(input_options& options) {
  std::string help = "A " + input_extensions() + " file, a folder of them, or a built-in:";
  for (const embedded_file& device : builtin_devices())
    help.append(" ").append(device.name);
  option("INPUT", "", options.inputs, help, presence::required);
  option("--overlay", "FILE", options.overlays, "Correct the input; may be repeated");
  flag("--as-stated", options.as_stated, "Make no guesses about unmarked flags and reads");
  flag("--strict", options.strict, "Treat warnings as errors");
  flag("--all-warnings", options.all_warnings, "Print repeated warnings instead of their count");
  option("-I,--include-dir", "FOLDER", options.include_folders,
         "SystemRDL: also look here for included files; may be repeated");
  option("-D,--define", "NAME[=TEXT]", options.macros,
         "SystemRDL: define a macro; may be repeated");
  option("--top", "ADDRMAP", options.top, "SystemRDL: the top addrmap, if not the last defined");
  option("--top-address", "ADDRESS", options.top_address,
         "SystemRDL: where the top lies, if not at 0; 'base' for an address given at run time");
  option("-P,--parameter", "NAME=VALUE", options.parameters,
         "Set a parameter of the top addrmap or the IP-XACT component; may be repeated");
}

argument command_line::flag(const std::string& names, bool& given, const std::string& help) {
  return argument{group_->add_flag(names, given, help)};
}

argument command_line::flag(const std::string& names, std::function<void()> act,
                            const std::string& help) {
  return argument{group_->add_flag_callback(names, std::move(act), help)};
}

argument command_line::option(const std::string& names, const std::string& placeholder,
                              std::string& value, const std::string& help, presence need) {
  return argument{group_->add_option(names, value, help)
                      ->transform(unhide_list)
                      ->type_name(placeholder)
                      ->required(need == presence::required)};
}

argument command_line::option(const std::string& names, const std::string& placeholder,
                              std::vector<std::string>& values, const std::string& help,
                              presence need) {
  return argument{group_->add_option(names, values, help)
                      ->transform(unhide_list)
                      ->type_name(placeholder)
                      ->allow_extra_args(!names.starts_with('-'))
                      ->required(need == presence::required)};
}

argument command_line::option(const std::string& names, const std::string& placeholder,
                              unsigned& value, const std::string& help) {
  return argument{group_->add_option(names, value, help)->type_name(placeholder)};
}

argument command_line::address(const std::string& names, std::optional<std::uint64_t>& value,
                               const std::string& help) {
  const auto store = [&value](const CLI::results_t& words) {
    value = typed_address(words.front(), 0);
    return value.has_value();
  };
  return argument{group_->add_option(names, store, help)->type_name("ADDRESS")};
}

void command_line::choice(const std::string& title, presence need,
                          const std::function<void()>& declare) {
  group_ = app_->add_option_group(title)->require_option(need == presence::required ? 1 : 0, 1);
  group_->set_help_flag();
  declare();
  group_ = app_.get();
}

void command_line::subcommand(const std::string& name, const std::string& summary) {
  app_->add_subcommand(name, summary);
  app_->require_subcommand(1);
}

void command_line::version(const std::string& text) { app_->set_version_flag("--version", text); }

void command_line::parse() {
  std::vector<std::string> reversed;
  std::transform(words_.rbegin(), words_.rend(), std::back_inserter(reversed), hide_list);
  try {
    app_->parse(reversed);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0)
      throw early_exit{app_->exit(error)};
    throw usage_error{error.what()};
  }
}

}
