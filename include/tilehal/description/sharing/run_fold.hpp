#pragma once

#include <tilehal/description/sharing/fold_context.hpp>

namespace tilehal::inline TILEHAL_ABI::description::detail {

/// Makes the array of registers of `fold AFRL|AFRH.* into AFR.AFSEL{0..15}`, with a field array
/// that runs through them, or reports what is in the way.
class run_fold : public fold_context {
public:
  using fold_context::fold_context;

  /// `twins` learns of the array, which is to go at the end of `members`.
  constexpr std::optional<member> folded_array(const vector<member>& members,
                                               const name_lookup& lookup, shared_twins& twins) {
    std::optional<vector<member>> registers = run_registers(members, lookup);
    if (!registers)
      return std::nullopt;
    vector<field> all;
    vector<const member*> parts;
    vector<instance> names;
    std::size_t per_register = 0;
    for (std::size_t i = 0; i < registers->size() && all.size() < shape_.count; ++i) {
      member& reg = (*registers)[i];
      vector<field> own = take_elements(reg);
      const std::size_t missing = shape_.count - all.size();
      per_register = i == 0 ? smaller(own.size(), missing) : per_register;
      if (own.empty())
        return refuse(path_, ": ", reg.name, " has no element that matches ", asked_->pattern);
      if (smaller(own.size(), missing) != smaller(per_register, missing))
        return refuse(path_, ": the number of elements in ", reg.name, " is ", own.size(), ", not ",
                      per_register, " as in ", parts[0]->name);
      for (std::size_t j = 0; j < own.size(); ++j) {
        // An element past the end of the run has no name there, but stores must still respect it.
        own[j].omitted = own[j].partial = j >= missing;
        (j < missing ? all : reg.fields).push_back(std::move(own[j]));
      }
      parts.push_back(&reg);
      names.push_back({reg.name, ""});
    }
    if (all.size() != shape_.count)
      return refuse(path_, ": its registers have ", all.size(), " elements, not ", shape_.count);
    const std::optional<field> run =
        run_field(all, *registers, static_cast<std::uint32_t>(per_register));
    if (!run)
      return std::nullopt;
    shape_ = {.count = static_cast<std::uint32_t>(parts.size()), .stride = byte_size(*parts[0])};
    for (std::size_t i = 0; i < parts.size(); ++i) {
      (*registers)[i].fields.push_back(*run);
      if (const text reason = difference(*parts[i], *parts[0]); !reason.view().empty())
        return refuse(parts[i]->name, " with ", parts[0]->name, ": it ", reason);
    }
    // A run may end before its registers do, as interrupts end before the last ISER. Those that it
    // does not reach must be in step too, or the path has named another run's registers as well.
    for (std::size_t i = 0; i < registers->size(); ++i)
      if (!keeps_step(parts[0]->offset, (*registers)[i].offset, i))
        return refuse((*registers)[i].name, " with ", parts[0]->name,
                      ": the registers do not rise in even steps");
    twins.add(members.size(), parts);
    return finished(sharing(std::move(names)).one_member(parts, path_),
                    chip_->texts.keep(text{asked_->register_name, "%s"}));
  }

private:
  /// The registers that a run names, with arrays expanded, in order of address.
  constexpr std::optional<vector<member>> run_registers(const vector<member>& members,
                                                        const name_lookup& lookup) {
    vector<member> named, sorted;
    vector<sort_key> offsets;
    for (const std::string_view name : asked_->registers) {
      const std::optional<std::uint32_t> at = lookup.find(name);
      const member* reg =
          at && members[*at].name == name ? &members[*at] : find_named(members, name);
      if (reg == nullptr || reg->omitted || reg->is_cluster || reg->window != 0 || reg->is_derived)
        return refuse(path_, ": there is no register ", name);
      for (std::uint32_t i = 0; i < smaller(reg->array.instances(), shape_.count); ++i) {
        member& one = named.emplace_back(*reg);
        one.name = chip_->texts.keep(element_name(reg->name, reg->array, i));
        one.acts_on = scratch_.keep(element_name(reg->acts_on, reg->array, i));
        one.offset += i * reg->array.stride;
        one.array = {};
        offsets.push_back({one.offset, 0, static_cast<std::uint32_t>(offsets.size())});
      }
    }
    sort(offsets);
    for (const sort_key& each : offsets)
      sorted.push_back(std::move(named[each.entry]));
    return sorted;
  }

