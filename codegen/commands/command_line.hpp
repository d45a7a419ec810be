#pragma once

#include "support/input_options.hpp"

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
class Option;
}

namespace codegen {

/// Whether an argument may be left out.
enum class presence { optional, required };

/// An argument that has been declared. Its members add rules, which CLI11 enforces.
class argument {
public:
  explicit argument(CLI::Option* option) : option_{option} {}

  /// This argument is refused unless `other` is given too.
  argument& needs(argument other);

  /// This argument and `other` are refused together.
  argument& excludes(argument other);

  /// A number above `greatest` is refused.
  argument& at_most(unsigned greatest);

  /// A value that is none of `choices` is refused. Case, hyphens and underscores do not count, and
  /// the value is stored as `choices` spells it.
  argument& one_of(std::vector<std::string> choices);

private:
  CLI::Option* option_;
};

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
  argument flag(const std::string& names, bool& given, const std::string& help);

  /// Declares an option without a value, which calls `act` if it is given.
  argument flag(const std::string& names, std::function<void()> act, const std::string& help);

  /// Declares an argument with one value, which the help calls `placeholder`.
  argument option(const std::string& names, const std::string& placeholder, std::string& value,
                  const std::string& help, presence need = presence::optional);

  /// Declares an option that may be repeated, or a positional that takes many words.
  argument option(const std::string& names, const std::string& placeholder,
                  std::vector<std::string>& values, const std::string& help,
                  presence need = presence::optional);

  /// Declares an option that takes a small number.
  argument option(const std::string& names, const std::string& placeholder, unsigned& value,
                  const std::string& help);

  /// Declares an option that takes an address, spelt as `typed_number` reads it.
  argument address(const std::string& names, std::optional<std::uint64_t>& value,
                   const std::string& help);

  /// Calls `declare`, whose arguments become alternatives: at most one of them may be given, or
  /// exactly one if the choice is required. The help lists them under `title`.
  void choice(const std::string& title, presence need, const std::function<void()>& declare);

  /// Lists a subcommand in the help. One of those listed is then required.
  void subcommand(const std::string& name, const std::string& summary);

  /// Declares `--version`, which prints `text`.
  void version(const std::string& text);

  /// Fills in what was declared. Throws `early_exit` after help, and `usage_error` on bad usage.
  void parse();

private:
  std::unique_ptr<CLI::App> app_;
  CLI::App* group_; ///< gets the next argument: `app_`, or a choice within it
  std::vector<std::string> words_;
  std::string examples_;
};

}
