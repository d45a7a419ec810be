#pragma once

#include "support/input_options.hpp"

#include <memory>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace codegen {

/// Whether an argument may be left out.
enum class presence { optional, required };

/// The arguments of one subcommand, which declares them and then calls `parse` to fill them in.
/// This keeps CLI11, which is slow to compile, in one translation unit.
///
/// `names` are as CLI11 takes them: "-o,--output" is an option, and "NAME" is positional.
class command_line {
public:
  command_line(const std::string& name, const std::string& summary, std::vector<std::string> words);
  ~command_line();

  /// Adds a call to the examples that end the help.
  void example(const std::string& call);

  /// Declares the positional INPUT..., and the options that say how to read it.
  void inputs(input_options& options);

  /// Declares an option without a value.
  void flag(const std::string& names, bool& given, const std::string& help);

  /// Declares an argument with one value, which the help calls `placeholder`.
  void option(const std::string& names, const std::string& placeholder, std::string& value,
              const std::string& help, presence need = presence::optional);

  /// Declares an option that may be repeated, or a positional that takes many words.
  void option(const std::string& names, const std::string& placeholder,
              std::vector<std::string>& values, const std::string& help,
              presence need = presence::optional);

  /// Lists a subcommand in the help. One of those listed is then required.
  void subcommand(const std::string& name, const std::string& summary);

  /// Declares `--version`, which prints `text`.
  void version(const std::string& text);

  /// Fills in what was declared. Throws `early_exit` after help, and `usage_error` on bad usage.
  void parse();

private:
  std::unique_ptr<CLI::App> app_;
  std::vector<std::string> words_;
  std::string examples_;
};

}
