#pragma once

#include "bringup/request.hpp"

#include <tilehal/description/model.hpp>

#include <string>

namespace codegen::bringup {

/// `decode --format transaction`: prints the operations of an AI Engine transaction binary by tile,
/// register and field. Throws, before it prints anything, if the binary is damaged or is for
/// another generation than the device.
void decode_transaction(const request& asked, tilehal::description::device chip,
                        const std::string& file);

}
