#pragma once

#include <tilehal/ckernel/detail/binding.hpp>
#include <tilehal/ckernel/detail/errors.hpp>
#include <tilehal/ckernel/detail/optional_steps.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/tile/format.hpp>

#include <cstdint>

// Setting the engine up to read tiles: for a copy, a transpose or an untilize.
namespace ckernel::inline TILEHAL_ABI::detail {
inline namespace TILEHAL_CKERNEL_BINDING {

/// Whether the engine can read tiles of one format and write the other.
TILEHAL_INLINE bool copies(format_pair formats) {
  auto* part = dst_of(engine());
  return part != nullptr ? part->dst_tiles(formats) != 0 : engine().max_block(formats) != 0;
}

TILEHAL_INLINE void require_copies(const char* subject, format_pair formats) {
  require_or(copies(formats), [&] { fail_conversion(subject, formats, copies); });
}

/// The formats that the engine is set to for copies from `input` to `output`. Kernels often name an
/// output that they will not use with this input, so where the engine cannot convert, the input's
/// format is kept.
TILEHAL_INLINE format_pair copy_formats(const char* subject, data_format input,
                                        data_format output) {
  if (copies({input, output}))
    return {input, output};
  if (dst_of(engine()) != nullptr)
    require_copies(subject, {input, input});
  return {input, input};
}

/// Sets the engine up to read tiles, in place of any earlier init. If it cannot convert `formats`,
/// tiles can still go into Dst, but a pack fails unless the output's format is changed first.
inline void begin_copy(const char* subject, format_pair formats, unpacking how, bool packs_rows) {
  const format_pair usable = copy_formats(subject, formats.input, formats.output);
  const bool turns = how == unpacking::swapped_faces || how == unpacking::transposed;
  const auto turn = how == unpacking::transposed ? transposition::whole : transposition::faces;
  auto* part = dst_of(engine());
  if (turns)
    tilehal::require(optional::can_transpose(dst(subject), usable, turn), subject,
                     "the engine cannot transpose this format");

  kernel_state& kernel = state();
  kernel.leave_operation();
  if (turns) {
    optional::begin_transpose(*part, usable, turn);
  } else if (part != nullptr) {
    part->begin_copy(usable);
  } else if (how == unpacking::untilized || packs_rows) {
    if (const std::uint32_t most = optional::max_untilize_block(engine(), formats); most != 0)
      optional::begin_untilize(engine(), formats, most);
  }
  kernel.current = operation::copy;
  kernel.formats = formats;
  kernel.modes = {.unpack = how, .packs_rows = packs_rows, .cannot_convert = usable != formats};
}

/// A full init: it takes both formats from buffers, and keeps nothing.
inline void init_copies(const argument_names& names, std::uint32_t icb, std::uint32_t ocb,
                        unpacking how, bool packs_rows = false) {
  kernel_state& kernel = state();
  const format_pair formats{kernel.buffer(names.input, icb).format,
                            kernel.buffer(names.output, ocb).format};
  begin_copy(names.formats, formats, how, packs_rows);
}

/// A short init: it keeps the packer's format and mode.
inline void init_input(const char* subject, std::uint32_t icb, unpacking how) {
  kernel_state& kernel = state();
  const data_format input = kernel.buffer(subject, icb).format;
  const data_format output = kernel.current == operation::none ? input : kernel.formats.output;
  begin_copy(subject, {input, output}, how, kernel.modes.packs_rows);
}

/// Undoes `begin_untilize`. That is called only on an engine without Dst.
inline void end_untilize() {
  const kernel_state& kernel = state();
  const bool begun = kernel.modes.packs_rows || kernel.modes.unpack == unpacking::untilized;
  if (begun && dst_of(engine()) == nullptr)
    engine().end_tilize(kernel.formats);
}

/// Fails unless the engine can write `output` under the init in force.
inline void require_output(const char* subject, const circular_buffer& output) {
  const kernel_state& kernel = state();
  require_format(subject, output.format, kernel.formats.output);
  if (kernel.modes.cannot_convert)
    require_copies(subject, kernel.formats);
}

}
}
