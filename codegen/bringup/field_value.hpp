#pragma once

#include <tilehal/core/spec.hpp>

#include <string>

namespace codegen::bringup {

/// The value that `word` gives `field`. `word` is a number, an enumerator's name,
/// or "actual(N)". Throws if the library would refuse it; the message calls the field `subject`.
tilehal::register_bits stored_value(const tilehal::layout_spec& layout,
                                    const tilehal::field_spec& field, std::string word,
                                    unsigned radix, const std::string& subject);

}
