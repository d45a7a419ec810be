#pragma once

#include "read/svd/defect_log.hpp"
#include "read/svd/element.hpp"

namespace codegen::svd {

/// The parts of an SVD file, whose texts go into `texts`. Throws `refusal` if `xml` is not
/// well-formed, is no SVD, or nests too deeply.
element_tree parse_document(std::string_view xml, std::string_view file, text_pool& texts,
                            defect_log& log);

}
