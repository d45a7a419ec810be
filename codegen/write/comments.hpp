#pragma once

#include <tilehal/description/model.hpp>

#include <cstdint>
#include <string>

// The comment on each part in a generated C or C++ header. `position` picks one element of an
// array, or is `scope_name::whole` for the array itself.
namespace codegen {

namespace description = tilehal::description;

/// A module's name, place and summary.
std::string comment_on(const description::module& module);

/// A family's name, members and summary.
std::string comment_on(const description::family& family);

/// A register's, cluster's or window's name, offset and summary, with a register's width and reset.
std::string comment_on(const description::member& member, std::uint32_t position);

/// The name, bits, access, reset value and summary of a field of `reg`.
std::string comment_on(const description::field& field, const description::member& reg,
                       std::uint32_t position);

}
