#pragma once

#include "read/systemrdl/instance.hpp"
#include "read/systemrdl/source_map.hpp"

#include <tilehal/description/model.hpp>

#include <optional>
#include <set>
#include <string>

namespace codegen::systemrdl {

namespace description = tilehal::description;

/// Turns instances into the model's registers, windows and clusters.
class member_maker {
public:
  /// Unless `report_each`, the parts that lose the same thing share one diagnostic.
  member_maker(const source_map& places, bool report_each, description::reading& out)
      : places_{places}, report_each_{report_each}, out_{out} {}

  /// Sets the name, the summary and the place.
  void describe(description::item& part, const instance& source);

  /// Adds a reg, regfile, mem or addrmap to `module`, if software sees it.
  void add(const instance& source, description::module& module);

  /// Call once the device's modules are final. An enum that several fields use becomes one of the
  /// device's, and any other goes to its field. Also reports what the model has no place for.
  void finish();

private:
  /// Something that the model cannot express, with the instances that have it.
  struct loss {
    struct subject {
      description::text path; ///< as an overlay spells it
      const char* at;
    };

    description::severity level;
    std::string_view kind;
    std::vector<subject> named{};
    std::size_t unnamed = 0;
  };

  struct enum_use {
    const enumeration* source;
    std::string_view name;
    std::size_t fields = 0;
  };

  void add_member(const instance& source, std::vector<description::member>& members,
                  std::vector<description::fold>& folds);
  void add_elements(const instance& array, std::vector<description::member>& members,
                    std::vector<description::fold>& folds);
  std::optional<description::member> member_of(const instance& source);
  void add_entries(description::member& cluster, const instance& mem);
  void fill_register(description::member& reg, const instance& source);
  void fill_window(description::member& window, const instance& source);
  description::field field_of(const instance& source, const instance& reg);
  std::string_view summary_of(std::string_view written);
  std::string_view enum_name(const enumeration& source);
  std::vector<description::enumerator> enumerators_of(const enumeration& source);
  void settle_enums();
  void report(description::severity level, std::string_view kind, const instance& subject,
              std::string_view message);

  const source_map& places_;
  bool report_each_;
  description::reading& out_;
  std::string_view module_;             ///< the name of the module that is being filled
  std::vector<const instance*> around_; ///< the instances in it that are, outermost first
  std::map<std::pair<const char*, std::size_t>, std::string_view> summaries_;
  std::vector<enum_use> enums_;
  std::unordered_map<const enumeration*, std::size_t> enum_index_;
  std::unordered_map<std::string, std::size_t> enum_spellings_; ///< how often each is wanted
  std::map<std::string_view, loss> losses_;                     ///< by their message
};

}
