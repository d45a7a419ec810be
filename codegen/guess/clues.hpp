#pragma once

#include "guess/twins.hpp"
#include "guess/words.hpp"

#include <functional>
#include <optional>
#include <unordered_map>
#include <unordered_set>

// What the name and description of a part say about it. The rules in rules.cpp weigh these clues.
namespace codegen::guess {

/// What a description says that accesses do.
struct statements {
  bool one_clears = false;
  bool zero_clears = false;
  bool one_is_ignored = false;
  bool zero_is_ignored = false;
  bool awaits_software = false; ///< only hardware sets it, and only software clears it
  bool clears_itself = false;
  bool read_clears = false;
};

/// What holds for all the registers of a module.
struct module_clues {
  explicit module_clues(const module& source);

  const module& whole;
  /// The events that have an enable bit, in lower case: "cc1" for CC1IE.
  std::unordered_set<std::string> enabled_events{};
  /// What each long description says, once it has been read. Vendors repeat them for every pin.
  mutable std::unordered_map<std::string_view, statements> known_texts{};
  bool is_serial = false;    ///< a serial port or bus, or another source of a stream of data
  bool is_converter = false; ///< an analog-to-digital converter
};

struct register_clues {
  register_clues(const member& source, const module_clues& around, const twin_finder& twins);

  const member& reg;
  const module_clues& block;
  phrase name;
  phrase title;
  kinship kin;
  bool of_enables = false;  ///< it holds enables, masks or other settings with a bit for each event
  bool of_status = false;   ///< it is named or titled as status, flags or errors
  bool of_control = false;  ///< it is named or titled as control, perhaps as well as status
  bool of_clears = false;   ///< it is named or titled as a register that clears something
  bool of_triggers = false; ///< its bits raise events or interrupts from software
  statements says{};
  bool has_suspect = false; ///< one of its fields has been found to be a suspect

  [[nodiscard]] bool only_status() const { return of_status && !of_control; }
  /// Whether it is about data, and does not hold it: a FIFO's level, or a buffer's address.
  [[nodiscard]] bool is_about_data() const;
  /// Whether its name or title is that of received data, or of a FIFO's outlet.
  [[nodiscard]] bool holds_received_data() const;
  /// Whether its name or title is that of a peripheral's data register, in either direction.
  [[nodiscard]] bool holds_data() const;
};

class field_clues {
public:
  field_clues(const field& source, const register_clues& around);

  const field& part;
  const register_clues& owner;
  phrase name;
  phrase title;
  bool titled_flag; ///< its title calls it a flag, pending or sticky
  bool is_setting;  ///< an enable, mask, selection or number, which software sets and reads back

  [[nodiscard]] bool is_bit() const { return part.bits == 1; }
  /// Whether it is named as bits that have no use.
  [[nodiscard]] bool is_unused() const;
  /// Whether it clears something else. Such a bit may well be a level, and hold what is written.
  [[nodiscard]] bool is_command() const;
  /// Whether its title calls it an enable, a mask or a selection.
  [[nodiscard]] bool titled_switch() const;
  /// Whether its title has a word of a setting, even a weak one such as "source" or "level".
  [[nodiscard]] bool titled_setting() const;
  /// Whether its title or its name ends in an event, such as an error, an overflow or "done".
  [[nodiscard]] bool titled_event() const;
  [[nodiscard]] bool named_event() const;
  /// Whether its title is that of a state which comes and goes by itself, such as an input's.
  [[nodiscard]] bool shows_a_level() const;
  /// Whether it is START or STOP, in an I2C controller's register that has both.
  [[nodiscard]] bool requests_a_condition() const;
  /// Whether its module has an enable bit of the same name, as UIE is for UIF.
  [[nodiscard]] bool has_enable() const;
  /// What its description and its enumerators say. This is the costly clue, so it is read last.
  [[nodiscard]] const statements& says() const;

private:
  mutable std::optional<statements> says_;
};

/// Calls `visit` with each register of a module, and with the path that an overlay gives it.
/// Reserved space and memory windows are left out.
void for_each_register(const module& block,
                       const std::function<void(register_clues&, const std::string&)>& visit);

}
