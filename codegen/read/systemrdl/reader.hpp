#pragma once

#include "read/formats.hpp"
#include "read/systemrdl/preprocessor.hpp"

namespace codegen {

/// Reads SystemRDL 2.0 files, in order, as one design. The steps are: `preprocessor` (text to
/// text), `parse_file` (syntax), `binder` (definitions), `elaborate` (instances) and `make_device`.
tilehal::description::reading read_systemrdl(const read_request& request);

/// Reads SystemRDL files as one design, with included files supplied by `open` in place of the file
/// system.
tilehal::description::reading read_systemrdl_from(std::span<const source_text> files,
                                                  const input_options& options,
                                                  const systemrdl::file_opener& open);

}
