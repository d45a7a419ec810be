#pragma once

#include <tilehal/description/model.hpp>
#include <tilehal/description/names.hpp>

#include <cstddef>
#include <string_view>

// A twin is a register that sets, clears or toggles the bits of another, which it serves.
namespace tilehal::inline TILEHAL_ABI::description {

/// The kind of flag that each bit of a twin is.
constexpr write_effect effect_of_twin(alias_kind kind) {
  return kind == alias_kind::set     ? write_effect::one_sets
         : kind == alias_kind::clear ? write_effect::one_clears
                                     : write_effect::one_toggles;
}

/// Whether `reg` can be written, and every bit that can is the flag of this kind of twin.
constexpr bool acts_bit_by_bit(const member& reg, alias_kind kind) {
  bool writable = reg.fields.empty() && reg.access.writable;
  if (writable && reg.access.on_write != effect_of_twin(kind))
    return false;
  for (const field& each : reg.fields) {
    if (!each.access.writable || each.omitted || is_reserved(each))
      continue;
    if (each.access.on_write != effect_of_twin(kind))
      return false;
    writable = true;
  }
  return writable;
}

/// Makes each bit of `twin` that can be written the flag that its `acts_as` calls for. A bit that
/// has another write effect keeps it, unless `overrule`.
constexpr void give_twin_its_flags(member& twin, bool overrule) {
  const write_effect effect = effect_of_twin(twin.acts_as);
  const auto give = [&](auto& part) {
    const write_effect present = part.access.on_write;
    if (part.access.writable && present != effect &&
        (overrule || present == write_effect::stores)) {
      part.access.on_write = effect;
      part.access_evidence = evidence::stated;
    }
  };
  if (twin.fields.empty())
    give(twin);
  for (field& each : twin.fields)
    if (!is_reserved(each))
      give(each);
}

/// Why `twin` cannot serve `served`, as the end of a sentence. Empty if it can.
constexpr std::string_view obstacle_to_serving(const member& twin, const member& served) {
  if (&twin == &served)
    return "that is the register itself";
  if (served.is_cluster || served.window != 0 || twin.window != 0)
    return "both must be registers";
  if (served.acts_as != alias_kind::none)
    return "that register acts on another itself; name that other one";
  if (twin.width != served.width || word_bits(twin) != word_bits(served) ||
      twin.big_endian != served.big_endian || twin.high_first != served.high_first ||
      twin.word_addressed != served.word_addressed)
    return "they differ in width, or in how they lie on the bus";
  if (twin.array != served.array)
    return "they must be arrays with the same indices and stride, or neither an array";
  return twin.offset == served.offset ? "they have the same address" : "";
}

/// Why `twin`, which is one of `neighbours`, cannot act on the one that it names. Empty if it can.
constexpr std::string_view obstacle_to_acting(const member& twin,
                                              const vector<member>& neighbours) {
  if (!acts_bit_by_bit(twin, twin.acts_as))
    return "it is read-only, or has bits with another write effect";
  if (twin.acts_on == twin.name)
    return obstacle_to_serving(twin, twin);
  // The served register is nearly always close by, so the search works outwards.
  const auto own = static_cast<std::size_t>(&twin - neighbours.data());
  for (std::size_t distance = 1; distance < neighbours.size(); ++distance)
    for (const std::size_t at : {own - distance, own + distance})
      if (at < neighbours.size() && neighbours[at].name == twin.acts_on && !neighbours[at].omitted)
        return obstacle_to_serving(twin, neighbours[at]);
  return "no register beside it has that name";
}

/// The message for a `twin` that meets an `obstacle`.
constexpr text refusal_of_twin(const member& twin, std::string_view obstacle) {
  return text{twin.name, " cannot act on ", twin.acts_on, ": ", obstacle};
}

/// Gives each twin in and below `members` its flags, and reports those that cannot act.
constexpr void complete_twins(vector<member>& members, diagnostics& found) {
  for (member& each : members) {
    if (each.is_cluster)
      complete_twins(each.members, found);
    if (each.acts_as == alias_kind::none || each.omitted)
      continue;
    give_twin_its_flags(each, false);
    if (const std::string_view why = obstacle_to_acting(each, members); !why.empty())
      found.push_back({severity::error, "bad-twin", each.where, refusal_of_twin(each, why)});
  }
}

}
