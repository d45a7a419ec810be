#pragma once

#include <tilehal/description/model.hpp>

#include <iterator>
#include <random>
#include <string_view>

namespace sample {

using namespace tilehal::description;

/// Whether a device may have grids, bases given at run time and windows, which SVD files lack.
enum class reach { everything, like_svd };

/// Makes devices that pass the checks, with every construct, and names and summaries that would
/// break out of a careless header or `.regs` file.
class random_device {
public:
  explicit random_device(unsigned seed, reach extent = reach::everything)
      : random_{seed}, beyond_svd_{extent == reach::everything} {}

  device make() {
    name(chip_);
    for (std::uint32_t i = below(3); i != 0; --i) {
      enumeration& shared = chip_.enumerations.emplace_back();
      name(shared);
      shared.enumerators = enumerators();
    }
    for (std::uint64_t i = 0, count = 1 + below(3); i != count; ++i)
      add_module(i << 44);
    return std::move(chip_);
  }

private:
  static constexpr std::string_view hostile[] = {
      "if",       "errno", "Reserved", "2D",       "a b",     "*/",
      "/*",       "//",    "\"",       "'",        "\\",      "\\\n",
      "\n#error", "\r",    "\t",       "#",        "{",       "}",
      "{0..3}",   "..",    "../",      ".",        "|",       "?\?/",
      "%d",       "__",    "\xC2\xA0", "\xC2\xB5", "\xFF",    "\xE2\x80\xAE",
      "at",       "like",  "\\x41",    ")\"",      {"\0", 1}, "CR",
      "Ctrl",     "-"};

  std::uint32_t below(std::uint64_t limit) { return static_cast<std::uint32_t>(random_() % limit); }
  bool seldom() { return below(6) == 0; }
  std::string_view piece() { return hostile[below(std::size(hostile))]; }

  /// A serial number keeps names apart.
  void name(item& named, bool is_array = false) {
    text spelling;
    spelling << piece() << ++serial_ << (is_array ? "n%s" : "n");
    named.name = chip_.texts.keep(spelling << piece());
    if (below(2) == 0)
      named.summary = chip_.texts.keep((text{} << piece() << " text ") << piece());
    if (seldom())
      named.identifier = chip_.texts.keep(text{piece(), ++serial_, 'i'});
  }

  /// Names `part`, and at times makes it an array.
  template <class Part> void name_with_array(Part& part, std::uint64_t stride) {
    if (below(3) == 0) {
      part.array = {.count = 1 + below(3), .stride = stride};
      if (below(2) == 0)
        part.array.first = below(5);
      else
        for (std::uint32_t i = 0; i != part.array.count; ++i)
          part.array.labels.push_back(chip_.texts.keep(text{piece(), 'l', i}));
    }
    name(part, part.array.count != 0);
    part.alternate = seldom();
    part.omitted = below(12) == 0;
  }

  template <class Part> void choose_access(Part& part) {
    const std::uint32_t direction = below(4);
    part.access = {direction != 0, direction != 1,
                   static_cast<tilehal::write_effect>(below(2) == 0 ? 0 : below(10)),
                   static_cast<tilehal::read_effect>(seldom() ? below(5) : 0), seldom()};
    part.access_evidence = static_cast<evidence>(below(3));
    part.locked = seldom();
  }

  /// They fit two bits.
  std::vector<enumerator> enumerators() {
    std::vector<enumerator> all(1 + below(3));
    for (std::size_t i = 0; i != all.size(); ++i) {
      name(all[i]);
      all[i].value = i;
      all[i].dont_care = i == 2 ? below(2) : 0;
      all[i].is_default = i == 1 && seldom();
      all[i].usage = static_cast<tilehal::enum_usage>(below(3));
      all[i].omitted = i != 0 && seldom();
    }
    return all;
  }

  field make_field(std::uint32_t lsb) {
    field made;
    made.lsb = lsb;
    made.bits = 2 + below(3);
    name_with_array(made, 4);
    choose_access(made);
    switch (below(6)) {
      case 0: made.minus_one = true; break;
      case 1: made.is_signed = true; break;
      case 2: made.enumerators = enumerators(); break;
      case 3:
        if (!chip_.enumerations.empty())
          made.shared_enum = chip_.enumerations[below(chip_.enumerations.size())].name;
        break;
      default: break;
    }
    made.limit = static_cast<tilehal::write_limit>(below(2) == 0 ? 0 : below(4));
    if (made.limit == tilehal::write_limit::range) {
      made.minimum = below(2);
      made.maximum = 1;
    }
    return made;
  }

  void fill_register(member& reg) {
    constexpr std::uint32_t widths[] = {1, 8, 16, 20, 32, 32, 32, 64, 128, 256};
    reg.width = widths[below(std::size(widths))];
    reg.access_width = reg.width > 64 || seldom() ? 8u << below(4) : 0;
    reg.window = beyond_svd_ && below(12) == 0 ? 64 : 0;
    for (tilehal::register_bits* bits : {&reg.reset, &reg.reset_unknown})
      if (below(2) == 0)
        *bits = tilehal::register_bits{random_(), random_(), random_(), random_()} &
                tilehal::register_bits::mask(0, reg.width);
    choose_access(reg);
    for (std::uint32_t lsb = below(4); lsb + 12 <= reg.width && below(4) != 0;
         lsb += 12 + below(20))
      reg.fields.push_back(make_field(lsb));
  }

  /// Each member has a quarter of `room`, and each of its elements a sixteenth.
  std::vector<member> members(std::uint64_t room) {
    std::vector<member> all(1 + below(4));
    for (std::size_t i = 0; i != all.size(); ++i) {
      all[i].offset = i * room / 4;
      name_with_array(all[i], room / 16);
      all[i].is_cluster = room > 0x1000 && below(4) == 0;
      if (all[i].is_cluster)
        all[i].members = members(room / 16);
      else
        fill_register(all[i]);
    }
    return all;
  }

  tilehal::axis make_axis(std::uint64_t stride) {
    const std::uint32_t first = below(3), span = below(6);
    const std::uint64_t inner = span < 2 ? 0 : (std::uint64_t{1} << span) - 2;
    return {first, first + span, stride, random_() & inner};
  }

  void add_module(std::uint64_t address) {
    module made;
    name(made);
    made.place = {.address = address,
                  .relative = beyond_svd_ && seldom(),
                  .tiled = beyond_svd_ && below(2) == 0};
    if (made.place.tiled) {
      made.place.columns = make_axis(1 << 28);
      made.place.rows = make_axis(1 << 24);
    }
    made.alternate = seldom();
    made.omitted = address != 0 && seldom();
    if (address != 0 && below(3) == 0)
      made.like = chip_.modules.front().name;
    else
      made.members = members(1 << 20);
    for (std::uint32_t i = below(3); i != 0; --i) {
      name(made.interrupts.emplace_back());
      made.interrupts.back().number = below(300);
    }
    chip_.modules.push_back(std::move(made));
  }

  std::mt19937_64 random_;
  bool beyond_svd_;
  device chip_;
  unsigned serial_ = 0;
};

}
