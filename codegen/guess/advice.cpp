#include "guess/advice.hpp"

#include "guess/field_pattern.hpp"
#include "guess/proposals.hpp"
#include "support/overlay_path.hpp"

#include <fmt/format.h>

namespace codegen::guess {
namespace {

/// Collects the proposals for the fields of one register, and gives a line for each word.
class register_lines {
public:
  void add(const field& part, proposal made) {
    auto known = std::ranges::find_if(groups_, [&](const group& each) {
      return each.made.word == made.word && each.made.is_open() == made.is_open();
    });
    if (known == groups_.end())
      known = groups_.insert(known, {std::move(made)});
    else if (known->made.reason.starts_with(beside_a_suspect))
      known->made = std::move(made);
    known->fields.push_back(&part);
  }

  void print(const member& reg, const std::string& path, std::vector<std::string>& lines) const {
    for (const auto& [made, fields] : groups_) {
      const std::string parts = reg.fields.empty() ? path : path + '.' + field_pattern(reg, fields);
      lines.push_back(made.is_open()
                          ? fmt::format("# set {} {}  # {}; no text gives the value, perhaps {}",
                                        parts, overlay::open_choice, made.reason, made.word)
                          : fmt::format("# set {} {}  # {}", parts, made.word, made.reason));
    }
  }

private:
  struct group {
    proposal made; ///< for its first field that has a reason of its own
    std::vector<const field*> fields{};
  };
  std::vector<group> groups_;
};

/// Calls `advise` with the fields of each register that has one whose access is `wanted`.
template <std::predicate<tilehal::access_kind> Wanted, class Advise>
std::vector<std::string> lines_for(const device& chip, Wanted wanted, Advise advise) {
  std::vector<std::string> lines;
  for (const module& block : chip.modules)
    for_each_register(block, [&](register_clues& owner, const std::string& path) {
      const member& reg = owner.reg;
      if (reg.fields.empty() ? !wanted(reg.access)
                             : std::ranges::none_of(reg.fields, wanted, &field::access))
        return;
      field whole;
      advise(owner, fields_of(owner, whole), path, lines);
    });
  return lines;
}

/// The correction that a rule proposes for `field`; it has no word if there is none.
proposal correction_of(const field_clues& field) {
  const tilehal::access_kind access = field.part.access;
  const auto by = [&](verdict wanted, std::string_view word) {
    const rule* found = first_rule(wanted, field);
    return found != nullptr ? proposal{word, reason_of(found, field)} : proposal{};
  };
  if (!access.writable || access.single_pulse || field.part.omitted || field.is_unused())
    return {};
  if (spared_by_zero(access) || spared_by_one(access))
    return access.readable ? by(verdict::wrong_mark, "rw") : proposal{};
  if (access.on_write != tilehal::write_effect::stores)
    return {};
  return access.readable ? by(verdict::pulse, "singlepulse") : by(verdict::clear_command, "w1c");
}

}
}

namespace codegen {

using namespace guess;

std::vector<std::string> settle_suspects(const device& chip) {
  std::vector<register_flags> all;
  std::vector<std::string> lines = lines_for(
      chip,
      [](tilehal::access_kind access) { return is_suspect(access) || is_marked_flag(access); },
      [&](register_clues& owner, const std::vector<field_clues>& fields, const std::string& path,
          std::vector<std::string>&) {
        owner.has_suspect = true;
        all.push_back(flags_of(chip, owner, fields, path));
      });
  learn_from_each_other(all);
  const field whole;
  for (const register_flags& each : all) {
    register_lines proposed;
    for (const auto& [part, made] : each.flags)
      if (made.rests_on != footing::mark)
        proposed.add(part != nullptr ? *part : whole, made);
    if (each.as_twin.empty())
      proposed.print(*each.reg, each.path, lines);
    else
      lines.push_back(each.as_twin);
  }
  return lines;
}

std::vector<std::string> settle_read_suspects(const device& chip) {
  return lines_for(
      chip,
      [](tilehal::access_kind access) { return access.on_read == tilehal::read_effect::suspect; },
      [](const register_clues&, const std::vector<field_clues>& fields, const std::string& path,
         std::vector<std::string>& lines) {
        if (!fields.empty())
          lines.push_back(
              fmt::format("# set {} rexternal  # {}", path,
                          reason_of(first_rule(verdict::read_suspect, fields[0]), fields[0])));
      });
}

std::vector<std::string> suggest_corrections(const device& chip) {
  return lines_for(
      chip, [](tilehal::access_kind access) { return access.writable; },
      [](const register_clues& owner, const std::vector<field_clues>& fields,
         const std::string& path, std::vector<std::string>& lines) {
        if (owner.kin.upper_half_clears)
          if (std::string line = twin_line(owner, path,
                                           "its lower half sets pins; the mock does not know that "
                                           "its upper half clears them");
              !line.empty())
            return lines.push_back(std::move(line));
        register_lines proposed;
        for (const field_clues& each : fields)
          if (proposal made = correction_of(each); !made.word.empty())
            proposed.add(each.part, std::move(made));
        proposed.print(owner.reg, path, lines);
      });
}

}
