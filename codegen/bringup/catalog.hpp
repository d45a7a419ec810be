#pragma once

#include "bringup/enumerator_index.hpp"
#include "bringup/name_search.hpp"
#include "bringup/request.hpp"
#include "bringup/shared_names.hpp"

#include <tilehal/description/tables.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace codegen::bringup {

namespace description = tilehal::description;

/// The registers that one operand stands for; at least one. It must not outlive its catalog.
class selection {
public:
  /// Runs `search` at once, so that any error is thrown here. If it finds too many matches to keep,
  /// `for_each` runs it again.
  explicit selection(std::function<void(const match_visitor&)> search);

  [[nodiscard]] std::uint64_t size() const { return size_; }

  /// The matches, or only the first of them if there are more than a thousand.
  [[nodiscard]] const std::vector<match>& first_ones() const { return first_ones_; }

  void for_each(const match_visitor& visit) const;

private:
  std::function<void(const match_visitor&)> search_;
  std::vector<match> first_ones_;
  std::uint64_t size_ = 0;
};

/// The described device, searched by name and by address.
class catalog {
public:
  /// Takes a device that has been loaded, and passes the checks.
  catalog(const request& asked, tilehal::description::device chip);

  [[nodiscard]] const tilehal::address_map& map() const { return map_; }

  /// The radix of numbers with no 0x, as the user gave it; otherwise 0.
  [[nodiscard]] unsigned radix() const { return radix_; }

  /// Finds what an address, a name or a pattern stands for. It tries registers, then modules and
  /// clusters, then fields, and then the names that families and folds give. If nothing matches, it
  /// throws an error that suggests the nearest names.
  [[nodiscard]] selection find(const std::string& operand) const;

  /// The one register that `operand` stands for. Where registers share an address, `writing`
  /// chooses among them. Throws if `operand` stands for several.
  [[nodiscard]] match find_one(const std::string& operand, bool writing) const;

  /// The address that `operand` spells, or nothing if it is a name.
  [[nodiscard]] std::optional<std::uint64_t> address_in(const std::string& operand) const;

  /// Splits a register's value into fields.
  [[nodiscard]] std::vector<decoded_field> fields_of(const register_site& site,
                                                     const register_bits& value = {},
                                                     bool writing = false) const {
    return decode_fields(site, value, writing, enumerators_);
  }

  /// What a word on the bus means; nothing if no register is at its address.
  [[nodiscard]] std::optional<tilehal::decoded_word> decode(const tilehal::bus_word& word) const {
    return decode_word(map_, word, enumerators_);
  }

  /// The fields of `value` that `found` asks for.
  [[nodiscard]] std::vector<decoded_field>
  fields_asked(const match& found, const register_bits& value = {}, bool writing = false) const;

  /// Whether the addresses of `module` count from a base that has not been given.
  [[nodiscard]] bool lacks_base(const tilehal::module_spec& module) const;

  /// The path by which an overlay reaches a register, in every element and instance.
  [[nodiscard]] std::string overlay_path_of(const register_site& site) const;

  /// A register as its source states it.
  [[nodiscard]] const tilehal::description::member& source_of(const register_site& site) const;

  /// A field as its source states it. The reference is valid until the next call.
  [[nodiscard]] const tilehal::description::field& source_of(const register_site& site,
                                                             const decoded_field& field) const;

private:
  [[nodiscard]] std::size_t index_of(const tilehal::module_spec& module) const;
  [[nodiscard]] selection at_address(std::uint64_t address) const;

  tilehal::description::device chip_;
  tilehal::description::tables tables_;
  tilehal::address_map map_;
  name_search names_{map_};
  mutable std::optional<shared_names> shared_names_; ///< made for the first name that needs it
  enumerator_index enumerators_;
  mutable tilehal::description::field sole_field_;
  std::string tile_;
  unsigned radix_;
  bool has_base_;
};

}
