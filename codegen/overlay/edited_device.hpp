#pragma once

#include "overlay/deep_index.hpp"
#include "overlay/twin_links.hpp"

#include <tilehal/description/model.hpp>

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

namespace codegen::overlay {

using namespace tilehal::description;

/// A device that an overlay is changing. Its indexes let a rule find the parts that it names
/// without a search of the whole device. Modules and members do not move in memory: a deleted part
/// only gets a mark, and `settle` removes it at the end.
class edited_device {
public:
  explicit edited_device(device& edited);

  device& chip;
  twin_links twins;

  /// The module that holds the layout of `instance`.
  [[nodiscard]] module& owner_of(const module& instance) { return *group_of(instance).owner; }

  /// The modules that share the layout of `instance`, including itself and deleted ones.
  [[nodiscard]] const std::vector<module*>& sharers_of(const module& instance) {
    return group_of(instance).all;
  }
  /// How many of those are not deleted.
  [[nodiscard]] std::size_t living_sharers(const module& instance) {
    return group_of(instance).living;
  }

  /// The entries of `list` whose names may match `pattern`, in their order.
  std::vector<module*> candidates(std::vector<module>& list, std::string_view pattern);
  std::vector<member*> candidates(std::vector<member>& list, std::string_view pattern);

  /// The members at any depth below `cluster`, or else `in_module`, or else the device, that may
  /// match one of `patterns`, or hold a field or an enumerator that may.
  std::vector<const deep_index::place*> deep_candidates(module* in_module, member* cluster,
                                                        std::span<const std::string_view> patterns);

  /// Records that `part`, or its fields or their enumerators, may have new names.
  void note_new_names(const member& part);

  /// The entry of `list` that C++ knows as `identifier` because its own name is taken, or null.
  template <std::derived_from<item> Item>
  Item* namesake_called(std::vector<Item>& list, std::string_view identifier);

  /// The device's enum of this name, which is added if there is none.
  enumeration& enum_called(std::string_view name);

  void rename(module& named, std::string_view name);
  /// Only gives the new name. `redirect_twins` makes other registers follow it.
  void rename(std::vector<member>& list, member& named, std::string_view name);

  /// Points the registers that set, clear or toggle `served` at `name`, or at nothing if that is
  /// empty. They stay as they are if another entry of `list` has the name of `served`.
  void redirect_twins(std::vector<member>& list, const member& served, std::string_view name);

  /// Deletes a module. If it holds a shared layout, the first remaining module takes that over.
  void remove(module& leaving);
  static void remove(item& leaving);
  [[nodiscard]] static bool is_removed(const item& named);

  /// Takes the deleted parts out of `items`, and out of the parts that remain.
  template <std::derived_from<item> Item> static void sweep(std::vector<Item>& items) {
    std::erase_if(items, is_removed);
    for (Item& each : items)
      sweep_within(each);
  }

  /// Takes the deleted parts out of `part`, at every depth.
  template <std::derived_from<item> Item> static void sweep_within(Item& part) {
    if constexpr (requires { part.members; })
      sweep(part.members);
    if constexpr (requires { part.fields; })
      sweep(part.fields);
    if constexpr (requires { part.enumerators; })
      sweep(part.enumerators);
  }

  /// Takes the deleted parts out, and brings each `like` and each twin up to date. This must be the
  /// last call.
  void settle(diagnostics& found);

private:
  struct layout_group {
    module* owner = nullptr;
    std::vector<module*> all{};
    std::size_t living = 0;
    std::size_t next_heir = 0; ///< all before this one are deleted
  };
  struct namesake {
    std::size_t position;
    std::string_view name;
  };
  /// Positions in a list, by name in lower case. A renamed entry is also left under its old name.
  using name_index = std::multimap<std::string, std::size_t, std::less<>>;

  layout_group& group_of(const module& instance) {
    return groups_[group_at_[static_cast<std::size_t>(&instance - chip.modules.data())]];
  }
  template <class Item> name_index& index_of(const std::vector<Item>& list);
  template <class Item>
  std::vector<Item*> look_up(std::vector<Item>& list, std::string_view pattern);

  std::vector<layout_group> groups_;
  std::vector<std::size_t> group_at_;                 ///< for each module
  std::unordered_map<const void*, name_index> names_; ///< by the address of a list's entries
  std::unordered_map<const void*, std::map<std::string, namesake>> namesakes_; ///< likewise
  std::unordered_map<std::string_view, std::size_t> enums_;
  std::unordered_map<const void*, deep_index> deep_indexes_; ///< by their cluster or layout group
  std::vector<const member*> changes_; ///< what `note_new_names` was told, in order
};

}
