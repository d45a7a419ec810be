#include "parts.hpp"

#include <tilehal/backend/mock.hpp>
#include <tilehal/tilehal.hpp>

// Compiled twice, with and without exceptions, and linked with -flto. Both halves give the same
// generated objects to a mock.
std::uint32_t with_exceptions();
std::uint32_t without_exceptions();

#if defined(__cpp_exceptions)
int main() { return with_exceptions() == 0x30 && without_exceptions() == 0x30 ? 0 : 1; }

std::uint32_t with_exceptions() {
#else
std::uint32_t without_exceptions() {
#endif
  tilehal::mock bus{parts::plain};
  const tilehal::mock whole{parts::Device};
  return tilehal::open(bus, parts::plain).read(parts::plain.ctrl).raw() &
         whole.peek<std::uint32_t>(0x4002'0000);
}
