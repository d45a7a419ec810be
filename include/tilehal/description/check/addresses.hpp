#pragma once

#include <tilehal/description/check/finding.hpp>
#include <tilehal/description/check/names.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

// The checks on where registers, modules and tiles lie. Modules and arrays may interleave, so
// each register's own bytes are compared, not the span around them.
namespace tilehal::inline TILEHAL_ABI::description::detail {

/// The bytes of one register or window, as offsets in its module.
struct extent {
  std::uint64_t first;
  std::uint64_t last;
  const member* reg;
};

/// The bytes that a layout takes.
struct footprint {
  std::vector<extent> extents{}; ///< sorted, and without alternate views
  std::uint64_t last = 0;        ///< the highest offset, of alternate views too
  std::uint64_t alignment = 1;   ///< the widest access, in bytes
};

/// `sum += count * step`; false if that overflows.
constexpr bool add_steps(std::uint64_t& sum, std::uint64_t count, std::uint64_t step) {
  return !__builtin_mul_overflow(count, step, &step) && !__builtin_add_overflow(sum, step, &sum);
}

/// Expands a module's members into a footprint, and reports each faulty member once.
class footprint_builder {
public:
  constexpr footprint_builder(const module& owner, findings& found)
      : owner_{&owner}, found_{&found} {}

  constexpr footprint build() {
    add(owner_->members, 0, false);
    std::vector<extent>& extents = result_.extents;
    sort_by_first(extents);
    for (std::size_t i = 1, furthest = 0; i < extents.size(); ++i) {
      if (extents[i].first <= extents[furthest].last && is_new(*extents[i].reg))
        report(*found_, "register-overlap", part_in(*extents[i].reg), " overlaps ",
               extents[furthest].reg->name, " at offset ", hex{extents[i].first})
            .other = part_in(*extents[furthest].reg);
      if (extents[i].last > extents[furthest].last)
        furthest = i;
    }
    return std::move(result_);
  }

private:
  [[nodiscard]] constexpr part part_in(const member& named) const {
    return part_of({.in_module = owner_}, named);
  }

  /// Whether `faulty` has not been reported yet. Only the latest findings are searched, because the
  /// elements of an array are reported close together.
  constexpr bool is_new(const member& faulty) {
    for (std::size_t i = found_->size(); i != 0 && found_->size() - i < 256; --i)
      if ((*found_)[i - 1].subject.named == &faulty)
        return false;
    return true;
  }

  constexpr void add(const std::vector<member>& members, std::uint64_t base, bool alternate) {
    for (const member& each : members)
      for (std::uint32_t i = 0; !each.omitted && i < each.array.instances(); ++i) {
        std::uint64_t first = base;
        const bool placed =
            add_steps(first, 1, each.offset) && add_steps(first, i, each.array.stride);
        std::uint64_t end = first;
        if (!placed || !add_steps(end, 1, each.is_cluster ? 0 : byte_size(each))) {
          if (is_new(each))
            report(*found_, "address-overflow", part_in(each),
                   " lies past the last 64-bit address");
          break;
        }
        if (each.is_cluster)
          add(each.members, first, alternate || each.alternate);
        else
          add_register({first, end - 1, &each}, alternate || each.alternate);
      }
  }

  constexpr void add_register(const extent& bytes, bool alternate) {
    const std::uint64_t word = word_step(*bytes.reg);
    if ((owner_->place.address + bytes.first) % word != 0 && is_new(*bytes.reg))
      report(*found_, "misaligned", part_in(*bytes.reg), " at offset ", hex{bytes.first},
             " is not aligned to its ", word, "-byte accesses");
    result_.alignment = std::max(result_.alignment, word);
    result_.last = std::max(result_.last, bytes.last);
    if (!alternate)
      result_.extents.push_back(bytes);
  }

  const module* owner_;
  findings* found_;
  footprint result_{};
};

/// A module whose addresses are all valid.
struct placed_module {
  const module* instance;
  const footprint* bytes;
  std::uint64_t first; ///< its lowest and highest address
  std::uint64_t last;
};

/// Looks for a byte that two modules share, or two tiles of one module. Whether two tiles overlap
/// depends only on the distance between them, so each distance is tried once.
class overlap_search {
  // First in the class: Clang evaluates only a member template that is defined before its use.
  struct side : placed_module {
    axis outer = instance->place.columns; ///< the axis with the longer stride
    axis inner = instance->place.rows;

    constexpr explicit side(const placed_module& module) : placed_module{module} {
      if (outer.stride < inner.stride)
        std::swap(outer, inner);
    }
    [[nodiscard]] constexpr std::uint64_t line_reach() const {
      return inner.last * inner.stride + bytes->last;
    }
  };
  struct origins {
    std::uint64_t a;
    std::uint64_t b;
  };

