#pragma once

#include <tilehal/backend/lookup/address_map.hpp>
#include <tilehal/backend/mock/word_behaviour.hpp>

#include <cstdint>
#include <vector>

namespace tilehal::inline TILEHAL_ABI::detail {

/// The registers that decide what an access of one width does at one address. If the access names a
/// register, or a mode is assumed, that one decides. Otherwise all that have the width do.
class word_meaning {
public:
  const register_site* reader = nullptr; ///< whose bits a read gives; null if none has the width
  const register_site* writer = nullptr; ///< the first that can be written, or else `reader`

  word_meaning(const address_map& map, const std::vector<register_site>& sites, unsigned bits,
               std::uint32_t mode) {
    for (const register_site& each : sites)
      if (each.node->word_bits == bits)
        all_.push_back(&each);
    const register_site* named = first_of(
        all_, [&](const register_site& each) { return mode != 0 && each.node->mode == mode; });
    const bool assumed = named == nullptr && !all_.empty() && map.is_assumed(*all_[0]);
    for (const register_site* each : all_)
      if (named != nullptr ? each == named : !assumed || each == all_[0] || fills_gap(map, *each))
        chosen_.push_back(each);
    if (chosen_.empty())
      return;
    reader = first_of(chosen_, [](const register_site& each) { return each.allows(false); });
    writer = first_of(chosen_, [](const register_site& each) { return each.allows(true); });
    reader = reader != nullptr ? reader : writer != nullptr ? writer : chosen_[0];
    writer = writer != nullptr ? writer : reader;
    is_chosen_ = named != nullptr || assumed;
    first_width_ = sites.front().node->word_bits;
  }

  /// The writer's mode, if it changes other bits than the reader gives. Otherwise 0.
  [[nodiscard]] std::uint32_t separate_write_mode() const {
    return reader != writer && (reader->served() != nullptr || writer->served() != nullptr)
               ? writer->node->mode
               : 0;
  }

  /// Whether this is a write-only register, whose address gives another register when it is read.
  [[nodiscard]] bool hides_writes() const {
    return !reader->allows(false) && reader->alias == alias_kind::none && all_.size() > 1;
  }

  /// Whether the word starts with the reader's reset value, and not with that of the first register
  /// at its address. A description seldom repeats the reset value for a part of a wider register.
  [[nodiscard]] bool has_own_reset() const {
    return is_chosen_ && reader->served() == nullptr &&
           (reader->node->word_bits == first_width_ || reader->node->reset != register_bits{});
  }

  /// The behaviour of the word at `address`, which starts at bit `shift` of its cell. For each bit,
  /// the first readable field decides what a read does, and the first writable field what a write
  /// does. Where one register only reads a bit and another only writes it, the hardware has two
  /// bits, so a write does not change what is read.
  [[nodiscard]] word_behaviour behaviour(std::uint64_t address, unsigned shift) const {
    if (reader->served() != nullptr)
      return serving_behaviour(address, shift);
    word_behaviour result;
    std::uint64_t readable = 0, written = 0;
    for (const register_site* site : hides_writes() ? all_ : chosen_)
      for (auto [access, mask] : fields_of(*site, *site->node, address, shift))
        if (access.readable) {
          result.add_read(access.on_read, mask & ~readable);
          readable |= mask;
        }
    for (const register_site* site : chosen_)
      for (auto [access, mask] : fields_of(*site, *site->node, address, shift)) {
        if (!access.readable) {
          result.hidden |= mask & ~readable;
          mask &= word_behaviour::holds_what_is_written(access.on_write) ? ~readable : mask;
        }
        mask &= access.writable ? ~written : 0;
        // The hardware clears a pulse before anything can read it.
        const write_effect what = access.single_pulse ? write_effect::clears : access.on_write;
        if (site->alias != alias_kind::none)
          result.add_alias_write(site->alias, what, mask);
        else
          result.add_write(what, mask);
        result.once |= access.once ? mask : 0;
        written |= mask;
      }
    return result;
  }

private:
  using site_list = light_vector<const register_site*>;

  struct field_bits {
    access_kind access{};
    std::uint64_t mask = 0;
  };

  template <class Test> static const register_site* first_of(const site_list& sites, Test test) {
    for (const register_site* each : sites)
      if (test(*each))
        return each;
    return nullptr;
  }

  /// Whether `site` is needed beside the assumed register, since that lacks a direction.
  [[nodiscard]] bool fills_gap(const address_map& map, const register_site& site) const {
    return map.is_assumed(site) && (!all_[0]->allows(false) || !all_[0]->allows(true));
  }

  /// The fields of `node` in the cell, when it has the shape of `site`.
  static light_vector<field_bits> fields_of(const register_site& site, const node_spec& node,
                                            std::uint64_t address, unsigned shift) {
    light_vector<field_bits> found;
    if (node.fields == 0)
      found.push_back({{}, low_bits(site.node->word_bits) << shift});
    for (std::uint32_t i = 0; i < node.fields; ++i) {
      const field_spec& field = site.module->layout.fields[node.first_field + i];
      found.push_back({field.access, site.to_bus(mask_of(field), address) << shift});
    }
    return found;
  }

  /// A set, clear or toggle register has no bits of its own. It changes those of the register that
  /// it serves, even where that cannot be written directly.
  [[nodiscard]] word_behaviour serving_behaviour(std::uint64_t address, unsigned shift) const {
    std::uint64_t lasting = 0, readable = 0, unreadable = 0, writable = 0;
    for (const auto [access, mask] : fields_of(*reader, *reader->served(), address, shift))
      lasting |= access.single_pulse ? 0 : mask;
    for (const auto [access, mask] : fields_of(*reader, *reader->node, address, shift)) {
      (access.readable ? readable : unreadable) |= mask;
      writable |= access.writable ? mask : 0;
    }
    word_behaviour result;
    result.hidden = unreadable & ~readable;
    result.add_change(reader->node->acts_as, writable & lasting);
    return result;
  }

  site_list all_;
  site_list chosen_;
  bool is_chosen_ = false;
  unsigned first_width_ = 0;
};

}