  /// Takes the fields of a run out of `reg`, and gives their elements, lowest first.
  constexpr vector<field> take_elements(member& reg) const {
    const bool bare = reg.fields.empty();
    if (bare)
      reg.fields.push_back(whole_field(reg));
    vector<field> taken, rest, sorted;
    vector<sort_key> lsbs;
    for (const field& each : reg.fields) {
      if (each.is_derived)
        continue;
      if (!has_cpp_name(each) || !(bare || star_in(asked_->pattern, each.name))) {
        rest.push_back(each);
        continue;
      }
      const std::uint32_t bits = asked_->bits != 0 ? asked_->bits : each.bits;
      if (const std::uint32_t spare = each.bits % bits; spare != 0) {
        // Bits that fill no element have no name, but stores must still respect them.
        field& left = rest.emplace_back(piece_of(each));
        left.lsb = each.lsb + each.bits - spare;
        left.bits = spare;
        left.array = each.array;
        left.omitted = left.partial = true;
      }
      for (std::uint32_t i = 0; i < each.array.instances(); ++i)
        for (std::uint32_t low = 0; bits <= each.bits - low; low += bits) {
          field& piece = taken.emplace_back(each);
          if (bits != each.bits)
            piece = piece_of(each);
          piece.lsb = static_cast<std::uint32_t>(each.lsb + i * each.array.stride + low);
          piece.bits = bits;
          piece.array = {};
          piece.run_length = 0;
          lsbs.push_back({piece.lsb, 0, static_cast<std::uint32_t>(lsbs.size())});
        }
    }
    reg.fields = std::move(rest);
    sort(lsbs);
    for (const sort_key& each : lsbs)
      sorted.push_back(std::move(taken[each.entry]));
    return sorted;
  }

  /// A piece of a field keeps its access and its order of bits, but not the meaning of its values.
  static constexpr field piece_of(const field& whole) {
    field piece;
    static_cast<item&>(piece) = whole;
    piece.access = whole.access;
    piece.access_evidence = whole.access_evidence;
    piece.msb0 = whole.msb0;
    piece.locked = whole.locked || whole.limit != write_limit::none;
    return piece;
  }

  /// The field array of a run, or nothing if the elements in `all` differ, or are not at the same
  /// evenly spaced bits in each register.
  constexpr std::optional<field>
  run_field(const vector<field>& all, const vector<member>& registers, std::uint32_t per_register) {
    const std::uint64_t step = per_register > 1 ? all[1].lsb - all[0].lsb : all[0].bits;
    vector<const field*> parts;
    for (const field& each : all) {
      const std::uint64_t expected = all[0].lsb + parts.size() % per_register * step;
      text reason = element_difference(each, all[0]);
      if (each.lsb != expected || step < each.bits)
        reason = text{"starts at bit ", each.lsb, ", so the elements do not rise in even steps"};
      if (!reason.view().empty())
        return refuse(registers[parts.size() / per_register].name, '.', each.name, " with ",
                      registers[0].name, '.', all[0].name, ": it ", reason);
      parts.push_back(&each);
    }
    field run = sharing({}).one_element(parts, text{path_, '.', without_index(asked_->name)});
    static_cast<item&>(run) = {.name = asked_->name, .summary = run.summary, .where = run.where};
    run.array = {.count = per_register, .stride = step, .first = shape_.first};
    run.run_length = shape_.count;
    return run;
  }
};

}
