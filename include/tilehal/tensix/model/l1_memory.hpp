#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tensix/model/ordering.hpp>
#include <tilehal/tensix/model/reporter.hpp>

#include <cstdint>
#include <initializer_list>
#include <vector>

namespace tilehal::inline TILEHAL_ABI::tensix::model::detail {

inline constexpr std::uint32_t l1_bytes = 1464 * 1024;

/// L1, and the ranges of it that pushed instructions may still be using. Each access gives a
/// pointer to its first byte.
class l1_memory {
public:
  l1_memory(const reporter& report, ordering& order) : report_(report), order_(order) {}

  const std::uint8_t* read_from_core(std::uint64_t address, std::uint64_t size) {
    require_inside(address, size);
    if (overlapping(packed_, order_.core, address, size) != nullptr)
      report_.stop("L1 read before a drain: the packer may not have written it yet");
    return bytes_.data() + address;
  }

  std::uint8_t* write_from_core(std::uint64_t address, std::uint64_t size) {
    require_inside(address, size);
    for (const auto* uses : {&packed_, &unpacked_})
      if (const use* other = overlapping(*uses, order_.core, address, size))
        report_.stop("L1 written before a drain: %s may still be using it",
                     unit_names[other->user.by]);
    return bytes_.data() + address;
  }

  const std::uint8_t* read_from(unit unpacker, std::uint64_t address, std::uint64_t size) {
    require_inside(address, size);
    if (overlapping(packed_, order_.known_to(unpacker), address, size) != nullptr)
      report_.stop("L1 race: the packer may not have written 0x%X yet",
                   static_cast<unsigned>(address));
    unpacked_.push_back({address, address + size, order_.current(unpacker)});
    return bytes_.data() + address;
  }

  std::uint8_t* write_from_packer(std::uint64_t address, std::uint64_t size) {
    require_inside(address, size);
    if (const use* other = overlapping(unpacked_, order_.known_to(packer), address, size))
      report_.stop("L1 race: %s may still be reading 0x%X", unit_names[other->user.by],
                   static_cast<unsigned>(address));
    packed_.push_back({address, address + size, order_.current(packer)});
    return bytes_.data() + address;
  }

  /// After a drain nothing is in use.
  void forget_uses() {
    packed_.clear();
    unpacked_.clear();
  }

private:
  struct use {
    std::uint64_t first;
    std::uint64_t end;
    task user;
  };

  void require_inside(std::uint64_t address, std::uint64_t size) const {
    if (address > l1_bytes || size > l1_bytes - address)
      report_.stop("past the end of L1: %llu bytes at 0x%llX",
                   static_cast<unsigned long long>(size), static_cast<unsigned long long>(address));
  }

  static const use* overlapping(const std::vector<use>& uses, const progress& known,
                                std::uint64_t address, std::uint64_t size) {
    for (const use& other : uses)
      if (other.first < address + size && address < other.end && !known.covers(other.user))
        return &other;
    return nullptr;
  }

  const reporter& report_;
  ordering& order_;
  std::vector<std::uint8_t> bytes_ = std::vector<std::uint8_t>(l1_bytes);
  std::vector<use> packed_;
  std::vector<use> unpacked_;
};

}
