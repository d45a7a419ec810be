#pragma once

#include <tilehal/description/sharing/common_field.hpp>
#include <tilehal/description/sharing/matching.hpp>
#include <tilehal/description/sharing/twins.hpp>

#include <algorithm>
#include <string_view>

namespace tilehal::inline TILEHAL_ABI::description::detail {

/// Whether the elements of `part` mean the same when each stands alone.
constexpr bool has_loose_elements(const field& part) { return part.run_length == 0; }
constexpr bool has_loose_elements(const member& part) {
  for (const field& each : part.fields)
    if (!has_loose_elements(each))
      return false;
  return part.array.dimensions.empty();
}

/// Builds what several instances share: the registers and fields that all of them have in the same
/// place. What is left out is reported in notes of the kind "left-out".
class common_parts {
  // First in the class: Clang evaluates only a member template that is defined before its use.
  /// One instance may have the array CCR{1..4} where another has only the register CCR1. So each
  /// array that has no counterparts is taken apart, in a copy of its list that `copies` keeps.
  template <std::derived_from<item> Part>
  constexpr void split_lone_arrays(vector<const vector<Part>*>& lists,
                                   vector<vector<Part>>& copies) {
    matcher<Part> trial{instances_, lists};
    trial.match();
    copies.reserve(lists.size());
    for (std::size_t i = 0; i < lists.size(); ++i) {
      const auto is_lone = [&](const Part& each) {
        return each.array.count != 0 && each.array.count <= limits::named_elements &&
               !each.is_derived && !each.omitted && has_loose_elements(each) &&
               !trial.is_matched(i, each);
      };
      if (std::none_of(lists[i]->begin(), lists[i]->end(), is_lone))
        continue;
      vector<Part>& copy = copies.emplace_back();
      for (const Part& each : *lists[i]) {
        if (!is_lone(each))
          copy.push_back(each);
        for (std::uint32_t position = 0; is_lone(each) && position < each.array.count; ++position) {
          Part& element = copy.emplace_back(each);
          element.name = chip_->texts.keep(element_name(each.name, each.array, position));
          element.identifier = {};
          if constexpr (std::same_as<Part, member>)
            element.acts_on = chip_->texts.keep(element_name(each.acts_on, each.array, position));
          element.array = {};
          move_up(element, position * each.array.stride);
        }
      }
      lists[i] = &copy;
    }
  }

public:
  constexpr common_parts(device& chip, vector<instance> instances, location where,
                         diagnostics& found)
      : chip_{&chip}, instances_{std::move(instances)}, where_{where}, found_{&found} {}

  /// If the last call found nothing to share, this describes the first difference that prevented
  /// it.
  text obstacle{};

  /// The members that all `lists` have. `path` names their holder in notes.
  constexpr vector<member> members(vector<const vector<member>*> lists, std::string_view path) {
    vector<vector<member>> copies;
    split_lone_arrays(lists, copies);
    matcher<member> pairs{instances_, std::move(lists)};
    vector<member> shared;
    shared_twins twins;
    for (const counterparts<member>& each : pairs.match()) {
      twins.add(shared.size(), each.parts);
      shared.push_back(one_member(each.parts, text{path, '.', without_index(each.name)}));
      shared.back().name = chip_->texts.keep(each.name);
    }
    twins.link(shared);
    vector<std::string_view> names;
    for (const member* each : pairs.unmatched())
      if (!each->omitted)
        names.push_back(each->name);
    note(path, "", names);
    obstacle = {};
    if (shared.empty())
      obstacle = pairs.first_difference();
    return shared;
  }

  /// The register or cluster that stands for all of `parts`, in the place of the first. It
  /// serves no other register until `shared_twins` links it.
  constexpr member one_member(const vector<const member*>& parts, std::string_view path) {
    member common = *parts.front();
    common.folds.clear();
    common.acts_as = alias_kind::none;
    common.acts_on = {};
    bool has_fields = false;
    vector<const vector<member>*> lists;
    for (const member* part : parts) {
      narrow_access(common.access, part->access);
      common.array.count = smaller(common.array.count, part->array.count);
      common.locked = common.locked || part->locked;
      common.counter = common.counter || part->counter;
      if (part->identifier != common.identifier)
        common.identifier = {};
      has_fields = has_fields || !part->fields.empty();
      lists.push_back(&part->members);
    }
    for (const member* part : parts)
      if (part->array.count != common.array.count) {
        note(path, "the elements past its first ", {text{common.array.count}.view()});
        break;
      }
    obstacle = {};
    if (common.is_cluster)
      common.members = members(std::move(lists), path);
    else
      share_reset(common, parts);
    if (has_fields) {
      common.fields = fields(parts, path);
      common.is_signed = false;
    }
    return common;
  }

