#pragma once

#include <tilehal/description/model.hpp>

#include <string>

// A part's properties for people to read, in the words of `.regs`, with spaces between them.
namespace codegen {

/// How a field may be used: "rw", "w1c locked", "rw singlepulse".
std::string access_traits(const tilehal::description::field& part);

/// What its numbers mean, and which may be written: "minus-one", "signed range 1..9", or nothing.
std::string value_traits(const tilehal::description::field& part);

/// How a register lies on the bus: "counter high-first", or nothing.
std::string bus_traits(const tilehal::description::member& reg);

/// What a set, clear or toggle register does to another: "sets OUT", or nothing.
std::string twin_traits(const tilehal::description::member& reg);

/// " (when read)", " (when written)", or nothing.
std::string usage_note(tilehal::enum_usage usage);

}
