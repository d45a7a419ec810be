#include "guess/twins.hpp"

#include "guess/words.hpp"
#include "support/lower_case.hpp"

#include <tilehal/description/check/fields.hpp>
#include <tilehal/description/twins.hpp>

namespace codegen::guess {

/// One way in which vendors name twins. Each word is a part of a register's name.
struct twin_spelling {
  /// What it takes to be sure of such twins.
  enum class proof : std::uint8_t {
    bits,       ///< their bits must show it, since the words also have other meanings
    names,      ///< the names are enough, where these are whole words: SSIFSR is no IFS
    write_only, ///< all three registers must be there, and the twins be write-only
  };

  std::array<std::string_view, 3> words; ///< for set, clear and toggle
  std::string_view plain{};              ///< what the register that they serve has in that place
  proof needs = proof::bits;
};

namespace {

using tilehal::alias_kind;
using tilehal::register_bits;

using proof = twin_spelling::proof;

constexpr twin_spelling twin_spellings[] = {
    {{"set", "clr", "tgl"}},
    {{"set", "clr", "tog"}},
    {{"set", "clr", "xor"}},
    {{"set", "clr", "toggle"}},
    {{"set", "clear", "toggle"}},
    {{"intenset", "intenclr"}, "inten", proof::names},
    {{"iser", "icer"}, "", proof::names},             // Arm's NVIC
    {{"ispr", "icpr"}, "", proof::names},             //
    {{"w1ts", "w1tc"}, "", proof::names},             // Espressif
    {{"psor", "pcor", "ptor"}, "pdor", proof::names}, // NXP's Kinetis
    {{"ifs", "ifc"}, "if", proof::names},             // Silicon Labs
    {{"ier", "idr"}, "imr", proof::write_only},       // Microchip's SAM
    {{"sodr", "codr"}, "odsr", proof::write_only}};

/// The bits of the fields of `reg`, or of those that can be written. All, if it has no fields.
register_bits bits_of(const member& reg, bool only_writable) {
  register_bits bits;
  if (reg.fields.empty() && (reg.access.writable || !only_writable))
    bits = register_bits::mask(0, std::min<unsigned>(reg.width, tilehal::max_register_bits));
  for (const field& each : reg.fields)
    if ((each.access.writable || !only_writable) && !is_reserved(each) &&
        detail::lies_within(each, tilehal::max_register_bits))
      bits |= detail::field_mask(each);
  return bits;
}

bool is_readable(const member& reg) {
  const auto readable = [](const auto& part) { return part.access.readable; };
  return reg.fields.empty() ? readable(reg) : std::ranges::any_of(reg.fields, readable);
}

/// Whether no letter touches the `size` characters of `name` from `at` on, but for "nvic".
bool stands_alone(std::string_view name, std::size_t at, std::size_t size) {
  const auto is_letter = [&](std::size_t i) {
    return i < name.size() && name[i] >= 'a' && name[i] <= 'z';
  };
  return (!is_letter(at - 1) || name.substr(0, at) == "nvic") && !is_letter(at + size);
}

/// Whether each bit that can be written is a field of its own.
bool is_bit_by_bit(const member& reg) {
  return !reg.fields.empty() && std::ranges::all_of(reg.fields, [](const field& each) {
    return each.bits == 1 || !each.access.writable || is_reserved(each);
  });
}

/// Whether one of two registers can write all the bits that the other can.
bool are_alike(const member& a, const member& b) {
  const register_bits ours = bits_of(a, true), theirs = bits_of(b, true), both = ours & theirs;
  return both != register_bits{} && (both == ours || both == theirs);
}

}

/// A register's name, split around the word that makes it a twin.
struct twin_finder::name_parts {
  const twin_spelling& spelling;
  std::size_t role; ///< the index of that word
  std::string before, after;

