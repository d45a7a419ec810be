#include "bringup/target.hpp"

#include "support/failure.hpp"

namespace codegen::bringup {

void backend::require_reachable(const catalog& /*device*/, const register_site& site) const {
  if (site.node->word_addressed && site.node->word_bits != 8)
    throw usage_error{site.name() + " has an address that counts registers, not bytes, so no "
                                    "mapping reaches it; use --mock or --dry-run"};
}

register_bits target::read(const place& where) {
  const tilehal::node_spec& node = *where.site.node;
  const auto word = [&](unsigned index) {
    const std::uint64_t address = where.address + node.word_offset(index);
    return where.site.from_bus(bus_.load({address, node.word_bits, &where.site}), address);
  };
  if (!node.counter || node.words() == 1) {
    register_bits value;
    for (unsigned step = 0; step < node.words(); ++step)
      value |= word(word_at_step(node, step));
    return value;
  }
  const auto upper_words = [&] {
    register_bits value;
    for (unsigned index = node.words() - 1; index > 0; --index)
      value |= word(index);
    return value;
  };
  // Read the upper words before and after the lowest. If they are unchanged, the value is whole.
  constexpr int most_tries = 100;
  register_bits upper = upper_words();
  for (int tries = 0; tries < most_tries; ++tries) {
    const register_bits lowest = word(0), before = std::exchange(upper, upper_words());
    if (upper == before)
      return upper | lowest;
  }
  throw std::runtime_error{where.site.name() + " changes too fast to be read whole"};
}

void target::write(const place& where, const register_bits& value) {
  const tilehal::node_spec& node = *where.site.node;
  for (unsigned step = 0; step < node.words(); ++step) {
    const std::uint64_t address = where.address + node.word_offset(word_at_step(node, step));
    bus_.store({address, node.word_bits, &where.site}, where.site.to_bus(value, address));
  }
}

void target::add(const match& found, std::uint64_t offset) {
  const register_site& site = found.site;
  bus_.require_reachable(device_, site);
  const std::uint64_t first = site.address + offset;
  if (first % site.node->word_step() != 0)
    throw usage_error{"that --base misaligns " + site.name()};
  const tilehal::address_range own{first, place_of(found, found.tiles.back(), offset).address +
                                              access_bytes(site) - 1};
  auto& range = ranges_.try_emplace(site.module, own).first->second;
  range = range | own;
}

void target::open(backend_use use) {
  std::vector<tilehal::address_range> ranges;
  ranges.reserve(ranges_.size());
  for (const auto& [owner, range] : ranges_)
    ranges.push_back(range);
  bus_.open(device_, ranges, use);
}

}
