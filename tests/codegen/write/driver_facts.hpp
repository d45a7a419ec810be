#pragma once

#include "codegen/write/regs/random_device.hpp"

#include <tilehal/description/check.hpp>

namespace sample {

/// A `random_device` that also has, here and there, each fact that only an overlay or SystemRDL
/// states. It passes the checks.
class device_with_driver_facts {
public:
  explicit device_with_driver_facts(unsigned seed)
      : chip_{random_device{seed}.make()}, random_{seed}, all_big_endian_{seed % 8 == 0} {}

  device make() {
    for (module& each : chip_.modules) {
      if (each.like.empty() && seldom())
        each.aliases = {.set = 0x20'0000, .clear = 0x40'0000};
      add_to(each.members);
    }
    return std::move(chip_);
  }

private:
  bool seldom() { return random_() % 5 == 0; }

  void add_to(std::vector<member>& members) {
    for (member& each : members) {
      renumber(each.array);
      if (each.array.count == 2 && seldom()) {
        each.name = chip_.texts.keep(text{"grid", ++serial_, "[%s]"});
        each.array = {.count = 4, .stride = each.array.stride, .dimensions = {2, 2}};
      }
      add_to(each.members);
      if (each.is_cluster)
        continue;
      const bool in_words = each.width > word_bits(each) && each.window == 0;
      each.big_endian = all_big_endian_ || seldom();
      each.high_first = in_words && seldom();
      each.counter = in_words && each.width <= 64 && seldom();
      each.word_addressed = each.window == 0 && seldom();
      each.is_signed = each.fields.empty() && each.width <= 64 && seldom();
      for (field& part : each.fields)
        add_to(part);
    }
  }

  void add_to(field& part) {
    renumber(part.array);
    if (!part.access.writable || !seldom())
      return;
    switch (random_() % 3) {
      case 0: part.access.single_pulse = true; break;
      case 1: part.access.on_write = tilehal::write_effect::unknown; break;
      default:
        part.access = {};
        part.limit = tilehal::write_limit::always;
        part.minimum = part.maximum = 1;
    }
  }

  void renumber(array_shape& array) {
    if (array.count == 3 && seldom())
      array = {.count = 3, .stride = array.stride, .labels = {"7", "2", "4"}};
  }

  device chip_;
  std::mt19937 random_;
  bool all_big_endian_;
  unsigned serial_ = 0;
};

}
