#pragma once

#include "overlay/edited_device.hpp"
#include "support/overlay_path.hpp"

#include <tilehal/description/regs/sharing.hpp>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace codegen::overlay {

/// A name with wildcards.
struct choice {
  std::string pattern;   ///< an array's index is "%s"
  array_shape indices{}; ///< what stood between its braces, if anything

  /// Whether this name gives no indices, or exactly those of `array`. `array` is null for a part
  /// that cannot be an array.
  [[nodiscard]] bool suits(const array_shape* array) const;
};

/// One level of a path: the names between `|`.
using step = std::vector<choice>;

/// Whether a step is `**`.
bool is_any_depth(const step& choices);

/// How a member lies in an element of a fold into clusters, for a path that goes through the fold.
struct fold_element {
  std::string_view before{}; ///< what the member's own name has before the name in the element
  std::string_view after{};
  bool after_has_own_index = false; ///< as for PMUX_{}, whose own name is PMUX1_{}
  std::uint64_t origin = 0;         ///< the offset that the element counts its members' from
};

/// A part that a path names. The innermost pointer that is set is the part.
struct target {
  module* in_module = nullptr; ///< the module that the path went through
  member* in_member = nullptr;
  field* in_field = nullptr;
  enumerator* in_enumerator = nullptr;
  member* cluster = nullptr;                ///< what holds `in_member`, unless its module does
  std::vector<std::string_view> captures{}; ///< what each `*` of the path's last name stood for
  std::optional<fold_element> element{};    ///< only for a member that is reached through a fold

  /// What a part beside this one is called, if the path would call it `name`. In CH{}.CTRL, that is
  /// CH1_LEN for LEN.
  [[nodiscard]] std::string own_name(std::string_view name) const;
  /// The offset of this member if, in what the path names as its holder, it lies at `offset`.
  [[nodiscard]] std::uint64_t own_offset(std::uint64_t offset) const {
    return offset + (element ? element->origin : 0);
  }
  /// Whether `as` applies. Through a fold, it would give one identifier to several neighbours.
  [[nodiscard]] bool takes_identifier() const { return !element.has_value(); }
  /// The module, cluster or register that holds this member or field.
  [[nodiscard]] target holder() const { return {in_module, is_field() ? in_member : cluster}; }
  [[nodiscard]] item& named() const;
  [[nodiscard]] bool is_module() const { return in_member == nullptr; }
  [[nodiscard]] bool is_member() const { return in_member != nullptr && in_field == nullptr; }
  [[nodiscard]] bool is_register() const { return is_member() && !in_member->is_cluster; }
  [[nodiscard]] bool is_field() const { return in_field != nullptr && in_enumerator == nullptr; }
  /// The shape of a member or field; null for any other part.
  [[nodiscard]] const array_shape* array() const;
  /// The members of a module or cluster.
  [[nodiscard]] std::vector<member>& members(edited_device& edited) const;
  /// The folds of a module, cluster or register.
  [[nodiscard]] std::vector<fold>& folds(edited_device& edited) const;
  /// The list that has `in_member`.
  [[nodiscard]] std::vector<member>& siblings(edited_device& edited) const;
};

/// The target for `part`, which lies directly in `outer`.
target below(const target& outer, module& part);
target below(const target& outer, member& part);
target below(const target& outer, field& part);
target below(const target& outer, enumerator& part);

/// Calls `visit` with `part` if it is a register, or with each register in it if it is a module or
/// cluster.
void for_each_register(edited_device& edited, const target& part,
                       const std::function<void(member&)>& visit);

/// The steps of a path, or of its start. Mistakes go to `words`.
std::vector<step> read_steps(line_words& words, const word& path);

/// Every part that `path` names, each once, outer ones first. Their `captures` are filled in only
/// if `capture` is set.
std::vector<target> select(edited_device& edited, const std::vector<step>& path,
                           bool capture = false);

/// For a `path` that names nothing, says at which step it stops matching.
std::string explain_no_match(edited_device& edited, std::vector<step> path);

}
