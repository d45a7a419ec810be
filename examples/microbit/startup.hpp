#pragma once

#include <cstdint>

namespace microbit {

/// The firmware's own code, which the reset handler calls once its variables are set up.
[[noreturn]] void run();

/// Ends the emulator, or a debugger's session, with `status`.
[[noreturn]] void stop(std::uint32_t status);

}
