#pragma once

#include <tilehal/description/model.hpp>

#include <string>

namespace codegen {

/// `chip` as `.regs` text, from which `read_regs` gives it back, its locations aside.
std::string write_regs(const tilehal::description::device& chip);

}
