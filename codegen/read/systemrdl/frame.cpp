#include "read/systemrdl/frame.hpp"

#include <fmt/format.h>

namespace codegen::systemrdl {

using expression::value;
using expression::value_kind;

value frame::look_up(const node& named) const {
  const std::string_view word = named.first->text();
  if (word == "true" || word == "false")
    return value::boolean(word == "true");
  if (is_value_keyword(word))
    return {.kind = value_kind::keyword, .text = word == "wr" ? "rw" : word};
  const auto meaning = design_.meanings.find(&named);
  if (meaning == design_.meanings.end())
    return {.kind = value_kind::instance};
  if (const auto* constant = std::get_if<value>(&meaning->second))
    return *constant;

  // A nested type can be instantiated only inside the type that defines it, so the owner of any
  // parameter that it names is among the instances around it.
  const auto& [owner, index] = std::get<parameter_use>(meaning->second);
  const frame* holder = this;
  while (holder != nullptr && holder->type_ != owner)
    holder = holder->outer_;
  if (holder == nullptr || index >= holder->values_.size() || !holder->values_[index])
    throw fault{"parameter", named.begin, fmt::format("the parameter {} has no value here", word)};
  return *holder->values_[index];
}

}
