#include "bringup/log/line_parser.hpp"

#include <tilehal/core/integer.hpp>

#include <bit>

namespace codegen::bringup {

void logged_access::set_width(std::uint64_t count) {
  if (count > 8 || !std::has_single_bit(count))
    throw bad_line{"an access has 1, 2, 4 or 8 bytes, not " + std::to_string(count)};
  bytes = static_cast<unsigned>(count);
  mask &= tilehal::detail::low_bits(8 * bytes);
}

}
