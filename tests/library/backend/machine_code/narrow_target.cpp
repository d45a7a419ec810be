// What `direct` refuses on a 32-bit target. The tests read the compiler's output.
#include <tilehal/backend/direct.hpp>

#if defined(TOO_WIDE)
std::uint64_t split() { return tilehal::direct::read<std::uint64_t>(0x4000'0000); }
#else
void too_far() { tilehal::direct::write<std::uint32_t>(0x200'4000'0000, 1); }
#endif
