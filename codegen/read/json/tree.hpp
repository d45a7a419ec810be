#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// A tree of JSON values with their line numbers, which nlohmann's own tree does not keep.
namespace codegen::json {

/// Objects and arrays nest at most this deep.
inline constexpr std::size_t max_depth = 64;

/// Something wrong at a line of the file.
struct fault : std::runtime_error {
  fault(std::uint32_t at, const std::string& message) : std::runtime_error{message}, line{at} {}
  std::uint32_t line;
};

struct value {
  enum class shape : std::uint8_t { null, scalar, array, object };

  shape kind = shape::null;
  std::uint32_t line = 0;
  std::string key{};  ///< its name in the object that holds it
  std::string text{}; ///< a string's characters, or how a number or a truth value is spelt
  std::vector<value> children{};
};

/// Parses `text`. Throws `fault` if it is not JSON.
value parse(std::string_view text);

}
