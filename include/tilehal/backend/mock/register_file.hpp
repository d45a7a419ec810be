#pragma once

#include <tilehal/backend/lookup/address_table.hpp>
#include <tilehal/backend/lookup/site_cache.hpp>
#include <tilehal/backend/mock/refusal.hpp>
#include <tilehal/backend/mock/word.hpp>
#include <tilehal/backend/mock/word_meaning.hpp>

#include <cstdint>
#include <string_view>

namespace tilehal::inline TILEHAL_ABI::detail {

/// The state of a mock: only what has been touched, found with one hash look-up.
class register_file {
public:
  explicit register_file(address_map map) : sites_{static_cast<address_map&&>(map)} {}
  register_file(register_file&&) = default;
  register_file& operator=(register_file&&) = default;

  [[nodiscard]] const address_map& map() const { return sites_.map(); }

  /// The word for an access to the register with this `mode`, or for one that gives only an
  /// address. Fails, naming the `action`, if the description does not allow it.
  TILEHAL_INLINE mock_word at(std::uint64_t address, unsigned bits, std::uint32_t mode,
                              const char* action) {
    const word_id* known = mode == 0 ? words_[__builtin_ctz(bits / 8)].find(address) : nullptr;
    return word_of(known != nullptr ? *known : look_up(address, bits, mode, action));
  }

  /// The word at `address`, at the access width of the register that lies there. Where alternates
  /// differ in width, `wanted_bits` chooses. If none has that width, the word is the first
  /// register's, unless a wider one has been accessed by name or is needed to hold `value`.
  mock_word own_word(std::uint64_t address, const char* action, unsigned wanted_bits = 0,
                     std::uint64_t value = 0) {
    if (const word_id* known = own_width_.find(address))
      return word_of(*known);
    const std::vector<register_site>& sites = sites_.at(address);
    const bool is_alone = sites.size() == 1;
    const register_site* chosen = nullptr;
    for (const register_site& each : sites) {
      const unsigned bits = each.node->word_bits, best = chosen ? chosen->node->word_bits : 0;
      const bool needed = value > low_bits(best) || find_named(address, bits, each.node->mode);
      if (address % each.node->word_step() == 0 &&
          (best == 0 || (best != wanted_bits && (bits == wanted_bits || (bits > best && needed)))))
        chosen = &each;
    }
    const unsigned bits = chosen != nullptr ? chosen->node->word_bits
                          : sites.empty()   ? 8
                                            : sites.front().node->word_bits;
    const word_id made = make_word(address, bits, 0, action, false);
    if (is_alone)
      own_width_[address] = made;
    return word_of(made);
  }

  /// Notes a store to a shadowed register, and returns whether it is the second of an equal pair.
  /// After a second store that differs, the next one starts a new pair, as in OpenTitan's hardware.
  bool completes_pair(std::uint64_t address, std::uint64_t value) {
    first_store& first = first_stores_[address];
    const bool completes = first.waiting && first.value == value;
    first = {value, !first.waiting};
    return completes;
  }

  /// Drops the first store of a pair, as a read of a shadowed register does.
  void cancel_pair(std::uint64_t address) { first_stores_[address] = {}; }

  /// Passes `name` to `address_map::assume_mode`. The registers keep their values.
  [[nodiscard]] bool assume_mode(std::string_view name) {
    forget_words();
    return sites_.map().assume_mode(name);
  }

  void reset() {
    for (cell& each : cells_)
      each = {each.reset, each.reset};
    first_stores_ = {};
    if (has_modes_)
      forget_words(); // so that the next access chooses among their reset values again
  }

private:
  /// Indices into `cells_` and `shapes_`.
  struct word_id {
    std::uint32_t cell = 0;
    std::uint32_t shape = 0;
  };

  struct named_word {
    std::uint32_t mode = 0;
    unsigned bits = 0;
    word_id id{};
  };

  struct first_store {
    std::uint64_t value = 0;
    bool waiting = false;
  };

  TILEHAL_INLINE mock_word word_of(word_id id) { return {&cells_[id.cell], &shapes_[id.shape]}; }

  void forget_words() {
    for (address_table<word_id>& each : words_)
      each = {};
    named_words_ = {};
  }

  [[nodiscard]] const word_id* find_named(std::uint64_t address, unsigned bits,
                                          std::uint32_t mode) const {
    if (const light_vector<named_word>* known = named_words_.find(address))
      for (const named_word& each : *known)
        if (each.mode == mode && each.bits == bits)
          return &each.id;
    return nullptr;
  }

