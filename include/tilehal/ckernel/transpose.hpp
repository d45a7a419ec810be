#pragma once

#include <tilehal/ckernel/call_site.hpp>
#include <tilehal/ckernel/detail/binding.hpp>
#include <tilehal/ckernel/detail/copy_setup.hpp>
#include <tilehal/ckernel/dst.hpp>

#include <cstdint>

namespace ckernel::inline TILEHAL_ABI {
inline namespace TILEHAL_CKERNEL_BINDING {

/// Starts the hardware up, to transpose tiles of `icb` and to pack them to `ocb`.
inline void transpose_wh_init(std::uint32_t icb, std::uint32_t ocb, call_site where = {}) {
  const detail::watched_call call{"transpose_wh_init", where};
  if (auto* w = call.listener()) {
    w->setup.start_up(icb, icb, ocb);
    w->setup.init(detail::routine::transpose, icb);
  }
  detail::init_copies(
      {"transpose_wh_init: icb", "transpose_wh_init: ocb", "transpose_wh_init: icb"}, icb, ocb,
      detail::unpacking::transposed);
}

/// Prepares to transpose tiles of `icb`. On a card it changes no format, and needs a full init
/// before it.
inline void transpose_wh_init_short(std::uint32_t icb, call_site where = {}) {
  const detail::watched_call call{"transpose_wh_init_short", where};
  if (auto* w = call.listener())
    w->setup.init(detail::routine::transpose, icb);
  detail::init_input("transpose_wh_init_short: icb", icb, detail::unpacking::transposed);
}

/// Puts the transpose of a waiting tile of `icb`, counted from the front, into Dst.
inline void transpose_wh_tile(std::uint32_t icb, std::uint32_t itile, std::uint32_t idst,
                              call_site where = {}) {
  const detail::watched_call call{"transpose_wh_tile", where};
  if (auto* w = call.listener()) {
    w->setup.unpack(detail::routine::transpose, icb);
    w->dst.write(idst);
  }
  detail::load_tile({"transpose_wh_tile", "transpose_wh_tile: icb", "transpose_wh_tile: itile",
                     "transpose_wh_tile: idst"},
                    icb, itile, idst, true);
}

}
}
