#pragma once

#include <tilehal/description/model.hpp>
#include <tilehal/description/regs/sharing.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace codegen::overlay {

using namespace tilehal::description;

/// A name with wildcards.
struct choice {
  std::string pattern;   ///< an array's index is "%s"
  array_shape indices{}; ///< what stood between its braces, if anything

  /// Whether it gives no indices, or just those of `array`, which is null for a part that is none.
  [[nodiscard]] bool suits(const array_shape* array) const;
};

/// One level of a path: the names between `|`.
using step = std::vector<choice>;

/// A part that a path names. The innermost pointer that is set is the part.
struct target {
  module* in_module = nullptr; ///< for a member or field, the module that holds the layout
  member* in_member = nullptr;
  field* in_field = nullptr;
  enumerator* in_enumerator = nullptr;
  member* cluster = nullptr; ///< what holds `in_member`, unless its module does

  [[nodiscard]] item& named() const;
  [[nodiscard]] bool is_module() const { return in_member == nullptr; }
  [[nodiscard]] bool is_member() const { return in_member != nullptr && in_field == nullptr; }
  [[nodiscard]] bool is_register() const { return is_member() && !in_member->is_cluster; }
  [[nodiscard]] bool is_field() const { return in_field != nullptr && in_enumerator == nullptr; }
  /// The shape of a member or field; null for any other part.
  [[nodiscard]] const array_shape* array() const;
  /// The members of a module or cluster.
  [[nodiscard]] std::vector<member>& members(device& chip) const;
};

/// The steps of a path, or of its start. Mistakes go to `words`.
std::vector<step> read_steps(line_words& words, const word& path);

/// What each `*` of `pattern` stands for in `name`, if that matches it in any letter case.
std::optional<std::vector<std::string_view>> match(std::string_view pattern, std::string_view name);

/// `name` as a path spells it, with "{}" for an array's index.
std::string shown(std::string_view name);

/// Every part that `path` names, each once, outer ones first.
std::vector<target> select(device& chip, const std::vector<step>& path);

/// Says where `path`, which names nothing, goes astray.
std::string explain_no_match(device& chip, std::vector<step> path);

}