  [[nodiscard]] std::string with(std::string_view word) const {
    std::string name = before;
    if (word.empty() && name.ends_with('_'))
      name.pop_back();
    const bool drops_gap = name.empty() && word.empty() && after.starts_with('_');
    return name.append(word).append(after, drops_gap ? 1 : 0);
  }
};

twin_finder::twin_finder(const std::vector<member>& neighbours) {
  for (const member& each : neighbours)
    if (!each.is_cluster && !each.omitted)
      if (const auto [entry, fresh] = by_name_.emplace(lower_case(each.name), &each); !fresh)
        ambiguous_.insert(entry->second);
}

const member* twin_finder::called(const std::string& name) const {
  const auto entry = by_name_.find(name);
  return entry != by_name_.end() ? entry->second : nullptr;
}

const member* twin_finder::if_servable(const member& reg, const member* served) const {
  return served != nullptr && !ambiguous_.contains(served) &&
                 obstacle_to_serving(reg, *served).empty()
             ? served
             : nullptr;
}

/// ST's ports have BRR, which clears pins of ODR, and BSRR. No twin does two things, so the mock
/// would set a pin through BSRR and never clear it. That link is therefore only proposed.
kinship twin_finder::kinship_in_port(const member& reg, const std::string& name) const {
  const std::string_view word = name.ends_with("bsrr") ? "bsrr" : "brr";
  if (!name.ends_with(word) || is_readable(reg))
    return {};
  const member* pins = if_servable(reg, called(name.substr(0, name.size() - word.size()) + "odr"));
  const register_bits upper = ~register_bits::mask(0, 16);
  if (pins == nullptr || (bits_of(*pins, false) & upper) != register_bits{})
    return {};
  if (word == "bsrr")
    return {alias_kind::set, false, pins, pins, true};
  return (bits_of(reg, true) & upper) == register_bits{}
             ? kinship{alias_kind::clear, true, pins, pins}
             : kinship{};
}

kinship twin_finder::kinship_of(const member& reg) const {
  const std::string name = lower_case(reg.name);
  kinship best = kinship_in_port(reg, name);
  for (const twin_spelling& spelling : twin_spellings)
    for (std::size_t role = 0; role < spelling.words.size(); ++role) {
      const std::string_view word = spelling.words[role];
      const std::size_t at =
          word.empty() || name.find(word) == name.npos ? name.npos : name.rfind(word);
      if (at == name.npos ||
          (spelling.needs != proof::bits && !stands_alone(name, at, word.size())))
        continue;
      const name_parts parts{spelling, role, name.substr(0, at), name.substr(at + word.size())};
      const kinship found = kinship_by(reg, parts);
      if (found.certain)
        return found;
      best = best.relative != nullptr ? best : found;
    }
  return best;
}

kinship twin_finder::kinship_by(const member& reg, const name_parts& name) const {
  const twin_spelling& spelling = name.spelling;
  const auto kind = static_cast<alias_kind>(name.role + 1);
  const bool sets = kind == alias_kind::set;
  const member* plain = called(name.with(spelling.plain));
  if (plain != nullptr && (bits_of(reg, true) & bits_of(*plain, false)) == register_bits{})
    plain = nullptr;
  const member* opposite = called(name.with(spelling.words[sets ? 1 : 0]));
  if (spelling.needs == proof::write_only &&
      (plain == nullptr || opposite == nullptr || is_readable(reg) || is_readable(*opposite)))
    return {};

  if (opposite == nullptr || (bits_of(reg, true) & bits_of(*opposite, true)) == register_bits{}) {
    // Alone, TIME_SET may load a number, and a 0 may be what clears a bit of STATUS_CLR.
    const bool ends_name = name.after.find_first_not_of("0123456789[%s]") == name.after.npos;
    const bool in_longer_word = sets && ends_with_any(name.before, {"re", "off"});
    return plain != nullptr && ends_name && !in_longer_word
               ? kinship{kind, false, plain, if_servable(reg, plain)}
               : kinship{};
  }

  kinship found{kind, false, opposite};
  const bool mirrors_plain = plain != nullptr && are_alike(reg, *opposite) &&
                             (bits_of(reg, true) & ~bits_of(*plain, false)) == register_bits{};
  found.certain = spelling.needs != proof::bits || mirrors_plain ||
                  (is_bit_by_bit(reg) && is_bit_by_bit(*opposite));
  // With no plain register, the set twin is the one that shows the state. But beside a doubtful
  // pair that is called just SET and CLR, the state may have any name.
  const bool shows_state = found.certain || (is_readable(*opposite) && !name.with("").empty());
  found.served = if_servable(reg, plain != nullptr       ? plain
                                  : !sets && shows_state ? opposite
                                                         : nullptr);
  return found;
}

}
