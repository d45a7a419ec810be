#include "write/regs/writer.hpp"

#include "support/regs_words.hpp"
#include "write/regs_lines.hpp"

#include <tilehal/description/regs/access_words.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace codegen {
namespace {

using namespace tilehal::description;
using namespace regs;

/// Collects in `common` the `property` of the registers below `members`. False if they differ.
template <class T>
bool all_share(const std::vector<member>& members, T member::* property, std::optional<T>& common) {
  return std::ranges::all_of(members, [&](const member& each) {
    if (each.is_cluster)
      return all_share(each.members, property, common);
    common = common.value_or(each.*property);
    return *common == each.*property;
  });
}

/// What a module's line can state for all of its registers, because they all have it.
member defaults_of(const module& owner) {
  member defaults;
  const auto adopt = [&]<class T>(T member::* property) {
    if (std::optional<T> common; all_share(owner.members, property, common) && common)
      defaults.*property = *common;
  };
  adopt(&member::width);
  adopt(&member::access_width);
  adopt(&member::big_endian);
  adopt(&member::word_addressed);
  return defaults;
}

class writer {
public:
  std::string write(const device& chip) {
    out_ = "tilehal 1\n";
    if (!chip.name.empty() || !chip.summary.empty()) {
      start(0, "device", name_word(chip.name));
      finish(chip);
    }
    for (const enumeration& shared : chip.enumerations) {
      out_ += '\n';
      start(0, "enum", name_word(shared.name));
      finish(shared);
      write_enumerators(shared.enumerators, 1);
    }
    for (const module& each : chip.modules)
      write_module(each);
    for (const family& each : chip.families) {
      out_ += &each == chip.families.data() ? "\n" : "";
      start(0, "family", name_word(each.name));
      add(list_word(each.modules));
      finish(each);
    }
    return std::move(out_);
  }

private:
  void start(std::size_t depth, std::string_view first, std::string_view name) {
    out_.append(2 * depth, ' ').append(first);
    add(name);
  }
  void add(std::string_view word) { out_.append(1, ' ').append(word); }
  void add(std::string_view keyword, std::string_view value) {
    add(keyword);
    add(value);
  }
  void add_if(bool given, std::string_view word) {
    if (given)
      add(word);
  }

  /// Ends a line with what any item may have.
  void finish(const item& named) { out_.append(line_end(named)).append(1, '\n'); }

  void add_access(tilehal::access_kind access, evidence basis) {
    add(access_words(access));
    add_if(access.single_pulse, "singlepulse");
    add_if(basis == evidence::inferred, "inferred");
    add_if(basis == evidence::unknown, "unknown");
  }

  void write_enumerators(const std::vector<enumerator>& enumerators, std::size_t depth) {
    for (const enumerator& each : enumerators)
      out_.append(2 * depth, ' ').append(enumerator_line(each)).append(1, '\n');
  }

  void write_module(const module& each) {
    const tilehal::placement& place = each.place;
    out_ += '\n';
    start(0, "module", name_word(each.name));
    add("at", !place.relative      ? hex_word(place.address)
              : place.address == 0 ? "base"
                                   : "base+" + hex_word(place.address));
    if (!each.like.empty())
      add("like", name_word(each.like));
    add_if(each.alternate, "alternate");
    defaults_ = defaults_of(each);
    add_bus_options(defaults_, {});
    add_if(each.aliases != tilehal::alias_offsets{}, "aliases");
    for (const auto& [keyword, offset] : alias_words(each.aliases))
      add(keyword, hex_word(offset));
    finish(each);
    if (place.tiled)
      out_ += fmt::format("  columns {} stride {}\n  rows {} stride {}\n", set_word(place.columns),
                          hex_word(place.columns.stride), set_word(place.rows),
                          hex_word(place.rows.stride));
    for (const interrupt& line : each.interrupts) {
      start(1, "interrupt", name_word(line.name));
      add(std::to_string(line.number));
      finish(line);
    }
    write_members(each.members, 1);
    write_folds(each.folds, 1);
  }

  void write_folds(const std::vector<fold>& folds, std::size_t depth) {
    for (const fold& each : folds) {
      start(depth, "fold", fold_words(each));
      finish(each);
    }
  }

