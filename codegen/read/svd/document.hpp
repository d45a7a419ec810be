#pragma once

#include "read/svd/defect_log.hpp"
#include "read/svd/element.hpp"

namespace codegen::xml {
class document;
}

namespace codegen::svd {

/// The parts of an SVD file, whose texts are copied into `texts`. Reports every element, attribute
/// and text that has no place in SVD. Throws `refusal` if the file is not SVD, or nests too deeply.
element_tree read_elements(const xml::document& source, std::string_view file, text_pool& texts,
                           defect_log& log);

}
