#pragma once

#include "bringup/catalog.hpp"
#include "support/json_text.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

namespace codegen::bringup {

/// Follows the writes to an AI Engine's buffer descriptors, to show each one whole. It works from
/// the description and not from the library's descriptor types, because those need the headers that
/// this command generates.
class descriptor_tracker {
public:
  explicit descriptor_tracker(const catalog& device) : device_{device} {}

  /// Notes a write of the bits in `mask`. It ignores a register that is no part of a descriptor.
  void note_write(const register_site& site, std::uint32_t mask, std::uint32_t value);

  /// Returns each descriptor that was written since it was last returned, and whose bits are all
  /// known. One that `next_write` goes on to write is held back. Each is an object with `column`,
  /// `row`, `id`, and `members` in actual units, named as in the library's descriptors.
  std::vector<json> take_finished(std::optional<std::uint64_t> next_write);

private:
  struct word {
    register_site site;
    std::uint32_t value = 0;
    std::uint32_t known = 0;
  };

  struct descriptor {
    std::uint64_t id = 0;
    std::vector<word> words;
  };

  [[nodiscard]] json to_json(const descriptor& whole) const;

  const catalog& device_;
  std::map<std::uint64_t, descriptor> by_address_; ///< by the address of the first word
  std::vector<std::uint64_t> written_;
};

}
