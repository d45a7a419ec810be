#pragma once

#include <string_view>

namespace codegen::overlay {

/// What is left of `name` after the words of `holder` and all before them: UART_CTL_TXE in the
/// register CTL gives TXE. Words are parted by '_'. Gives `name` itself if it lacks those words, or
/// if nothing but an array's index would be left.
std::string_view without_holder(std::string_view name, std::string_view holder);

}
