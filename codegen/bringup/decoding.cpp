#include "bringup/decoding.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace codegen::bringup {
namespace {

using tilehal::description::fits;
using tilehal::detail::low_bits;

/// How far `address` lies into a bus word of `site`.
unsigned offset_in_word(const register_site& site, std::uint64_t address) {
  return static_cast<unsigned>((address - site.address) % site.node->word_step());
}

/// The record of an access that lies within one bus word.
record word_record(const catalog& device, const logged_access& access, unsigned bits) {
  const auto word = device.decode({.address = access.address,
                                   .bits = bits,
                                   .writing = access.action == "write",
                                   .value = access.value,
                                   .mask = access.mask,
                                   .mode = device.map().mode_named(access.address, access.name),
                                   .direction_known = !access.action.empty()});
  if (!word)
    return {{}, access.address, 1, access.value, {}, std::string{access.action}};
  if (word->bits != 0 && !fits(access.value, word->bits))
    throw bad_line{fmt::format("{:#x} does not fit the {} bits of {}", access.value, word->bits,
                               word->site.name())};
  // A narrow access to the start of a word is printed as that word.
  const bool starts_word = offset_in_word(word->site, access.address) == 0;
  return {word->site,
          access.address,
          std::max(word->bits, starts_word ? word->site.node->word_bits : 1u),
          access.value,
          word->fields,
          std::string{access.action}};
}

/// How many of the `bytes` from `address` up lie in one bus word, or in one gap between registers.
unsigned bytes_in_one_word(const catalog& device, std::uint64_t address, unsigned bytes) {
  unsigned room = 0;
  for (const register_site& each : device.map().views_at(address))
    room = std::max(room, each.node->word_addressed
                              ? bytes
                              : each.node->word_step() - offset_in_word(each, address));
  if (room == 0)
    for (room = 1; room < bytes && device.map().views_at(address + room).empty();)
      ++room;
  return std::min(room, bytes);
}

}

std::vector<record> decode_access(const catalog& device, const logged_access& access) {
  if (access.bytes == 0)
    return {word_record(device, access, 0)};
  if (!fits(access.value, 8 * access.bytes))
    throw bad_line{
        fmt::format("{:#x} does not fit the access's {} bits", access.value, 8 * access.bytes)};
  std::vector<record> records;
  for (unsigned done = 0, bytes = 0; done < access.bytes; done += bytes) {
    bytes = bytes_in_one_word(device, access.address + done, access.bytes - done);
    const std::uint64_t part = low_bits(8 * bytes);
    const logged_access piece{access.action,
                              access.address + done,
                              access.value >> 8 * done & part,
                              access.mask >> 8 * done & part,
                              bytes,
                              access.name};
    records.push_back(word_record(device, piece, 8 * bytes));
  }
  return records;
}

}
