#pragma once

#include "bringup/request.hpp"

#include <tilehal/description/model.hpp>

#include <string>

namespace codegen::bringup {

/// `decode --format transaction`: prints the operations of an AI Engine transaction binary, or of
/// each in an ELF, by tile, register and field. Throws, before it prints anything, if the binary is
/// damaged or is for another generation than the device.
void decode_transaction(const request& asked, tilehal::description::device chip,
                        const std::string& file);

/// `decode --format cdo`: prints the commands of a CDO, or of each in a PDI or an xclbin, by tile,
/// register and field. Throws, before it prints anything, if the file is damaged.
void decode_cdo(const request& asked, tilehal::description::device chip, const std::string& file);

}