  /// Adds the options that a module's line can also state, wherever `reg` differs from `usual`.
  void add_bus_options(const member& reg, const member& usual) {
    if (reg.width != usual.width)
      add("width", std::to_string(reg.width));
    if (reg.access_width != usual.access_width)
      add("access-width", std::to_string(reg.access_width));
    add_if(reg.big_endian && !usual.big_endian, "big-endian");
    add_if(reg.word_addressed && !usual.word_addressed, "word-addressed");
  }

  void write_members(const std::vector<member>& members, std::size_t depth) {
    for (const member& each : members) {
      start(depth, each.is_cluster ? "cluster" : "register", name_word(each.name, each.array));
      add("at", hex_word(each.offset));
      if (each.array.count != 0)
        add("stride", hex_word(each.array.stride));
      if (!each.is_cluster)
        add_register_options(each);
      add_if(each.alternate, "alternate");
      finish(each);
      write_members(each.members, depth + 1);
      write_fields(each, depth + 1);
      write_folds(each.folds, depth + 1);
    }
  }

  void add_register_options(const member& reg) {
    add_bus_options(reg, defaults_);
    add_if(reg.high_first, "high-first");
    add_if(reg.counter, "counter");
    add_if(reg.shadowed, "shadowed");
    if (reg.acts_as != tilehal::alias_kind::none)
      add(acts_words[static_cast<std::size_t>(reg.acts_as)], list_word({reg.acts_on}));
    add_if(reg.is_signed, "signed");
    if (reg.window != 0)
      add("window", hex_word(reg.window));
    if (reg.reset != tilehal::register_bits{})
      add("reset", hex_word(reg.reset));
    if (reg.reset_unknown != tilehal::register_bits{})
      add("reset-unknown", hex_word(reg.reset_unknown));
    if (reg.fields.empty() || reg.access != tilehal::access_kind{} ||
        reg.access_evidence != evidence::stated)
      add_access(reg.access, reg.access_evidence);
    add_if(reg.locked, "locked");
  }

  /// Bits and names stand in columns, as in a manual's table.
  void write_fields(const member& reg, std::size_t depth) {
    const std::vector<field>& fields = reg.fields;
    constexpr std::size_t widest_column = 32;
    std::size_t bits_size = 0, name_size = 0;
    for (const field& each : fields) {
      bits_size = std::max(bits_size, bits_word(each.lsb, each.bits).size());
      name_size = std::max(name_size, name_word(each.name, each.array).size());
    }
    const auto padded = [](std::string word, std::size_t size) {
      word.resize(std::max(word.size(), std::min(size, std::size_t{widest_column})), ' ');
      return word;
    };
    for (const field& each : fields) {
      start(depth, padded(bits_word(each.lsb, each.bits), bits_size),
            padded(name_word(each.name, each.array), name_size));
      add_field_options(each, reg);
      finish(each);
      write_enumerators(each.enumerators, depth + 1);
    }
  }

  void add_field_options(const field& each, const member& reg) {
    add_access(each.access, each.access_evidence);
    add_if(each.access.on_read == tilehal::read_effect::none &&
               reg.access.on_read != tilehal::read_effect::none,
           "rnone");
    if (each.array.count != 0)
      add("stride", std::to_string(each.array.stride));
    if (each.run_length != 0)
      add("run-length", std::to_string(each.run_length));
    add_if(each.minus_one, "minus-one");
    add_if(each.is_signed, "signed");
    add_if(each.msb0, "msb0");
    if (!each.shared_enum.empty())
      add("enum", name_word(each.shared_enum));
    if (each.limit == tilehal::write_limit::range)
      add("range", fmt::format("{}..{}", each.minimum, each.maximum));
    if (each.limit == tilehal::write_limit::always)
      add("always", hex_word(each.minimum));
    add_if(each.limit == tilehal::write_limit::enumerated, "enumerated");
    add_if(each.limit == tilehal::write_limit::as_read, "as-read");
    add_if(each.alternate, "alternate");
    add_if(each.locked, "locked");
  }

  std::string out_;
  member defaults_; ///< what the current module's line states for its registers
};

}

std::string write_regs(const tilehal::description::device& chip) { return writer{}.write(chip); }

}