  /// Calls `visit` with pairs of positions on an axis that are near enough to overlap. Stops, and
  /// returns true, as soon as `visit` does.
  template <std::predicate<origins, bool> Visit>
  constexpr bool for_each_near_pair(axis side::* which, origins base, origins reach, bool skip_same,
                                    Visit visit) const {
    const axis &along_a = sides_[0].*which, &along_b = sides_[1].*which;
    std::vector<sort_key> pairs; // {distance, whether both are one position, the first position}
    for (std::uint32_t i = along_a.first; i <= along_a.last; ++i) {
      const std::uint64_t a = base.a + i * along_a.stride;
      std::uint64_t j = along_b.first;
      if (along_b.stride != 0 && a > base.b + reach.b)
        j = std::max(j, (a - base.b - reach.b) / along_b.stride);
      for (; j <= along_b.last && base.b + j * along_b.stride <= a + reach.a; ++j) {
        const std::uint64_t b = base.b + j * along_b.stride;
        if (b + reach.b < a || (skip_same && i == j) || !along_a.contains(i) ||
            !along_b.contains(static_cast<std::int64_t>(j)))
          continue;
        pairs.push_back({b - a, i == j, i});
      }
    }
    sort(pairs);
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      const sort_key& pair = pairs[i];
      const bool tried =
          i != 0 && pairs[i - 1].value == pair.value && pairs[i - 1].rank == pair.rank;
      const std::uint64_t a = base.a + pair.entry * along_a.stride;
      if (!tried && visit(origins{a, a + pair.value}, pair.rank != 0))
        return true;
    }
    return false;
  }

public:
  constexpr overlap_search(const placed_module& a, const placed_module& b)
      : sides_{side{a}, side{b}} {}

  constexpr void report_first(findings& found) {
    const bool self = sides_[0].instance == sides_[1].instance;
    for_each_near_pair(
        &side::outer, {sides_[0].instance->place.address, sides_[1].instance->place.address},
        {sides_[0].line_reach(), sides_[1].line_reach()}, false, [&](origins line, bool same_line) {
          return for_each_near_pair(
              &side::inner, line, {sides_[0].bytes->last, sides_[1].bytes->last}, self && same_line,
              [&](origins tile, bool) { return report_shared_byte(tile, self, found); });
        });
  }

private:
  constexpr bool report_shared_byte(origins at, bool self, findings& found) const {
    const std::vector<extent>&in_a = sides_[0].bytes->extents, &in_b = sides_[1].bytes->extents;
    for (auto a = in_a.begin(), b = in_b.begin(); a != in_a.end() && b != in_b.end();) {
      if (at.a + a->last < at.b + b->first) {
        ++a;
      } else if (at.b + b->last < at.a + a->first) {
        ++b;
      } else {
        const module &earlier = *sides_[0].instance, &later = *sides_[1].instance;
        report(found, self ? "tile-overlap" : "module-overlap", {&later, b->reg, nullptr, &later},
               '.', b->reg->name, " overlaps ", self ? "another tile's " : "", earlier.name, '.',
               a->reg->name, " at ", hex{std::max(at.a + a->first, at.b + b->first)})
            .other = {&earlier, a->reg, nullptr, &earlier};
        return true;
      }
    }
    return false;
  }

  side sides_[2];
};

/// Checks that a module's aliases differ from each other, and are aligned to its accesses.
constexpr void check_aliases(const module& owner, const footprint& bytes, findings& found) {
  const auto [set, clear, toggle] = owner.aliases;
  if ((set != 0 && (set == clear || set == toggle)) || (clear != 0 && clear == toggle))
    report(found, "bad-aliases", part_of({}, owner), " has two aliases at one offset");
  else if ((set | clear | toggle) % bytes.alignment != 0)
    report(found, "bad-aliases", part_of({}, owner), " has an alias that is not aligned to its ",
           bytes.alignment, "-byte accesses");
}

/// Checks that a module's tiles are aligned and addressable, and adds it to `placed` if so.
constexpr void place_module(const module& instance, const module& layout, const footprint& bytes,
                            std::vector<placed_module>& placed, findings& found) {
  const placement& place = instance.place;
  const part subject = part_of({}, instance);
  std::uint64_t last = place.address;
  std::uint64_t last_alias = layout.aliases.furthest();
  if (!add_steps(last, place.columns.last, place.columns.stride) ||
      !add_steps(last, place.rows.last, place.rows.stride) || !add_steps(last, 1, bytes.last) ||
      !add_steps(last_alias, 1, last)) {
    report(found, "address-overflow", subject, " reaches past the last 64-bit address");
    return;
  }
  if (((place.address - layout.place.address) | place.columns.stride | place.rows.stride) %
          bytes.alignment !=
      0)
    report(found, "misaligned", subject, " has an address or a stride that is not aligned to its ",
           bytes.alignment, "-byte accesses");
  check_aliases(instance, bytes, found);
  if (!bytes.extents.empty())
    placed.push_back({&instance, &bytes, place.lowest() + bytes.extents.front().first, last});
}

/// Reports tiles and modules that share a byte.
constexpr void check_module_overlaps(std::vector<placed_module> placed, findings& found) {
  sort_by_first(placed);
  // The first `open` entries are the earlier modules that reach this far and overlap no other.
  std::size_t open = 0;
  for (const placed_module each : placed) {
    if (each.instance->place.tiled)
      overlap_search{each, each}.report_first(found);
    if (each.instance->alternate)
      continue;
    const std::size_t before = found.size();
    std::size_t still_open = 0;
    for (std::size_t i = 0; i < open; ++i) {
      const placed_module earlier = placed[i];
      if (earlier.last < each.first)
        continue;
      placed[still_open++] = earlier;
      if (found.size() == before &&
          earlier.instance->place.relative == each.instance->place.relative)
        overlap_search{earlier, each}.report_first(found);
    }
    open = still_open;
    if (found.size() == before)
      placed[open++] = each;
  }
}

}
