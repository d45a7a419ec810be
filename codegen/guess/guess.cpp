#include "guess/guess.hpp"

#include "guess/rules.hpp"

#include <tilehal/description/twins.hpp>

namespace codegen::guess {
namespace {

using tilehal::access_kind;
using tilehal::read_effect;
using tilehal::write_effect;

/// Whether a field can be written, and its source says no more about that. A source's own marks
/// win.
bool is_unmarked(const field& part) {
  return part.access.writable && part.access.on_write == write_effect::stores &&
         !part.access.single_pulse && part.limit != tilehal::write_limit::always;
}

/// Guesses for one register, which `owner` describes.
class register_guess {
public:
  register_guess(member& reg, register_clues& owner)
      : reg_{reg}, owner_{owner}, fields_{fields_of(owner, whole_)} {}

  void apply() {
    mark_twin();
    mark_suspects();
    if (owner_.has_suspect) // now the rule for a suspect's neighbours can hold
      mark_suspects();
    mark_reads();
  }

private:
  /// Where the model keeps the access of a field, or of the register that it stands for.
  template <std::invocable<access_kind&, evidence&> Change>
  void change(const field_clues& each, Change apply) {
    const bool is_whole = &each.part == &whole_;
    field& part =
        is_whole ? whole_ : reg_.fields[static_cast<std::size_t>(&each.part - reg_.fields.data())];
    apply(part.access, part.access_evidence);
    if (is_whole)
      apply(reg_.access, reg_.access_evidence);
  }

  void mark_twin() {
    const kinship& kin = owner_.kin;
    for (const field_clues& each : fields_)
      if (is_unmarked(each.part) && first_rule(verdict::twin_flag, each) != nullptr)
        change(each, [&](access_kind& access, evidence& basis) {
          access.on_write = effect_of_twin(kin.kind);
          basis = evidence::inferred;
        });
    if (kin.certain && kin.served != nullptr && acts_bit_by_bit(reg_, kin.kind)) {
      reg_.acts_as = kin.kind;
      reg_.acts_on = kin.served->name;
    }
  }

  /// A field that cannot be read is left alone, since no store could write back its value.
  void mark_suspects() {
    bool found = false;
    for (const field_clues& each : fields_)
      if (is_unmarked(each.part) && each.part.access.readable && !each.is_unused() &&
          first_rule(verdict::suspect, each) != nullptr) {
        change(each,
               [](access_kind& access, evidence&) { access.on_write = write_effect::suspect; });
        found = true;
      }
    owner_.has_suspect = found;
  }

  /// A read is always of the whole register, so these rules need only be asked once.
  void mark_reads() {
    const auto is_marked = [](const field_clues& each) {
      return each.part.access.on_read != read_effect::none;
    };
    if (fields_.empty() || std::ranges::any_of(fields_, is_marked) ||
        first_rule(verdict::read_suspect, fields_.front()) == nullptr)
      return;
    for (const field_clues& each : fields_)
      if (each.part.access.readable)
        change(each, [](access_kind& access, evidence&) { access.on_read = read_effect::suspect; });
  }

  member& reg_;
  register_clues& owner_;
  field whole_{};
  std::vector<field_clues> fields_;
};

/// An array counts once, and so does a layout that several modules share.
struct suspect_count {
  std::size_t flags = 0;
  std::size_t reads = 0;

  void add(const std::vector<member>& members) {
    for (const member& reg : members) {
      if (reg.omitted)
        continue;
      add(reg.members);
      bool read = false;
      const auto count = [&](access_kind access) {
        flags += access.on_write == write_effect::suspect ? 1 : 0;
        read = read || access.on_read == read_effect::suspect;
      };
      if (reg.fields.empty())
        count(reg.access);
      for (const field& each : reg.fields)
        count(each.omitted ? access_kind{} : each.access);
      reads += read ? 1 : 0;
    }
  }
};

}
}

namespace codegen {

using namespace tilehal::description;

void guess_side_effects(device& chip) {
  for (const module& each : chip.modules)
    guess::for_each_register(each, [](guess::register_clues& clues, const std::string&) {
      // The clues see the register as constant, but it is a part of `chip`.
      guess::register_guess{const_cast<member&>(clues.reg), clues}.apply();
    });
}

void note_suspects(const device& chip, diagnostics& found) {
  guess::suspect_count count;
  for (const module& each : chip.modules)
    if (!each.omitted)
      count.add(each.members);
  if (count.flags == 0 && count.reads == 0)
    return;
  text message;
  if (count.flags != 0)
    message << count.flags
            << (count.flags == 1 ? " field is suspect, as an unmarked flag"
                                 : " fields are suspect, as unmarked flags");
  if (count.reads != 0)
    message << (count.flags != 0 ? ", and " : "") << count.reads
            << (count.reads == 1 ? " register is" : " registers are")
            << " rsuspect, as received data";
  message << "; 'tilehal check' prints the overlay lines that settle them";
  found.push_back({severity::note, "suspects", {}, std::move(message)});
}

}
