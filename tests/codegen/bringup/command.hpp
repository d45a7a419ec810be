#pragma once

#include <support/files.hpp>

#include <doctest/doctest.h>

#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

/// Runs `tilehal SUBCOMMAND chip.regs WORDS...`.
inline support::outcome on_chip(const std::string& subcommand, std::vector<std::string> words) {
  words.insert(words.begin(),
               {TILEHAL_CLI, subcommand, support::source_path("tests/codegen/bringup/chip.regs")});
  return support::run(words);
}

/// Runs a subcommand on a description of the test's own, given without its first line.
inline support::outcome on_regs(const std::string& regs, const std::string& subcommand,
                                std::vector<std::string> words) {
  const support::scratch_folder folder;
  words.insert(words.begin(),
               {TILEHAL_CLI, subcommand, folder.write("chip.regs", "tilehal 1\n" + regs)});
  return support::run(words);
}

/// ASCII `text` as Windows PowerShell saves it.
inline std::string utf16_file(const std::string& text) {
  std::string bytes = "\xFF\xFE";
  for (const char each : text)
    bytes += {each, '\0'};
  return bytes;
}

/// All that a run printed.
inline doctest::String out(const support::outcome& run) {
  return (run.output + run.errors).c_str();
}

/// Whether a run ended with `status`, and said `text` on standard error.
inline bool failed_with(const support::outcome& run, int status, const std::string& text) {
  return run.status == status && run.errors.find(text) != std::string::npos;
}

/// A file that stands for the chip's address space.
class memory_file {
public:
  memory_file() { folder_.write("memory", std::string(0x3000, '\0')); }

  void set(std::size_t address, std::uint32_t word) const {
    std::string all = bytes();
    std::memcpy(&all[address], &word, sizeof word);
    folder_.write("memory", all);
  }

  [[nodiscard]] std::uint32_t get(std::size_t address) const {
    std::uint32_t word = 0;
    std::memcpy(&word, &bytes()[address], sizeof word);
    return word;
  }

  [[nodiscard]] std::string bytes() const { return support::read_file(folder_.path("memory")); }

  /// As `on_chip`, with this file as the backend.
  support::outcome run(const std::string& subcommand, std::vector<std::string> words) const {
    words.insert(words.end(), {"--file", folder_.path("memory")});
    return on_chip(subcommand, words);
  }

private:
  support::scratch_folder folder_;
};
