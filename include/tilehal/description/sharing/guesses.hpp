#pragma once

#include <tilehal/description/model.hpp>

#include <concepts>

// Guesses are made from names and summaries, so they may set apart two parts that the source
// describes alike. That must not stop a fold or a join: the result is a suspect instead.
namespace tilehal::inline TILEHAL_ABI::description::detail {

/// A field or a register.
template <class Part>
concept accessed_part = std::same_as<Part, field> || std::same_as<Part, member>;

/// Whether `part` is a suspect, or a flag that was inferred.
template <accessed_part Part> constexpr bool has_guessed_write(const Part& part) {
  return part.access.on_write == write_effect::suspect ||
         (part.access_evidence == evidence::inferred && !part.access.single_pulse &&
          (spared_by_zero(part.access) || spared_by_one(part.access)));
}

/// The access of `part` as its source states it.
template <accessed_part Part> constexpr access_kind stated_access(const Part& part) {
  access_kind stated = part.access;
  if (has_guessed_write(part))
    stated.on_write = write_effect::stores;
  if (stated.on_read == read_effect::suspect)
    stated.on_read = read_effect::none;
  return stated;
}

/// Whether `a` and `b` may have the same access, once every guess about them is settled.
constexpr bool may_agree_in_access(const field& a, const field& b) {
  access_kind other = b.access;
  if (has_guessed_write(a) || has_guessed_write(b))
    other.on_write = a.access.on_write;
  if (a.access.on_read == read_effect::suspect || other.on_read == read_effect::suspect)
    other.on_read = a.access.on_read;
  return a.access == other;
}

/// If only guesses set the access of `kept` apart from that of `other`, gives it the doubts of
/// both.
template <accessed_part Part> constexpr void share_guesses(Part& kept, const Part& other) {
  if (stated_access(kept) != stated_access(other))
    return;
  if (has_guessed_write(kept) || has_guessed_write(other))
    kept.access_evidence = larger(kept.access_evidence, other.access_evidence);
  if (kept.access.on_write != other.access.on_write)
    kept.access.on_write = write_effect::suspect;
  if (kept.access.on_read != other.access.on_read)
    kept.access.on_read = read_effect::suspect;
}

}
