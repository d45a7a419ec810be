#pragma once

#include "bringup/backend.hpp"

#include <memory>
#include <string>

namespace codegen::bringup {

/// An NPU's core dump, which can only be read. It moves the device onto the dump's own tiles.
std::unique_ptr<backend> core_dump_backend(const std::string& path);

/// A file that stands for the address space from 0. It refuses an AI Engine's core dump, whose
/// tiles lie elsewhere in the file, and so would be shown under other tiles' names.
std::unique_ptr<backend> file_backend_unless_core_dump(const std::string& path);

}
