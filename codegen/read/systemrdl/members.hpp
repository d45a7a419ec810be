#pragma once

#include "read/systemrdl/instance.hpp"
#include "read/systemrdl/source_map.hpp"

#include <tilehal/description/model.hpp>

#include <set>
#include <string>

namespace codegen::systemrdl {

namespace description = tilehal::description;

/// Turns instances into the model's registers, windows and clusters.
class member_maker {
public:
  member_maker(const source_map& places, description::reading& out) : places_{places}, out_{out} {}

  /// Sets the name, the summary and the place.
  void describe(description::item& part, const instance& source);

  /// Adds a reg, regfile, mem or addrmap to `members`, if software sees it.
  void add(const instance& source, std::vector<description::member>& members);

  /// Call once the device's modules are final. An enum that several fields use becomes one of the
  /// device's, and any other goes to its field. Also reports what the model has no place for.
  void finish();

private:
  /// Something that the model cannot express, with the first instance that has it.
  struct loss {
    description::severity level;
    std::string_view kind;
    const instance* first;
    std::size_t count = 0;
  };

  struct enum_use {
    const enumeration* source;
    std::string_view name;
    std::size_t fields = 0;
  };

  void fill_register(description::member& reg, const instance& source);
  void fill_window(description::member& window, const instance& source);
  description::field field_of(const instance& source);
  void set_reset(description::member& reg, const instance& source);
  std::string_view summary_of(std::string_view written);
  std::string_view enum_name(const enumeration& source);
  std::vector<description::enumerator> enumerators_of(const enumeration& source);
  void settle_enums();
  void report(description::severity level, std::string_view kind, const instance& subject,
              std::string_view message);

  const source_map& places_;
  description::reading& out_;
  std::map<std::pair<const char*, std::size_t>, std::string_view> summaries_;
  std::vector<enum_use> enums_;
  std::unordered_map<const enumeration*, std::size_t> enum_index_;
  std::unordered_map<std::string, std::size_t> enum_spellings_; ///< how often each is wanted
  std::map<std::string_view, loss> losses_;                     ///< by their message
};

}
