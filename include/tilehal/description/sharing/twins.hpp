#pragma once

#include <tilehal/description/names.hpp>

namespace tilehal::inline TILEHAL_ABI::description::detail {

/// Finds out which shared registers still set, clear or toggle another. One does if, in every
/// instance, its register does that to the other's register.
class shared_twins {
public:
  /// Records that the shared register at `position` in its list stands for `parts`.
  constexpr void add(std::size_t position, const vector<const member*>& parts) {
    text own, served;
    alias_kind acts_as = parts.front()->acts_as;
    for (const member* part : parts) {
      own << part->name << '\n';
      served << part->acts_on << '\n';
      acts_as = part->acts_as == acts_as ? acts_as : alias_kind::none;
    }
    const auto entry = static_cast<std::uint32_t>(position);
    registers_.push_back({name_hash(own), 0, entry});
    if (acts_as != alias_kind::none)
      twins_.push_back({name_hash(served), static_cast<std::uint32_t>(acts_as), entry});
  }

  /// Gives each twin in `shared` the name that the register it serves has there.
  constexpr void link(vector<member>& shared) {
    sort(registers_);
    const sort_key* const end = registers_.data() + registers_.size();
    for (const sort_key& twin : twins_) {
      const sort_key* served =
          std::lower_bound(end - registers_.size(), end, sort_key{twin.value, 0, 0});
      if (served == end || served->value != twin.value ||
          shared[served->entry].array != shared[twin.entry].array)
        continue;
      shared[twin.entry].acts_as = static_cast<alias_kind>(twin.rank);
      shared[twin.entry].acts_on = shared[served->entry].name;
    }
  }

private:
  vector<sort_key> registers_{}; ///< by the names of the registers that each stands for
  vector<sort_key> twins_{};     ///< by the names that each serves; the rank is its kind
};

}
