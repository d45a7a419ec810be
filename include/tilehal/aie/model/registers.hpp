#pragma once

#include <tilehal/aie/model/dma.hpp>

#include <cstdint>
#include <optional>
#include <string>

// What a load or a store at each offset of a tile does.
namespace tilehal::inline TILEHAL_ABI::aie::model::detail {

/// Idle 0, starting 1, running 2.
inline std::uint32_t state_code(const channel& of) {
  return of.next == phase::idle ? 0 : of.next == phase::load ? 1 : 2;
}

/// AIE1 shows both channels of a direction in one word.
inline std::uint32_t aie1_status(const channel* pair) {
  std::uint32_t word = 0;
  for (unsigned n = 0; n < 2; ++n) {
    const channel& of = pair[n];
    word |= state_code(of) << 2 * n | flag(of.waiting && of.next == phase::acquire, 4 + n) |
            static_cast<std::uint32_t>(of.queue.size()) << (6 + 3 * n) |
            of.descriptor << (16 + 4 * n) | flag(of.overflow, 28 + n);
  }
  return word;
}

inline std::uint32_t aie_ml_status(const channel& of) {
  return state_code(of) | flag(of.waiting, of.next == phase::acquire ? 2 : 4) |
         flag(of.error != fault::none, static_cast<unsigned>(of.error)) | flag(of.overflow, 18) |
         flag(of.busy(), 19) | static_cast<std::uint32_t>(of.queue.size()) << 20 |
         of.descriptor << 24;
}

/// The first channel that a status register at `offset` shows, or null.
inline channel* shown_by_status(tile& owner, std::uint32_t offset) {
  const tile_kind& kind = *owner.kind;
  for (unsigned direction = 0; direction < 2; ++direction)
    if (within(offset, kind.status_at[direction], kind.is_aie1 ? 4 : 4 * kind.channels))
      return &owner.channels[direction * kind.channels + (offset - kind.status_at[direction]) / 4];
  return nullptr;
}

/// The channel whose control register or start queue is at `offset`, or null.
inline channel* controlled_at(tile& owner, std::uint32_t offset) {
  const std::uint32_t relative = offset - owner.kind->channels_at;
  return relative < 16 * owner.kind->channels ? &owner.channels[relative / 8] : nullptr;
}

/// The AIE-ML semaphore whose value register is at `offset`, or null.
inline lock* semaphore_at(tile& owner, std::uint32_t offset) {
  const std::uint32_t relative = offset - owner.kind->lock_values_at;
  const bool found = !owner.kind->is_aie1 && relative < 16 * owner.kind->locks && offset % 16 == 0;
  return found ? &owner.locks[relative / 16] : nullptr;
}

/// The word at `offset`, if it is one that reads back what was stored.
inline std::uint32_t* stored_word(tile& owner, std::uint32_t offset) {
  const tile_kind& kind = *owner.kind;
  if (within(offset, kind.descriptors_at, 0x20 * kind.descriptors))
    return &owner.descriptors[(offset - kind.descriptors_at) / 0x20][offset % 0x20 / 4];
  if (within(offset, kind.switch_at, 4 * kind.masters.total()))
    return &owner.masters[(offset - kind.switch_at) / 4];
  if (within(offset, kind.switch_at + 0x100, 4 * kind.slaves.total()))
    return &owner.slaves[(offset - kind.switch_at - 0x100) / 4];
  if (within(offset, kind.switch_at + 0x200, 16 * kind.slaves.total()))
    return &owner.slots[(offset - kind.switch_at - 0x200) / 16][offset % 16 / 4];
  if (offset == kind.clock_at)
    return &owner.clock_control;
  if (kind.is_shim)
    return offset == shim_mux ? &owner.mux : offset == shim_demux ? &owner.demux : nullptr;
  if (offset == (kind.is_mem_tile ? event_channel_selection : core_control))
    return kind.is_mem_tile ? &owner.event_channels : &owner.core_state;
  if (std::uint32_t* const word = owner.memory_counters.find(offset))
    return word;
  return owner.core_counters.find(offset);
}

/// Gives nothing for a register that is not modelled.
inline std::optional<std::uint32_t> load_register(tile& owner, std::uint32_t offset) {
  const tile_kind& kind = *owner.kind;
  if (const channel* const shown = shown_by_status(owner, offset))
    return kind.is_aie1 ? aie1_status(shown) : aie_ml_status(*shown);
  if (within(offset, kind.lock_requests_at, lock_request_bytes(kind)))
    return flag(request_lock(owner, offset - kind.lock_requests_at), 0);
  if (kind.is_aie1 && offset == kind.lock_values_at)
    return all_locks(owner);
  if (const lock* const semaphore = semaphore_at(owner, offset))
    return static_cast<std::uint32_t>(semaphore->value);
  if (const channel* const controlled = controlled_at(owner, offset); controlled && offset % 8 == 0)
    return controlled->control;
  if (kind.is_shim && offset == shim_gates)
    return 0x3B; // as after a reset, with all open
  if (kind.has_core() && offset == core_status)
    return bits(owner.core_state, 1, 0);
  if (const std::uint32_t* const word = stored_word(owner, offset))
    return *word;
  // No lock overflows here, since such a release is refused.
  if (!kind.is_aie1 && within(offset, kind.lock_values_at + 16 * kind.locks + 0x20, 16))
    return 0;
  return {};
}

/// Whether `offset` holds a setting that changes nothing that is modelled, such as a program, a
/// trace or an interrupt's mask. The mock keeps those. What such a unit would measure or report can
/// be written, but not read.
inline bool is_passive(const tile_kind& kind, std::uint32_t offset, bool writing) {
  const auto in_event_unit = [&](std::uint32_t unit) {
    const bool measures = within(offset, unit + 0xD8, 4) || within(offset, unit + 0xF8, 8) ||
                          within(offset, unit + 0x200, 0x20);
    return within(offset, unit, 0x600) && (writing || !measures);
  };
  // The order in which packets merge, and the ports and the locks that raise events.
  const bool in_every_kind =
      within(offset, kind.switch_at + 0x800, 0x20) || within(offset, kind.switch_at + 0xF00, 8) ||
      (!kind.is_aie1 && within(offset, kind.lock_values_at + 16 * kind.locks, 0x20));
  if (kind.is_mem_tile)
    return in_every_kind || in_event_unit(0x94000) || within(offset, 0x92110, 4) ||
           offset == 0x96030;
  if (in_every_kind || in_event_unit(0x34000) || offset == 0x36030)
    return true;
  if (kind.is_shim)
    return within(offset, 0x15000, 0x20) || within(offset, 0x33000, 0x14) ||
           within(offset, 0x35000, 0x60);
  // The program counter, which stays 0, has its own offset on each generation.
  const bool reads_pc =
      !writing && (kind.is_aie1 ? offset == 0x30280 : offset == 0x31100 || offset == 0x30E00);
  return reads_pc || within(offset, 0x20000, 0x4000) || in_event_unit(0x14000) ||
         offset == 0x12110 || within(offset, 0x32008, 0x34) || offset == 0x32110 ||
         offset == 0x36060 || within(offset, 0x38020, 0x10);
}

/// Whether a read of AIE1's shim at `offset` shows its DMA, locks or switch. They take no store
/// here, so they keep their reset values.
inline bool shows_aie1_shim(std::uint32_t offset) {
  return offset == 0x14F00 || within(offset, 0x1D000, 0x168) || within(offset, shim_mux, 8) ||
         within(offset, 0x3F000, 0x400);
}

/// Says whether the register is modelled.
inline bool store_register(grid& tiles, tile& owner, std::uint32_t offset, std::uint32_t value) {
  const tile_kind& kind = *owner.kind;
  for (counter_bank* const bank : {&owner.memory_counters, &owner.core_counters}) {
    if (bank->is_event_generate(offset)) {
      bank->generate(value);
      return true;
    }
    if (const auto event = bank->unmodelled_event(offset, value))
      refuse(owner.name(), {"counting with event ", *event});
  }

  if (channel* const controlled = controlled_at(owner, offset)) {
    dma engine{tiles, owner, *controlled};
    offset % 8 == 0 ? engine.control(value) : engine.enqueue(value);
  } else if (channel* const shown = shown_by_status(owner, offset)) {
    for (unsigned n = 0; n < (kind.is_aie1 ? 2U : 1U); ++n)
      shown[n].overflow = shown[n].overflow && !bit(value, kind.is_aie1 ? 28 + n : 18);
  } else if (lock* const semaphore = semaphore_at(owner, offset)) {
    semaphore->value = static_cast<int>(bits(value, 5, 0));
  } else if (within(offset, kind.switch_at, 4 * kind.masters.total())) {
    configure_master(owner, (offset - kind.switch_at) / 4, value);
  } else if (std::uint32_t* const word = stored_word(owner, offset)) {
    *word = value;
    if (offset == kind.clock_at)
      tiles.spread_clock(owner.column);
  } else {
    return false;
  }
  return true;
}

}
