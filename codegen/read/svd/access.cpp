#include "read/svd/access.hpp"

#include "support/lower_case.hpp"

#include <tilehal/description/regs/access_words.hpp>

#include <algorithm>

namespace codegen::svd {
namespace {

using tilehal::access_kind;
using tilehal::read_effect;
using tilehal::write_effect;

constexpr keyword<access_kind> accesses[] = {{"read-write", {}},
                                             {"read-only", {.writable = false}},
                                             {"write-only", {.readable = false}},
                                             {"writeOnce", {.readable = false, .once = true}},
                                             {"read-writeOnce", {.once = true}},
                                             // Vendors' shorthands.
                                             {"rw", {}, "read-write"},
                                             {"write-read", {}, "read-write"},
                                             {"r", {.writable = false}, "read-only"},
                                             {"ro", {.writable = false}, "read-only"},
                                             {"read", {.writable = false}, "read-only"},
                                             {"w", {.readable = false}, "write-only"},
                                             {"wo", {.readable = false}, "write-only"},
                                             {"write", {.readable = false}, "write-only"}};

/// SVD's "modify" is its default: an ordinary store.
constexpr keyword<write_effect> write_effects[] = {{"modify", write_effect::stores},
                                                   {"oneToClear", write_effect::one_clears},
                                                   {"oneToSet", write_effect::one_sets},
                                                   {"oneToToggle", write_effect::one_toggles},
                                                   {"zeroToClear", write_effect::zero_clears},
                                                   {"zeroToSet", write_effect::zero_sets},
                                                   {"zeroToToggle", write_effect::zero_toggles},
                                                   {"clear", write_effect::clears},
                                                   {"set", write_effect::sets}};

constexpr keyword<read_effect> read_effects[] = {{"clear", read_effect::clears},
                                                 {"set", read_effect::sets},
                                                 {"modify", read_effect::modifies},
                                                 {"modifyExternal", read_effect::external}};

bool has_fields(const element& reg) {
  return std::ranges::find(reg.children, part::field, &element::kind) != reg.children.end();
}

/// Reads one property of the access. If the part states it, `doubt` is set to why it cannot be
/// trusted, or is cleared.
template <class Value, std::size_t Count>
std::optional<Value> read_word(part_reader& reader, tag which, const keyword<Value> (&words)[Count],
                               access_doubt& doubt) {
  const property* given = reader.source.find(which);
  if (given == nullptr)
    return std::nullopt;
  const std::optional<Value> value = reader.meaning_of(*given, words);
  doubt = {};
  if (value && given->state == certainty::certain)
    return value;

  const std::string_view fault = given->state == certainty::misspelt ? "is misspelt"
                                 : value                             ? "is contradicted"
                                                                     : "is no word of SVD";
  doubt = {reader.texts.keep(text{describe(*given), fault}), given->content,
           given->state == certainty::plain_either_way};
  // Each field gets a warning of its own. This one points to the line from which they inherit.
  const part kind = reader.source.kind;
  if (given->state == certainty::certain && kind != part::field &&
      (kind != part::reg || has_fields(reader.source)))
    reader.log.warn("unknown-word", reader.source, *given,
                    text{fault, "; what inherits it is locked"});
  return value;
}

/// What a vendor's own word, such as "Read or Write 1 to Clear" or "rc_w0", seems to mean. It only
/// fills in an overlay line, for the user to check against the manual.
write_effect guess_write_effect(std::string_view word) {
  const std::string letters = lower_case(word);
  const auto has = [&](std::string_view piece) { return letters.find(piece) != letters.npos; };
  const bool zero = has("0") || has("zero");
  if (has("toggle") || has("1t") || has("0t"))
    return zero ? write_effect::zero_toggles : write_effect::one_toggles;
  if (has("clear") || has("clr") || has("1c") || has("0c") || has("c_w"))
    return zero ? write_effect::zero_clears : write_effect::one_clears;
  if (has("set") || has("1s") || has("0s"))
    return zero ? write_effect::zero_sets : write_effect::one_sets;
  return write_effect::stores;
}

}

void refine_access(part_reader& reader, defaults& inherited) {
  access_kind& access = inherited.access;
  if (const auto stated = read_word(reader, tag::access, accesses, inherited.rights_doubt)) {
    access.readable = stated->readable;
    access.writable = stated->writable;
    access.once = stated->once;
    inherited.access_evidence = evidence::stated;
  }
  if (const auto effect =
          read_word(reader, tag::modified_write_values, write_effects, inherited.write_doubt)) {
    access.on_write = *effect;
    inherited.states_write_effect = true;
  }
  if (const auto effect = read_word(reader, tag::read_action, read_effects, inherited.read_doubt))
    access.on_read = *effect;
}

settled_access settle_access(const part_reader& reader, const defaults& own) {
  settled_access result{own.access};
  access_doubt doubt = own.write_doubt ? own.write_doubt : own.rights_doubt;
  if (!doubt && reader.source.orphan && reader.source.kind == part::field && own.access.writable &&
      !own.states_write_effect)
    doubt.cause = "its missing base may have a side effect";
  if (!doubt && !own.read_doubt)
    return result;

  access_kind guess = own.access;
  std::string_view cost = "no call reads it in passing, as modify would,";
  if (own.read_doubt) {
    result.kind.on_read = read_effect::modifies;
    guess.on_read = read_effect::clears;
  }
  if (doubt && !own.write_doubt && (own.states_write_effect || doubt.plain_either_way)) {
    result.locked = true; // we know how to leave it unchanged, but not if it may be written
    cost = "no call writes it,";
  } else if (doubt && (own.access.writable || own.rights_doubt)) {
    result.kind.writable = guess.writable = true;
    result.kind.on_write = write_effect::unknown;
    guess.on_write = guess_write_effect(doubt.word);
    cost = "no call writes it or modifies its register,";
  } else if (!own.read_doubt) {
    reader.log.warn("unknown-word", reader.source,
                    text{doubt.cause, "; it is ignored, since the part is read-only"});
    return result;
  }

  // "rw" makes the words replace the access, where a side effect alone would add to it.
  const bool needs_rw =
      guess.readable && guess.writable && guess.on_write != write_effect::stores && own.read_doubt;
  const text line = result.locked ? text{"unset ", reader.overlay_path(), " locked"}
                                  : text{"set ", reader.overlay_path(), needs_rw ? " rw " : " ",
                                         access_words(guess)};
  reader.log.warn("unknown-access", reader.source,
                  text{doubt ? doubt.cause : own.read_doubt.cause, "; ", cost,
                       " until an overlay says what the manual does, as in: ", line});
  return result;
}

}
