#pragma once

#include <string>

namespace support {

/// Reports that the calling test case cannot run here; the case must then return. Unless another
/// case fails, CTest shows the program as skipped. `reason` reads like "there is no gdb".
void skip(const std::string& reason);

/// Returns whether the file or folder `path` is absent, and then reports a skip. It is for vendors'
/// files, which the project cannot contain, so CI accepts this skip.
[[nodiscard]] bool skip_without_vendor_file(const std::string& path);

}
