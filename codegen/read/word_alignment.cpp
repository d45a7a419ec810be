#include "read/word_alignment.hpp"

#include <unordered_map>

namespace codegen {
namespace {

namespace description = tilehal::description;

/// `base` is the address of the first copy of `members`, and `steps` has every bit that is set in a
/// distance between two copies.
void split_words(std::vector<description::member>& members, std::uint64_t base, std::uint64_t steps,
                 description::diagnostics& found) {
  for (description::member& each : members) {
    const std::uint64_t address = base + each.offset;
    const std::uint64_t own_steps = steps | (each.array.count > 1 ? each.array.stride : 0);
    if (each.is_cluster) {
      split_words(each.members, address, own_steps, found);
    } else if (word_step(each) == 8 && (address | own_steps) % 8 == 4 && !each.omitted) {
      each.access_width = 32;
      found.push_back({description::severity::note, "split-words", each.where,
                       description::text{each.name, " is not aligned to 8 bytes everywhere, so it "
                                                    "is reached in words of 32 bits"}});
    }
  }
}

}

void split_misaligned_words(description::reading& read) {
  std::unordered_map<std::string_view, std::uint64_t> addresses, steps; // by the layout's owner
  for (const description::module& each : read.result.modules)
    addresses.emplace(each.name, each.place.address);
  for (const description::module& each : read.result.modules) {
    const std::string_view owner = each.like.empty() ? each.name : each.like;
    const tilehal::placement& place = each.place;
    steps[owner] |= (place.address - addresses[owner]) | place.columns.stride | place.rows.stride;
  }
  for (description::module& each : read.result.modules)
    split_words(each.members, each.place.address, steps[each.name], read.found);
}

}
