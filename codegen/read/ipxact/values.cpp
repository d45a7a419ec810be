#include "read/ipxact/values.hpp"

#include "read/expression/arithmetic.hpp"
#include "read/expression/limits.hpp"
#include "read/expression/parser.hpp"
#include "support/input_options.hpp"

#include <fmt/core.h>

namespace codegen::ipxact {

using expression::fault;
using expression::value;
using tilehal::register_bits;

values::values(pugi::xml_node component, std::span<const std::string> overrides,
               const source_file& file, description::text_pool& texts)
    : file_{file}, evaluator_{expression::dialect::ipxact, texts} {
  component.find_node([&](pugi::xml_node each) {
    if (const std::string_view id = attribute_of(each, "parameterId"); !id.empty())
      parameters_.emplace(id, parameter{each});
    return false; // so that every node is visited
  });
  for (const std::string& each : overrides) {
    const auto [name, spelling] = split_parameter(each);
    const bool is_id = parameters_.contains(name);
    std::size_t matches = 0;
    for (auto& [id, candidate] : parameters_) {
      if (is_id ? id != name : xml::text_of(child_of(candidate.holder, "name")) != name)
        continue;
      candidate.override_text = spelling;
      ++matches;
    }
    if (matches != 1)
      throw description::diagnostic{
          description::severity::error, "parameter", file.locate(component),
          description::text{"--parameter ", name, ": the component has ", matches,
                            " parameters with that name and a parameterId"}};
  }
}

value values::evaluate(pugi::xml_node holder, std::string text) const {
  evaluator_.allow(expression::limits::steps_per_part);
  const std::string& kept = texts_.emplace_back(std::move(text));
  try {
    return evaluator_.evaluate(expression::parse_expression(kept, nodes_), *this);
  } catch (const fault& found) {
    const std::string message =
        fmt::format("<{}> is '{:.80}': {}", local_name(holder.name()), kept, found.message);
    if (found.kind == "limit")
      throw description::diagnostic{description::severity::error, "limit", file_.locate(holder),
                                    description::text{message}};
    throw defect{"bad-expression", holder, message};
  }
}

value values::look_up(const expression::node& named) const {
  const std::string_view id = named.first->text();
  const auto found = parameters_.find(id);
  if (found == parameters_.end() && (id == "true" || id == "false"))
    return value::boolean(id == "true");
  if (found == parameters_.end())
    throw fault{"bad-expression", named.begin, fmt::format("{} is the ID of no parameter", id)};
  parameter& used = found->second;
  if (used.failure)
    throw defect{*used.failure};
  if (used.known)
    return *used.known;
  const pugi::xml_node stated = child_of(used.holder, "value");
  const pugi::xml_node holder = stated ? stated : used.holder;
  // Set this failure first: a look-up during the evaluation means that it depends on itself.
  used.failure = {"bad-expression", holder, fmt::format("the parameter {} depends on itself", id)};
  try {
    used.known = evaluate(holder, used.override_text.value_or(xml::text_of(stated)));
  } catch (const defect& found_in_value) {
    used.failure = found_in_value;
    throw;
  }
  used.failure.reset();
  return *used.known;
}

register_bits values::any_number(pugi::xml_node holder) {
  const value result = evaluate(holder, xml::text_of(holder));
  if (result.kind != expression::value_kind::number)
    throw defect{"bad-expression", holder,
                 fmt::format("<{}> is not a number", local_name(holder.name()))};
  return result.bits;
}

std::uint64_t values::number(pugi::xml_node holder, std::uint64_t largest) {
  const register_bits result = any_number(holder);
  if (expression::is_less(largest, result))
    throw defect{"bad-expression", holder,
                 fmt::format("<{}> is outside 0..{:#x}", local_name(holder.name()), largest)};
  return result.words[0];
}

register_bits values::bits(pugi::xml_node holder, std::uint32_t width) {
  const register_bits result = any_number(holder);
  return evaluator_.is_negative(result) ? result & register_bits::mask(0, width) : result;
}

}
