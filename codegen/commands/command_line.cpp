#include "commands/command_line.hpp"

#include "devices/builtin_devices.hpp"
#include "support/failure.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace codegen {

command_line::command_line(const std::string& name, const std::string& summary,
                           std::vector<std::string> words)
    : app_{std::make_unique<CLI::App>(summary, name)}, words_{std::move(words)} {}

command_line::~command_line() = default;

void command_line::example(const std::string& call) {
  examples_ += "\n  " + call;
  app_->footer("Example:" + examples_);
}

void command_line::inputs(input_options& options) {
  std::string help = "A .regs, .svd, .json or saved .txt page, a folder of them, or a built-in:";
  for (const builtin_device& device : builtin_devices())
    help.append(" ").append(device.name);
  option("INPUT", "", options.inputs, help, presence::required);
  option("--overlay", "FILE", options.overlays, "Correct the input; may be repeated");
  flag("--strict", options.strict, "Treat warnings as errors");
  flag("--all-warnings", options.all_warnings, "Print repeated warnings instead of their count");
}

void command_line::flag(const std::string& names, bool& given, const std::string& help) {
  app_->add_flag(names, given, help);
}

void command_line::option(const std::string& names, const std::string& placeholder,
                          std::string& value, const std::string& help, presence need) {
  app_->add_option(names, value, help)
      ->type_name(placeholder)
      ->required(need == presence::required);
}

void command_line::option(const std::string& names, const std::string& placeholder,
                          std::vector<std::string>& values, const std::string& help,
                          presence need) {
  app_->add_option(names, values, help)
      ->type_name(placeholder)
      ->allow_extra_args(!names.starts_with('-'))
      ->required(need == presence::required);
}

void command_line::subcommand(const std::string& name, const std::string& summary) {
  app_->add_subcommand(name, summary);
  app_->require_subcommand(1);
}

void command_line::version(const std::string& text) { app_->set_version_flag("--version", text); }

void command_line::parse() {
  try {
    app_->parse(std::vector<std::string>{words_.rbegin(), words_.rend()});
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0)
      throw early_exit{app_->exit(error)};
    throw usage_error{error.what()};
  }
}

}
