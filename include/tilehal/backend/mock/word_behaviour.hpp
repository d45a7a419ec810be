#pragma once

#include <tilehal/backend/lookup/register_search.hpp>

#include <compare>
#include <cstdint>
#include <vector>

namespace tilehal::inline TILEHAL_ABI::detail {

/// What reads and writes do to each bit of one bus word, as masks over its eight aligned bytes.
struct word_behaviour {
  /// What writing one value to a bit does: it becomes `(old & keep) ^ flip`.
  struct effect {
    std::uint64_t keep = ~std::uint64_t{0};
    std::uint64_t flip = 0;

    friend auto operator<=>(const effect&, const effect&) = default;
  };

  std::uint64_t hidden = 0; ///< write-only bits, which read as 0
  std::uint64_t once = 0;
  effect on_read, on_zero, on_one;

  friend auto operator<=>(const word_behaviour&, const word_behaviour&) = default;

  [[nodiscard]] TILEHAL_INLINE std::uint64_t after_read(std::uint64_t held) const {
    return (held & on_read.keep) ^ on_read.flip;
  }

  [[nodiscard]] TILEHAL_INLINE std::uint64_t after_write(std::uint64_t held,
                                                         std::uint64_t value) const {
    return (value & ((held & on_one.keep) ^ on_one.flip)) |
           (~value & ((held & on_zero.keep) ^ on_zero.flip));
  }

  void add_read(read_effect what, std::uint64_t bits) {
    if (what == read_effect::clears || what == read_effect::sets)
      force(on_read, bits, what == read_effect::sets);
  }

  void add_write(write_effect what, std::uint64_t bits) {
    switch (what) {
      case write_effect::stores:
      case write_effect::unknown:
      case write_effect::acts: return force_both(bits, false, true);
      case write_effect::clears: return force_both(bits, false, false);
      case write_effect::sets: return force_both(bits, true, true);
      case write_effect::one_clears: return force(on_one, bits, false);
      case write_effect::one_sets: return force(on_one, bits, true);
      case write_effect::zero_clears: return force(on_zero, bits, false);
      case write_effect::zero_sets: return force(on_zero, bits, true);
      case write_effect::one_toggles: on_one.flip |= bits; return;
      case write_effect::zero_toggles: on_zero.flip |= bits; return;
    }
  }

private:
  static void force(effect& changed, std::uint64_t bits, bool to) {
    changed.keep &= ~bits;
    changed.flip |= to ? bits : 0;
  }
  void force_both(std::uint64_t bits, bool after_zero, bool after_one) {
    force(on_zero, bits, after_zero);
    force(on_one, bits, after_one);
  }
};

/// The bit of its register at which the byte at `address` starts. A window repeats its register.
inline unsigned bit_in_register(const register_site& site, std::uint64_t address) {
  const unsigned bytes = site.node->words() * (site.node->word_bits / 8u);
  return static_cast<unsigned>((address - site.address) % bytes) * 8;
}

/// The behaviour of the word at `address`, from those `views` that have its width. For each bit,
/// the first field that can be read rules reads, and the first that can be written rules writes.
/// A bit that one view only reads and another only writes is two bits, and the write is not kept.
inline word_behaviour behaviour_of(const std::vector<register_site>& views, std::uint64_t address,
                                   unsigned bits) {
  word_behaviour result;
  const auto place = static_cast<unsigned>(address % 8) * 8;
  std::uint64_t readable = 0, written = 0;
  const auto each_field = [&](auto visit) {
    for (const register_site& site : views) {
      if (site.node->word_bits != bits)
        continue;
      if (site.node->fields == 0)
        visit(access_kind{}, low_bits(bits) << place);
      for (std::uint32_t i = 0; i < site.node->fields; ++i) {
        const field_spec& field = site.module->layout.fields[site.node->first_field + i];
        visit(field.access, bits_in_word(field, bit_in_register(site, address), bits) << place);
      }
    }
  };
  each_field([&](access_kind access, std::uint64_t mask) {
    if (!access.readable)
      return;
    result.add_read(access.on_read, mask & ~readable);
    readable |= mask;
  });
  each_field([&](access_kind access, std::uint64_t mask) {
    if (!access.readable) {
      result.hidden |= mask & ~readable;
      mask &= access.on_write == write_effect::stores || access.on_write == write_effect::acts
                  ? ~readable
                  : mask;
    }
    if (!access.writable)
      return;
    result.add_write(access.on_write, mask & ~written);
    result.once |= access.once ? mask & ~written : 0;
    written |= mask;
  });
  return result;
}

}
