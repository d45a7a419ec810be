#include "read/systemrdl/placement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace codegen::systemrdl {
namespace {

[[noreturn]] void refuse_overflow(const instance& culprit) {
  throw fault{"address-overflow", culprit.at,
              fmt::format("{} reaches past the last 64-bit address", culprit.name)};
}

std::uint64_t plus(std::uint64_t a, std::uint64_t b, const instance& culprit) {
  if (b > UINT64_MAX - a)
    refuse_overflow(culprit);
  return a + b;
}

/// The first bit or byte after a field or an array. An array's last gap is part of it.
std::uint64_t end_of(const instance& placed) {
  const bool is_field = placed.kind == component_kind::field;
  return plus(placed.offset, is_field ? placed.width : times(placed.count, placed.stride, placed),
              placed);
}

std::uint64_t natural_alignment(const instance& child, addressing mode) {
  if (mode == addressing::compact)
    return child.kind == component_kind::reg ? child.access_width / 8 : 1;
  const std::uint64_t bytes =
      mode == addressing::regalign ? child.size : times(child.count, child.stride, child);
  if (bytes > std::uint64_t{1} << 63)
    refuse_overflow(child);
  return std::bit_ceil(bytes);
}

/// Whether the ranges of a register's fields are `[low:high]`, or nothing if none shows it.
std::optional<bool> stated_order(const instance& reg, std::span<const stated_place> stated) {
  std::optional<bool> msb0;
  for (std::size_t i = 0; i < stated.size(); ++i) {
    if (msb0 && stated[i].msb0 && stated[i].msb0 != msb0)
      throw fault{"bad-field", reg.children[i].at,
                  "one register cannot have both [high:low] and [low:high] fields"};
    msb0 = msb0 ? msb0 : stated[i].msb0;
  }
  return msb0;
}

struct direction {
  bool reads = false;
  bool writes = false;
};

/// How software uses a child. Only fields and registers count as read-only or write-only.
direction direction_of(const instance& child) {
  if (child.kind == component_kind::field)
    return {child.access.readable, child.access.writable};
  if (child.kind != component_kind::reg)
    return {true, true};
  direction any;
  for (const instance& each : child.children)
    if (each.is_visible())
      any = {any.reads || each.access.readable, any.writes || each.access.writable};
  return any;
}

[[noreturn]] void refuse_overlap(const instance& a, const instance& b) {
  const instance &earlier = &a < &b ? a : b, &later = &a < &b ? b : a;
  const std::uint64_t shared = std::max(a.offset, b.offset);
  if (a.kind == component_kind::field)
    throw fault{"field-overlap", later.at,
                fmt::format("{} shares bit {} with {}", later.name, shared, earlier.name)};
  throw fault{"register-overlap", later.at,
              fmt::format("{} overlaps {} at offset {:#x}", later.name, earlier.name, shared)};
}

}

std::uint64_t times(std::uint64_t a, std::uint64_t b, const instance& culprit) {
  if (a != 0 && b > UINT64_MAX / a)
    refuse_overflow(culprit);
  return a * b;
}

void place_fields(instance& reg, std::span<const stated_place> stated, bool msb0) {
  msb0 = stated_order(reg, stated).value_or(msb0);
  std::uint64_t edge = msb0 ? reg.width : 0; // the previous field's edge, where the next one goes
  for (std::size_t i = 0; i < stated.size(); ++i) {
    instance& field = reg.children[i];
    if (field.kind != component_kind::field)
      continue;
    if (!stated[i].offset && msb0 && field.width > edge)
      throw fault{"field-past-register", field.at,
                  fmt::format("{} reaches below bit 0 of its register", field.name)};
    field.offset = stated[i].offset.value_or(msb0 ? edge - field.width : edge);
    field.msb0 = msb0;
    edge = msb0 ? field.offset : end_of(field);
    if (field.present && end_of(field) > reg.width)
      throw fault{"field-past-register", field.at,
                  fmt::format("{} reaches bit {} of a register of {} bits", field.name,
                              end_of(field) - 1, reg.width)};
  }
}

std::uint64_t place_children(instance& block, std::span<const stated_place> stated,
                             const placement_rules& rules) {
  std::uint64_t next = 0;
  const instance* last = nullptr;
  for (std::size_t i = 0; i < stated.size(); ++i) {
    instance& child = block.children[i];
    if (child.kind == component_kind::signal)
      continue;
    if (stated[i].offset) {
      child.offset = *stated[i].offset;
      if (child.offset % rules.alignment != 0)
        throw fault{"misaligned", child.at,
                    fmt::format("{} at {:#x} breaks the alignment of {:#x}", child.name,
                                child.offset, rules.alignment)};
    } else {
      const std::uint64_t step =
          std::max({rules.alignment, stated[i].alignment, natural_alignment(child, rules.mode)});
      child.offset = plus(next, (step - next % step) % step, child);
    }
    const std::uint64_t end = end_of(child);
    next = block.has(setting::bridge) ? 0 : end; // each child of a bridge is its own space
    if (last == nullptr || child.offset >= last->offset)
      last = &child;
  }
  return last != nullptr ? end_of(*last) : 0;
}

void separate_children(instance& parent) {
  std::vector<instance*> sorted;
  for (instance& each : parent.children)
    if (each.is_visible())
      sorted.push_back(&each);
  std::ranges::sort(sorted, {}, [](instance* each) { return std::pair{each->offset, each}; });

  // Readable parts cannot overlap each other, nor can writable ones. So each part can only overlap
  // the latest readable part or the latest writable one.
  instance *reader = nullptr, *writer = nullptr;
  for (instance* each : sorted) {
    const auto [reads, writes] = direction_of(*each);
    const bool meets_reader = reader != nullptr && end_of(*reader) > each->offset;
    const bool meets_writer = writer != nullptr && end_of(*writer) > each->offset;
    if (reads && meets_reader)
      refuse_overlap(*reader, *each);
    if (writes && meets_writer)
      refuse_overlap(*writer, *each);
    if (reads && meets_writer)
      writer->alternate = true;
    each->alternate = writes && meets_reader;
    reader = reads ? each : reader;
    writer = writes ? each : writer;
  }
}

}
