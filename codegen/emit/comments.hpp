#pragma once

#include <tilehal/description/model.hpp>

#include <cstdint>
#include <string>

// What an editor shows for each member of a generated header. `position` is an element's, or
// `scope_name::whole`.
namespace codegen {

namespace description = tilehal::description;

std::string comment_on(const description::module& module);
std::string comment_on(const description::member& member, std::uint32_t position);
std::string comment_on(const description::field& field, const description::member& reg,
                       std::uint32_t position);

}
