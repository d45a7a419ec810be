#pragma once

#include <tilehal/ckernel/detail/binding.hpp>
#include <tilehal/ckernel/detail/copy_setup.hpp>
#include <tilehal/ckernel/dst.hpp>

#include <cstdint>

namespace ckernel::inline TILEHAL_ABI {
inline namespace TILEHAL_CKERNEL_BINDING {

/// Prepares to transpose tiles of `icb`, and to pack them to `ocb`.
inline void transpose_wh_init(std::uint32_t icb, std::uint32_t ocb) {
  detail::init_copies(
      {"transpose_wh_init: icb", "transpose_wh_init: ocb", "transpose_wh_init: icb"}, icb, ocb,
      detail::unpacking::transposed);
}

/// The same, with the packer left as it is.
inline void transpose_wh_init_short(std::uint32_t icb) {
  detail::init_input("transpose_wh_init_short: icb", icb, detail::unpacking::transposed);
}

/// Puts the transpose of a waiting tile of `icb`, counted from the front, into Dst.
inline void transpose_wh_tile(std::uint32_t icb, std::uint32_t itile, std::uint32_t idst) {
  detail::load_tile({"transpose_wh_tile", "transpose_wh_tile: icb", "transpose_wh_tile: itile",
                     "transpose_wh_tile: idst"},
                    icb, itile, idst, true);
}

}
}