  [[gnu::noinline]] word_id look_up(std::uint64_t address, unsigned bits, std::uint32_t mode,
                                    const char* action) {
    if (const word_id* known = find_named(address, bits, mode))
      return *known;
    const word_id made = make_word(address, bits, mode, action, true);
    if (mode == 0)
      words_[__builtin_ctz(bits / 8)][address] = made;
    else
      named_words_[address].push_back({mode, bits, made});
    return made;
  }

  /// Works out where a word lies and how it behaves. `for_access` is false for a mere look.
  word_id make_word(std::uint64_t address, unsigned bits, std::uint32_t mode, const char* action,
                    bool for_access) {
    const word_meaning meaning{map(), sites_.at(address), bits, mode};
    if (meaning.reader == nullptr || address % meaning.reader->node->word_step() != 0)
      refuse_access(map(), address, bits, action);
    const register_site& site = *meaning.reader;
    const std::uint64_t home = site.served_address(address);
    const bool by_word = site.node->word_addressed;
    word_shape shape{.shift = by_word ? 0 : static_cast<unsigned>(home % 8) * 8,
                     .all = low_bits(bits),
                     .reversed = site.reversed(),
                     .alias = site.alias != alias_kind::none,
                     .shadowed = meaning.writer->node->shadowed,
                     .write_mode = meaning.separate_write_mode(),
                     .served_distance = home - address};
    shape.special = shape.alias || shape.shadowed || shape.write_mode != 0;
    shape.behaviour = meaning.behaviour(address, shape.shift);
    has_modes_ = has_modes_ || site.node->mode != 0;
    const bool marks_use = for_access && !meaning.hides_writes();
    const bool own_reset = marks_use && meaning.has_own_reset();
    const std::uint64_t reset = site.to_bus(site.node->reset, address) << shape.shift;

    const word_id made{cell_at(by_word ? home : home & ~std::uint64_t{7}, by_word), // ends `site`
                       index_of(shape)};
    cell& bytes = cells_[made.cell];
    if (const std::uint64_t unused = shape.all << shape.shift & ~bytes.used; own_reset) {
      bytes.reset ^= (bytes.reset ^ reset) & unused;
      bytes.held ^= (bytes.held ^ reset) & unused;
    }
    bytes.used |= marks_use ? shape.all << shape.shift : 0;
    return made;
  }

  std::uint32_t index_of(const word_shape& shape) {
    std::uint64_t key = shape.hash();
    for (; shape_indices_.find(key) != nullptr; ++key)
      if (const std::uint32_t index = *shape_indices_.find(key); shapes_[index] == shape)
        return index;
    shapes_.push_back(shape);
    return shape_indices_[key] = static_cast<std::uint32_t>(shapes_.size() - 1);
  }

  /// The register whose reset value a byte takes: the first readable one. Null where there is none.
  const register_site* reset_source(std::uint64_t address) {
    const std::vector<register_site>& sites = sites_.at(address);
    if (sites.empty() || sites.front().alias != alias_kind::none)
      return nullptr;
    for (const register_site& each : sites)
      if (each.allows(false))
        return &each;
    return &sites.front();
  }

  std::uint32_t cell_at(std::uint64_t address, bool by_word) {
    address_table<std::uint32_t>& indices = by_word ? word_cell_indices_ : cell_indices_;
    if (const std::uint32_t* known = indices.find(address))
      return *known;
    std::uint64_t reset = 0;
    for (unsigned byte = 0; byte < (by_word ? 1 : 8);) {
      const register_site* site = reset_source(address + byte);
      if (site == nullptr || site->node->word_addressed != by_word) {
        ++byte;
        continue;
      }
      const unsigned inside = byte % site->node->word_step();
      reset |= site->to_bus(site->node->reset, address + byte) >> (8 * inside) << (8 * byte);
      byte += site->node->word_step() - inside;
    }
    cells_.push_back({reset, reset});
    return indices[address] = static_cast<std::uint32_t>(cells_.size() - 1);
  }

  site_cache sites_;
  light_vector<cell> cells_;
  address_table<std::uint32_t> cell_indices_;
  address_table<std::uint32_t> word_cell_indices_; ///< for addresses that count words
  light_vector<word_shape> shapes_;
  address_table<std::uint32_t> shape_indices_; ///< by hash
  address_table<word_id> words_[4];            ///< by width
  address_table<word_id> own_width_;           ///< only where one register has the address
  address_table<light_vector<named_word>> named_words_;
  address_table<first_store> first_stores_;
  bool has_modes_ = false;
};

}
