#include "defects/repair.hpp"

#include "defects/contested_fields.hpp"
#include "defects/identifiers.hpp"
#include "defects/settled.hpp"

#include <tilehal/description/check.hpp>

#include <map>
#include <optional>

namespace codegen {
namespace {

using namespace defects;
using tilehal::register_bits;

/// A finding has const pointers, but the device that they point into may be changed.
template <class Part> Part& writable(const Part* named) { return const_cast<Part&>(*named); }

bool is_enumerator(const part& named) {
  return named.named != named.in_module && named.named != named.in_member &&
         named.named != named.in_field && named.in_field != nullptr;
}

/// Mends what one run of the checks found. Each repair returns the words that say what it did, or
/// nothing if there is no safe repair.
class repair_round {
public:
  using outcome = std::optional<text>;

  repair_round(device& chip, const findings& faults) : chip_{chip} {
    for (const finding& fault : faults) {
      if (fault.kind == "field-overlap" && is_copy(fault))
        copies_.insert(fault.subject.named);
      if (fault.kind == "repeated-name") {
        identifiers_[fault.subject.named];
        identifiers_[fault.other.named];
      }
      // Save the shared layout: its owner may be misaligned too, and lose registers in this round.
      if (fault.kind == "misaligned" && fault.subject.named == fault.subject.in_module)
        layouts_[fault.subject.in_module] = layout_of(chip, *fault.subject.in_module).members;
    }
    if (identifiers_.empty())
      return;
    choose_identifiers(chip.enumerations, identifiers_, chip.texts);
    choose_identifiers(chip.modules, identifiers_, chip.texts);
  }

  outcome repair(const finding& fault) {
    const std::string_view kind = fault.kind;
    const part& subject = fault.subject;
    if (kind == "field-overlap")
      return separate_fields(fault);
    if (kind == "repeated-name")
      return rename(fault);
    if (kind == "reset-too-wide")
      return cut_reset(writable(subject.in_member));
    if (kind == "bad-range")
      return narrow_range(writable(subject.in_field));
    if (kind == "register-overlap" && subject.named != fault.other.named)
      return second_view(writable(subject.in_member).alternate);
    if (subject.named == subject.in_module)
      return repair_module(fault);
    if (kind == "limit" || kind == "unknown-enum")
      return std::nullopt;
    return omit(*subject.named);
  }

private:
  static text omit(const item& faulty) {
    writable(&faulty).omitted = true;
    return text{"it is left out"};
  }

  static text second_view(bool& alternate) {
    alternate = true;
    return text{"both are kept, as views of one address"};
  }

  static text cut_reset(member& reg) {
    reg.reset &= register_bits::mask(0, reg.width);
    return text{"its low ", reg.width, " bits are used"};
  }

  static text narrow_range(field& faulty) {
    const std::uint64_t largest =
        tilehal::detail::low_bits(faulty.bits - (faulty.is_signed ? 1 : 0));
    if (faulty.maximum > largest && faulty.minimum <= largest) {
      faulty.maximum = largest;
      return text{"it ends at ", largest};
    }
    faulty.limit = tilehal::write_limit::none;
    faulty.minimum = faulty.maximum = 0;
    faulty.locked = true;
    return text{"it is locked"};
  }

  outcome repair_module(const finding& fault) {
    module& faulty = writable(fault.subject.in_module);
    if (faulty.place.tiled) // a grid is inferred or user-written, so its faults stay errors
      return std::nullopt;
    if (fault.kind == "module-overlap")
      return second_view(faulty.alternate);
    if (fault.kind == "address-overflow")
      return omit(faulty);
    if (faulty.like.empty() || (fault.kind != "misaligned" && fault.kind != "unknown-module"))
      return std::nullopt;
    const auto saved = layouts_.find(&faulty);
    faulty.members = saved != layouts_.end() ? saved->second : layout_of(chip_, faulty).members;
    return text{"it no longer shares the layout of ", std::exchange(faulty.like, {})};
  }

  /// Whether the two parts of a finding are the same in all that matters.
  static bool is_copy(const finding& fault) {
    if (fault.subject.named->name != fault.other.named->name)
      return false;
    if (is_enumerator(fault.subject)) {
      const auto &a = static_cast<const enumerator&>(*fault.subject.named),
                 &b = static_cast<const enumerator&>(*fault.other.named);
      return a.value == b.value && a.dont_care == b.dont_care && a.usage == b.usage &&
             a.is_default == b.is_default;
    }
    const field *a = fault.subject.in_field, *b = fault.other.in_field;
    return a != nullptr && a != b && a->lsb == b->lsb && a->bits == b->bits &&
           a->access == b->access && a->array.count == 0 && b->array.count == 0;
  }

  text separate_fields(const finding& fault) {
    member& reg = writable(fault.subject.in_member);
    field &later = writable(fault.subject.in_field), &earlier = writable(fault.other.in_field);
    if (copies_.contains(&later))
      return omit(later) << ", as a copy";
    if (is_reserved(later) || is_reserved(earlier)) {
      omit(is_reserved(later) ? later : earlier);
      return text{"the reserved one is left out"};
    }
    if (contested_.insert(&reg).second)
      lock_contested(reg);
    later.alternate = true;
    return later.locked || earlier.locked
               ? text{"fields that share bits are locked, until an overlay marks one alternate"}
               : text{"both are kept, as views of those bits"};
  }

  void lock_contested(member& reg) const {
    for (field& each : reg.fields)
      each.omitted = each.omitted || copies_.contains(&each);
    lock_contested_fields(reg);
  }

  text rename(const finding& fault) {
    if (is_copy(fault))
      return omit(*fault.subject.named) << ", as a copy";
    text words{"in C++"};
    for (const item* each : {fault.subject.named, fault.other.named}) {
      if (const std::string_view chosen = identifiers_[each]; !chosen.empty()) {
        writable(each).identifier = chosen;
        words << (words.view() == "in C++" ? " " : ", and ") << "the one on line "
              << each->where.line << " is " << chosen;
      }
    }
    return words;
  }

  device& chip_;
  identifier_map identifiers_;
  std::map<const module*, std::vector<member>> layouts_;
  std::set<const item*> copies_;
  std::set<const member*> contested_;
};

diagnostic as_diagnostic(const finding& fault, const repair_round::outcome& action) {
  diagnostic result{action ? severity::warning : severity::error, fault.kind, fault.where};
  if (fault.subject.in_module != nullptr && fault.subject.in_module != fault.subject.named)
    result.message << fault.subject.in_module->name << ": ";
  result.message << fault.message;
  if (action)
    result.message << "; " << *action;
  return result;
}

}

void repair_defects(device& chip, const std::set<std::string_view>& vendor_files,
                    diagnostics& found) {
  withdraw_settled(chip, found);
  // Repairing one fault can bring another to light, so the checks run again until none is left.
  constexpr int last_round = 16;
  for (int round = 0;; ++round) {
    const findings faults = check(chip);
    repair_round repairs{chip, faults};
    std::set<const item*> reported;
    bool stuck = false;
    for (const finding& fault : faults) {
      const bool repairable = round < last_round && vendor_files.contains(fault.where.file);
      if (!reported.insert(fault.subject.named).second && fault.subject.named->omitted)
        continue;
      const repair_round::outcome action = repairable ? repairs.repair(fault) : std::nullopt;
      found.push_back(as_diagnostic(fault, action));
      stuck = stuck || !action;
    }
    if (faults.empty() || stuck)
      return;
  }
}

}
