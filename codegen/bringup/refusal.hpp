#pragma once

#include "bringup/catalog.hpp"

#include <tilehal/core/mistake.hpp>

#include <string>

namespace codegen::bringup {

/// Throws the error "SUBJECT: PROBLEM".
[[noreturn]] void refuse(const std::string& subject, const std::string& problem);

/// Throws if the library would refuse a store to `target` for `problem`. The message names the
/// fields that have the bits `at_fault`, and any overlay line that would settle it.
void require_none(tilehal::detail::mistake problem, const catalog& device, const match& target,
                  const register_bits& at_fault);

}
