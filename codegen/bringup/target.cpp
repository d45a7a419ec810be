#include "bringup/target.hpp"

#include "support/failure.hpp"

#include <tilehal/access/register_io.hpp>
#include <tilehal/core/derive_facts.hpp>

namespace codegen::bringup {
namespace {

/// The words of one register on a backend. It also serves the library's `read_counter`.
class register_words {
public:
  register_words(backend& bus, const place& where)
      : bus_{bus}, where_{where}, shape_{tilehal::detail::shape_of(*where.site.node)} {}

  register_bits read() {
    if (shape_.counter)
      return tilehal::detail::read_counter(*this);
    register_bits value;
    for (unsigned step = 0; step < shape_.words; ++step)
      value |= load(shape_.word_at_step(step));
    return value;
  }

  void write(const register_bits& value) {
    for (unsigned step = 0; step < shape_.words; ++step) {
      const word_access word = word_at(shape_.word_at_step(step));
      for (int stores = shape_.shadowed ? 2 : 1; stores > 0; --stores)
        bus_.store(word, where_.site.to_bus(value, word.address));
    }
  }

  register_bits upper() {
    register_bits value;
    for (unsigned index = shape_.words - 1u; index > 0; --index)
      value |= load(index);
    return value;
  }

  register_bits lowest() {
    constexpr int most_tries = 100;
    if (++tries_ > most_tries)
      throw std::runtime_error{where_.site.name() + " changes too fast to be read whole"};
    return load(0);
  }

  static register_bits joined(const register_bits& high, const register_bits& low) {
    return high | low;
  }

private:
  [[nodiscard]] word_access word_at(unsigned index) const {
    return {where_.address + shape_.word_offset(index), shape_.word_bits, &where_.site};
  }

  /// Reads one word into its place in the register's value.
  register_bits load(unsigned index) {
    const word_access word = word_at(index);
    return where_.site.from_bus(bus_.load(word), word.address);
  }

  backend& bus_;
  const place& where_;
  tilehal::detail::register_shape shape_;
  int tries_ = 0;
};

}

void backend::require_reachable(const catalog& /*device*/, const register_site& site) const {
  if (site.node->word_addressed && site.node->word_bits != 8)
    throw usage_error{site.name() + " has an address that counts registers, not bytes, so no "
                                    "mapping reaches it; use --mock or --dry-run"};
}

register_bits target::read(const place& where) { return register_words{bus_, where}.read(); }

void target::write(const place& where, const register_bits& value) {
  register_words{bus_, where}.write(value);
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
