#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tensix/model/ordering.hpp>
#include <tilehal/tensix/model/reporter.hpp>

#include <cstdint>
#include <unordered_map>
#include <vector>

namespace tilehal::inline TILEHAL_ABI::tensix::model::detail {

/// Unpackers and packers address L1 in lines of this many bytes.
inline constexpr unsigned line_bytes = 16;

/// L1, and the lines of it that pushed instructions may still be using. Each access returns a
/// pointer to its first byte.
class l1_memory {
public:
  l1_memory(std::uint32_t size, const reporter& report, ordering& order)
      : report_(report), order_(order), bytes_(size) {}

  [[nodiscard]] std::uint64_t size() const { return bytes_.size(); }

  const std::uint8_t* read_from_core(std::uint64_t address, std::uint64_t size) {
    return visit(address, size, false, [&](const line_users& line) {
      if (!order_.core.covers(line.writer))
        report_.stop("L1 read before a drain: %s may not have written it yet",
                     unit_names[line.writer.by]);
    });
  }

  std::uint8_t* write_from_core(std::uint64_t address, std::uint64_t size) {
    return visit(address, size, false, [&](const line_users& line) {
      for (const task user : {line.writer, line.readers[0], line.readers[1]})
        if (!order_.core.covers(user))
          report_.stop("L1 written before a drain: %s may still be using it", unit_names[user.by]);
    });
  }

  const std::uint8_t* read_from(unit unpacker, std::uint64_t address, std::uint64_t size) {
    return visit(address, size, true, [&](line_users& line) {
      if (!order_.known_to(unpacker).covers(line.writer))
        report_.stop("L1 race: %s may not have written 0x%X yet", unit_names[line.writer.by],
                     static_cast<unsigned>(address));
      line.readers[unpacker] = order_.current(unpacker);
    });
  }

  std::uint8_t* write_from(unit packer, std::uint64_t address, std::uint64_t size) {
    return visit(address, size, true, [&](line_users& line) {
      for (const task user : {line.readers[0], line.readers[1], line.writer})
        if (!order_.known_to(packer).covers(user))
          report_.stop("L1 race: %s may still be %s 0x%X", unit_names[user.by],
                       is_packer(user.by) ? "writing" : "reading", static_cast<unsigned>(address));
      line.writer = order_.current(packer);
    });
  }

  /// After a drain nothing is in use.
  void forget_uses() { users_.clear(); }

private:
  struct line_users {
    task writer;
    task readers[2];
  };

  /// Checks the bounds, and calls `check` on each line of the range that is in use. With
  /// `start_use` all of them now are.
  std::uint8_t* visit(std::uint64_t address, std::uint64_t size, bool start_use, auto check) {
    if (address > bytes_.size() || size > bytes_.size() - address)
      report_.stop("past the end of L1: %llu bytes at 0x%llX",
                   static_cast<unsigned long long>(size), static_cast<unsigned long long>(address));
    if (size != 0 && (start_use || !users_.empty()))
      for (std::uint64_t line = address / line_bytes; line * line_bytes < address + size; ++line)
        if (start_use || users_.contains(line))
          check(users_[line]);
    return bytes_.data() + address;
  }

  const reporter& report_;
  ordering& order_;
  std::vector<std::uint8_t> bytes_;
  std::unordered_map<std::uint64_t, line_users> users_;
};

}