  /// The field that stands for all of `parts`, in the place of the first.
  constexpr field one_field(const vector<const field*>& parts, std::string_view path) {
    vector<std::string_view> names;
    field common = common_field(*chip_, parts, names);
    note(path, "the enumerators ", names);
    return common;
  }

  /// The field that stands for the elements of an array. If guesses gave them different write
  /// effects, it is a suspect.
  constexpr field one_element(const vector<const field*>& parts, std::string_view path) {
    field common = one_field(parts, path);
    for (const field* part : parts)
      if (common.access.on_write == write_effect::acts && has_guessed_write(*part))
        common.access.on_write = write_effect::suspect;
    return common;
  }

  /// Notes that the part at `path` leaves out `names`, if there are any.
  constexpr void note(std::string_view path, std::string_view what,
                      const vector<std::string_view>& names) {
    vector<sort_key> keys, firsts;
    for (std::uint32_t i = 0; i < names.size(); ++i)
      keys.push_back({name_hash(names[i]), 0, i});
    sort(keys);
    for (std::size_t i = 0; i < keys.size(); ++i)
      if (i == 0 || keys[i].value != keys[i - 1].value)
        firsts.push_back({keys[i].entry, 0, keys[i].entry});
    sort(firsts);
    text message{path, " leaves out ", what};
    for (const sort_key& each : firsts)
      message << (&each == firsts.data() ? "" : ", ") << without_index(names[each.entry]);
    if (!names.empty())
      found_->push_back({severity::note, "left-out", where_, std::move(message)});
  }

private:
  /// The shared fields, then those that only some instances have, and last any derived arrays.
  constexpr vector<field> fields(const vector<const member*>& registers, std::string_view path) {
    vector<const vector<field>*> lists;
    vector<field> shared, partial, arrays;
    for (const member* reg : registers) {
      lists.push_back(&reg->fields);
      if (reg->fields.empty())
        add_partial(partial, whole_field(*reg));
    }
    vector<vector<field>> copies;
    split_lone_arrays(lists, copies);
    matcher<field> pairs{instances_, std::move(lists)};
    bool any_named = false;
    for (const counterparts<field>& each : pairs.match()) {
      field common = one_field(each.parts, text{path, '.', without_index(each.name)});
      common.name = chip_->texts.keep(each.name);
      for (const field* part : each.parts)
        if (part->access != common.access || part->array.count != common.array.count ||
            (part->limit == write_limit::always && !same_limit(*part, common)))
          add_partial(partial, *part);
      any_named = any_named || has_cpp_name(common);
      (common.is_derived ? arrays : shared).push_back(std::move(common));
    }
    vector<std::string_view> names;
    for (const field* each : pairs.unmatched()) {
      add_partial(partial, *each);
      if (has_cpp_name(*each))
        names.push_back(each->name);
    }
    note(path, "", names);
    if (!any_named && !names.empty())
      obstacle = pairs.first_difference();
    if (shared.empty() &&
        partial.empty()) { // a register with no fields would be taken for one number
      shared.push_back(whole_field(*registers.front()));
      shared.back().access = {.writable = false};
      shared.back().omitted = true;
    }
    for (vector<field>* rest : {&partial, &arrays})
      for (field& each : *rest)
        shared.push_back(std::move(each));
    return shared;
  }

  /// Records how one instance uses the bits of `source`, unless that cannot affect any read or
  /// write.
  static constexpr void add_partial(vector<field>& partial, const field& source) {
    const bool always = source.limit == write_limit::always;
    const bool harmless = source.access.on_read == read_effect::none &&
                          (!source.access.writable ||
                           (is_reserved(source) && source.access == access_kind{} && !always));
    for (std::uint32_t i = 0; !source.is_derived && !harmless &&
                              i < smaller(source.array.instances(), max_register_bits) &&
                              source.lsb + i * source.array.stride < max_register_bits;
         ++i) {
      field added;
      static_cast<item&>(added) = {.name = source.name, .omitted = true, .where = source.where};
      added.lsb = static_cast<std::uint32_t>(source.lsb + i * source.array.stride);
      added.bits = source.bits;
      added.access = source.access;
      // The other instances lack this `always` value, so no store suits them all.
      added.access.on_write = always ? write_effect::unknown : source.access.on_write;
      added.partial = source.partial || always || has_cpp_name(source);
      bool known = false;
      for (const field& each : partial)
        known = known || (each.lsb == added.lsb && each.bits == added.bits &&
                          each.access == added.access && each.partial == added.partial);
      if (!known)
        partial.push_back(std::move(added));
    }
  }

  device* chip_;
  vector<instance> instances_;
  location where_;
  diagnostics* found_;
};

}
