#pragma once

#include <support/files.hpp>
#include <tilehal/tile/format.hpp>
#include <tilehal/tile/numbers.hpp>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace recorded {

using bytes = std::vector<std::uint8_t>;

/// One row of the index of vectors recorded on the simulator.
struct recording {
  support::row row;

  [[nodiscard]] const std::string& operator[](const char* column) const { return row.at(column); }

  [[nodiscard]] std::uint32_t number(const char* column) const {
    return static_cast<std::uint32_t>(std::stoul(row.at(column)));
  }

  [[nodiscard]] tilehal::data_format format(const char* column) const {
    const tilehal::data_format* found = tilehal::find_format(row.at(column).c_str());
    if (found == nullptr)
      throw std::runtime_error("unknown format " + row.at(column));
    return *found;
  }

  /// The value of `key=value` in the notes.
  [[nodiscard]] std::string note(const std::string& key) const {
    const std::string notes = " " + row.at("notes");
    const std::size_t at = notes.find(" " + key + "=");
    if (at == std::string::npos)
      throw std::runtime_error(row.at("name") + " has no note " + key);
    const std::size_t first = at + key.size() + 2;
    return notes.substr(first, notes.find_first_of(" ;", first) - first);
  }

  [[nodiscard]] std::uint32_t noted_number(const std::string& key) const {
    return static_cast<std::uint32_t>(std::stoul(note(key)));
  }

  /// The rule that the register formats of a tilize recording stand for.
  [[nodiscard]] tilehal::number_rule rule() const {
    using enum tilehal::number_rule;
    if (noted_number("mid") == hardware_code(tilehal::data_format::Bfp8_b))
      return twice;
    return noted_number("reg") == hardware_code(format("in_format")) ? device : truncating;
  }

  /// The file "in", "b" or "out".
  [[nodiscard]] bytes file(const std::string& part) const {
    const std::string content = support::read_file(
        support::reference_path("wormhole/vectors/" + row.at("name") + "." + part + ".bin"));
    return {content.begin(), content.end()};
  }
};

inline std::vector<recording> recordings() {
  std::vector<recording> all;
  for (const support::row& row : support::parse_tsv(
           support::read_file(support::reference_path("wormhole/vectors/index.tsv"))))
    all.push_back({row});
  return all;
}

}
