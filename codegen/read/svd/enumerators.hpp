#pragma once

#include "read/svd/defect_log.hpp"
#include "read/svd/element.hpp"

namespace codegen::svd {

/// The enumerators of all the sets of values in `owner`, a field of `bits` bits. A name that the
/// read and the write set give to one value becomes one enumerator.
std::vector<enumerator> read_enumerators(const element& owner, std::uint32_t bits, text_pool& texts,
                                         defect_log& log);

/// The names that a `<dimArrayIndex>` gives to an array's indices.
enumeration read_index_names(const element& names, text_pool& texts, defect_log& log);

}
