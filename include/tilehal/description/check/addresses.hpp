#pragma once

#include <tilehal/description/check/finding.hpp>
#include <tilehal/description/check/names.hpp>
#include <tilehal/description/near_tiles.hpp>

#include <cstdint>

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
  vector<extent> extents{};    ///< sorted, and without alternates
  std::uint64_t last = 0;      ///< the highest offset, of alternates too
  std::uint64_t alignment = 1; ///< the widest access, in bytes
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
    vector<extent>& extents = result_.extents;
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

  constexpr void add(const vector<member>& members, std::uint64_t base, bool alternate) {
    for (const member& each : members)
      for (std::uint32_t i = 0; !each.omitted && i < each.array.instances(); ++i) {
        std::uint64_t first = base;
        const bool fits_64_bits =
            add_steps(first, 1, each.offset) && add_steps(first, i, each.array.stride);
        std::uint64_t end = first;
        if (!fits_64_bits || !add_steps(end, 1, each.is_cluster ? 0 : byte_size(each))) {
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
    result_.alignment = larger(result_.alignment, word);
    result_.last = larger(result_.last, bytes.last);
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

/// Reports the first byte that two modules share, or two tiles of one module.
constexpr void report_overlap(const placed_module& one, const placed_module& other,
                              findings& found) {
  const module &earlier = *one.instance, &later = *other.instance;
  const bool self = &earlier == &later;
  const vector<extent>&in_a = one.bytes->extents, &in_b = other.bytes->extents;
  const auto report_shared_byte = [&](near_pair at) {
    for (auto a = in_a.begin(), b = in_b.begin(); a != in_a.end() && b != in_b.end();) {
      if (at.a + a->last < at.b + b->first) {
        ++a;
      } else if (at.b + b->last < at.a + a->first) {
        ++b;
      } else {
        report(found, self ? "tile-overlap" : "module-overlap", {&later, b->reg, nullptr, &later},
               '.', b->reg->name, " overlaps ", self ? "another tile's " : "", earlier.name, '.',
               a->reg->name, " at ", hex{larger(at.a + a->first, at.b + b->first)})
            .other = {&earlier, a->reg, nullptr, &earlier};
        return true;
      }
    }
    return false;
  };
  for_each_near_tiles({earlier.place, one.bytes->last}, {later.place, other.bytes->last}, self,
                      report_shared_byte);
}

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
                            vector<placed_module>& placed, findings& found) {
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
constexpr void check_module_overlaps(vector<placed_module> placed, findings& found) {
  sort_by_first(placed);
  // The first `open` entries are the earlier modules that reach this far and overlap no other.
  std::size_t open = 0;
  for (const placed_module each : placed) {
    if (each.instance->place.tiled)
      report_overlap(each, each, found);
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
        report_overlap(earlier, each, found);
    }
    open = still_open;
    if (found.size() == before)
      placed[open++] = each;
  }
}

}
