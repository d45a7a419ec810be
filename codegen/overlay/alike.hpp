#pragma once

#include "overlay/edited_device.hpp"

#include <vector>

namespace codegen::overlay {

/// Whether the `elements` of a fold differ only in their names, summaries and places, and in what
/// was guessed about them. If so, `first` gets the doubts of all, so that it can stand for them.
/// `elements` are copies, without deleted parts.
bool merge_if_alike(field& first, std::vector<field> elements, const fold& asked, text_pool& texts);
bool merge_if_alike(member& first, std::vector<member> elements, const fold& asked,
                    text_pool& texts);

}
