#pragma once

#include <tilehal/core/value.hpp>

#include <nlohmann/json.hpp>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace reference {

/// One step of a scenario. Its inputs have paths, as "/x/wrap". It knows which were never asked
/// for, so that an input that the runner does not understand cannot pass unseen.
class step {
public:
  explicit step(const nlohmann::json& source) : all_(source.flatten()), unread_(all_) {}

  /// Whether there is an input at `path` or below it.
  [[nodiscard]] bool has(const std::string& path) const {
    for (const auto& each : all_.items())
      if (each.key() == path || each.key().starts_with(path + '/'))
        return true;
    return false;
  }

  bool is_null(const std::string& path) { return take(path).is_null(); }
  std::string text(const std::string& path) { return take(path).get<std::string>(); }
  std::int64_t integer(const std::string& path) { return take(path).get<std::int64_t>(); }
  tilehal::checked_value<std::int64_t> number(const std::string& path) { return {integer(path)}; }

  bool flag(const std::string& path, bool otherwise = false) {
    if (!has(path))
      return otherwise;
    return take(path).is_boolean() ? take(path).get<bool>() : integer(path) != 0;
  }

  /// Assigns the number at `path`, if there is one.
  template <class Member> void fill(Member& member, const std::string& path) {
    if (has(path))
      member = number(path);
  }

  /// The position in `choices` of the text at `path`.
  std::size_t choice(const std::string& path, const std::vector<std::string>& choices) {
    for (std::size_t i = 0; i < choices.size(); ++i)
      if (choices[i] == text(path))
        return i;
    throw std::runtime_error{path + " is " + text(path) + ", which the runner does not know"};
  }

  /// Throws if an input was never asked for.
  void finish() const {
    if (!unread_.empty())
      throw std::runtime_error{"the runner does not know the inputs " + unread_.dump()};
  }

private:
  const nlohmann::json& take(const std::string& path) {
    unread_.erase(path);
    return all_.at(path);
  }

  nlohmann::json all_;
  nlohmann::json unread_;
};

}
