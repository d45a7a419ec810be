#pragma once

#include "bringup/log/line_parser.hpp"
#include "bringup/records.hpp"

namespace codegen::bringup {

/// What an access means. If its width is known and it spans several registers or words, it gives a
/// record for each, with the lowest address in the lowest bits. Throws `bad_line` if the value is
/// too wide for every register at its address.
std::vector<record> decode_access(const catalog& device, const logged_access& access);

}
