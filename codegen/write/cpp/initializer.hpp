#pragma once

#include "write/literals.hpp"

#include <tilehal/core/spec.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>
#include <string_view>

namespace codegen {

/// Appends designated initializers in braces, and leaves out members that have their default.
class initializer {
public:
  explicit initializer(std::string& out) : out_{out} { out_ += '{'; }
  initializer(const initializer&) = delete;
  initializer& operator=(const initializer&) = delete;
  ~initializer() { out_ += '}'; }

  /// Starts a member, whose value the caller appends.
  std::string& member(std::string_view name) {
    return out_.append(out_.back() == '{' ? "." : ", .").append(name).append(" = ");
  }
  void count(std::string_view name, std::uint64_t value, bool always = false) {
    if (value != 0 || always)
      member(name) += fmt::format_int{value}.c_str();
  }
  void bits(std::string_view name, std::uint64_t value, bool always = false) {
    if (value != 0 || always)
      member(name) += number_literal(value);
  }
  void flag(std::string_view name, bool value, bool usual = false) {
    if (value != usual)
      member(name) += value ? "true" : "false";
  }
  void bits(std::string_view name, const tilehal::register_bits& value) {
    if ((value >> 64) != 0)
      member(name) += fmt::format("{{{:#x}}}", fmt::join(value.words, ", "));
    else
      bits(name, value.words[0]);
  }

private:
  std::string& out_;
};

/// Adds the member `array`, unless the part is no array.
inline void add_array(initializer& row, const tilehal::array_spec& array) {
  if (array.count == 0)
    return;
  initializer shape{row.member("array")};
  shape.count("count", array.count);
  shape.bits("stride", array.stride);
  shape.count("first", array.first);
  if (array.labels != nullptr)
    shape.member("labels") += string_literal(array.labels);
  shape.flag("numbered", array.numbered);
  if (array.dimensions != nullptr)
    shape.member("dimensions") += string_literal(array.dimensions);
  if (array.label_base != tilehal::array_spec{}.label_base)
    shape.count("label_base", array.label_base);
}

}
