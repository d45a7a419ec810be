#pragma once

#include <tilehal/ckernel/call_site.hpp>
#include <tilehal/ckernel/detail/binding.hpp>
#include <tilehal/ckernel/detail/copy_setup.hpp>
#include <tilehal/ckernel/detail/errors.hpp>
#include <tilehal/ckernel/tilize.hpp>
#include <tilehal/core/failure.hpp>

#include <cstdint>

// Changing one format under the init in force. Dst keeps its tiles. On a card, the forms that name
// the old buffer do nothing if it has the new buffer's format.
namespace ckernel::inline TILEHAL_ABI {

namespace detail {
inline namespace TILEHAL_CKERNEL_BINDING {

inline void change_formats(const char* subject, format_pair formats) {
  kernel_state& kernel = state();
  if (kernel.current != operation::none && formats == kernel.formats)
    return;
  if (kernel.current == operation::tilize) {
    // The other format may change next, so a pair without a path fails only when it is used.
    kernel.modes.cannot_convert = engine().max_block(formats) < kernel.block;
    if (!kernel.modes.cannot_convert)
      set_up_tilize(formats, kernel.block, kernel.modes.cuts_to_tf32);
    kernel.formats = formats;
  } else if (kernel.current == operation::reduce && formats.input == kernel.formats.input) {
    auto& part = dst(subject);
    const auto reduces = [&](format_pair f) { return part.reduce_tiles(f, f.input) != 0; };
    require_or(reduces(formats), [&] { fail_conversion(subject, formats, reduces); });
    kernel.reduce.formats = kernel.formats = formats;
    part.begin_reduce(kernel.reduce);
  } else {
    begin_copy(subject, formats, kernel.modes.unpack, kernel.modes.packs_rows);
  }
}

inline void change_output(const char* subject, std::uint32_t cb) {
  kernel_state& kernel = state();
  const data_format output = kernel.buffer(subject, cb).format;
  const data_format input = kernel.current == operation::none ? output : kernel.formats.input;
  change_formats(subject, {input, output});
}

}
}

inline namespace TILEHAL_CKERNEL_BINDING {

/// Makes the unpacker read the format of `new_cb`. This ends a reduction if the format differs.
/// `to_from_int8` is not needed, since every change sets the integer switches too.
template <bool to_from_int8 = false>
void reconfig_data_format_srca(std::uint32_t new_cb, call_site where = {}) {
  const detail::watched_call call{"reconfig_data_format_srca", where};
  if (auto* w = call.listener())
    w->setup.set_format(detail::format_user::srca, new_cb);
  auto& kernel = detail::state();
  const data_format input = kernel.buffer("reconfig_data_format_srca: new", new_cb).format;
  const bool first = kernel.current == detail::operation::none;
  detail::change_formats("reconfig_data_format_srca",
                         {input, first ? input : kernel.formats.output});
}

/// Changes the format of the first operand from that of `old_cb` to that of `new_cb`.
template <bool to_from_int8 = false>
void reconfig_data_format_srca(std::uint32_t old_cb, std::uint32_t new_cb, call_site where = {}) {
  const detail::watched_call call{"reconfig_data_format_srca", where};
  if (auto* w = call.listener())
    w->setup.change_format(detail::format_user::srca, old_cb, new_cb);
  detail::require_buffer_id("reconfig_data_format_srca: old", old_cb);
  reconfig_data_format_srca(new_cb);
}

/// Sets the format of the second operand, which only a reduction reads, to that of `new_cb`.
template <bool to_from_int8 = false>
void reconfig_data_format_srcb(std::uint32_t new_cb, call_site where = {}) {
  const detail::watched_call call{"reconfig_data_format_srcb", where};
  if (auto* w = call.listener())
    w->setup.set_format(detail::format_user::srcb, new_cb);
  detail::require_buffer_id("reconfig_data_format_srcb: new", new_cb);
}

/// Changes the format of the second operand from that of `old_cb` to that of `new_cb`.
template <bool to_from_int8 = false>
void reconfig_data_format_srcb(std::uint32_t old_cb, std::uint32_t new_cb, call_site where = {}) {
  const detail::watched_call call{"reconfig_data_format_srcb", where};
  if (auto* w = call.listener())
    w->setup.change_format(detail::format_user::srcb, old_cb, new_cb);
  detail::require_buffer_id("reconfig_data_format_srcb: old", old_cb);
  reconfig_data_format_srcb(new_cb);
}

/// Sets the formats of both operands.
template <bool to_from_int8 = false>
void reconfig_data_format(std::uint32_t srca_new_cb, std::uint32_t srcb_new_cb,
                          call_site where = {}) {
  const detail::watched_call call{"reconfig_data_format", where};
  if (auto* w = call.listener()) {
    w->setup.set_format(detail::format_user::srca, srca_new_cb);
    w->setup.set_format(detail::format_user::srcb, srcb_new_cb);
  }
  reconfig_data_format_srcb(srcb_new_cb);
  reconfig_data_format_srca(srca_new_cb);
}

/// Changes the format of each operand from that of its old buffer to that of its new one.
template <bool to_from_int8 = false>
void reconfig_data_format(std::uint32_t srca_old_cb, std::uint32_t srca_new_cb,
                          std::uint32_t srcb_old_cb, std::uint32_t srcb_new_cb,
                          call_site where = {}) {
  const detail::watched_call call{"reconfig_data_format", where};
  if (auto* w = call.listener()) {
    w->setup.change_format(detail::format_user::srca, srca_old_cb, srca_new_cb);
    w->setup.change_format(detail::format_user::srcb, srcb_old_cb, srcb_new_cb);
  }
  reconfig_data_format_srcb(srcb_old_cb, srcb_new_cb);
  reconfig_data_format_srca(srca_old_cb, srca_new_cb);
}

/// Makes the packer write the format of `new_cb`.
inline void pack_reconfig_data_format(std::uint32_t new_cb, call_site where = {}) {
  const detail::watched_call call{"pack_reconfig_data_format", where};
  if (auto* w = call.listener())
    w->setup.set_format(detail::format_user::packer, new_cb);
  detail::change_output("pack_reconfig_data_format: new", new_cb);
}

/// Changes the packer's format from that of `old_cb` to that of `new_cb`.
inline void pack_reconfig_data_format(std::uint32_t old_cb, std::uint32_t new_cb,
                                      call_site where = {}) {
  const detail::watched_call call{"pack_reconfig_data_format", where};
  if (auto* w = call.listener())
    w->setup.change_format(detail::format_user::packer, old_cb, new_cb);
  detail::require_buffer_id("pack_reconfig_data_format: old", old_cb);
  pack_reconfig_data_format(new_cb);
}

}
}
