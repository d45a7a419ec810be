#pragma once

#include "bringup/catalog.hpp"
#include "support/output.hpp"

#include <optional>
#include <string>
#include <vector>

// What the commands report, and how: as text, or as the elements of one JSON array.
namespace codegen::bringup {

/// One register with a value, or with the reason why it has none.
struct record {
  std::optional<register_site> site; ///< nothing where no register is at the address
  std::uint64_t address = 0;
  unsigned bits = 0; ///< of `value`
  register_bits value{};
  std::vector<decoded_field> fields{};
  std::string action{};                   ///< "read", "write" or empty
  std::string skipped{};                  ///< why it was not read; `value` then means nothing
  std::optional<register_bits> reset{};   ///< to show beside the value
  std::optional<register_bits> kept{};    ///< bits that a dry run would take from a read
  std::optional<register_bits> toggled{}; ///< kept bits that a dry run would invert
  /// Set if the record stands for several tiles or instances. It then has no address.
  std::string general_name{};

  [[nodiscard]] std::string name() const;
};

/// `text` in bold if standard output is a terminal and NO_COLOR is not set; else as it is.
std::string bold(const std::string& text);

/// `text` in yellow, likewise.
std::string highlighted(const std::string& text);

/// A heading line, then one line for each field.
std::string as_block(const record& entry);

/// One line, as a trace prints it.
std::string as_line(const record& entry);

/// One JSON object.
std::string as_json(const record& entry);

/// One JSON object that describes a register.
std::string description_as_json(const catalog& device, const match& found);

/// Prints results as they come: as text, or as a JSON array with one element on each line.
class record_printer {
public:
  explicit record_printer(bool json, std::string (*as_text)(const record&) = as_block)
      : json_{json}, as_text_{as_text} {}

  void print(const record& entry) { print(json_ ? as_json(entry) : as_text_(entry)); }

  /// Prints a result that is in the right form already.
  void print(const std::string& result);

  /// Ends the array.
  void close() const;

private:
  bool json_;
  std::string (*as_text_)(const record&);
  json_array_printer array_;
};

}
