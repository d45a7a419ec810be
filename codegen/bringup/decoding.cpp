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

/// The view whose word starts at the address and can hold the value. Null if no word starts there.
const register_site* view_for(const std::vector<register_site>& views,
                              const logged_access& access) {
  const register_site *aligned = nullptr, *fitting = nullptr;
  for (const register_site& each : views) {
    if (offset_in_word(each, access.address) != 0)
      continue;
    aligned = &each;
    if (fits(access.value, each.node->word_bits) &&
        (fitting == nullptr || each.node->word_bits == 8 * access.bytes))
      fitting = &each;
  }
  if (aligned != nullptr && fitting == nullptr)
    throw bad_line{fmt::format("{:#x} does not fit the {} bits of {}", access.value,
                               aligned->node->word_bits, aligned->name())};
  return fitting;
}

record decode_word(const catalog& device, const logged_access& access) {
  const bool writing = access.action == "write";
  record entry{{}, access.address, 1, access.value, {}, std::string{access.action}};
  const std::vector<register_site> views = device.map().views_at(access.address);
  if (views.empty())
    return entry;
  if (const register_site* view = view_for(views, access)) {
    entry.bits = view->node->word_bits;
    entry.site = device.map().find(access.address, entry.bits, writing, access.value);
  } else {
    entry.site = views[0];
    if (access.bytes == 0) // it starts inside a word, and which fields it covers is not known
      return entry;
    entry.bits = 8 * access.bytes;
  }
  const register_site& site = entry.site.value_or(views[0]);
  entry.fields =
      device.fields_in(site, {access.address, entry.bits, writing, access.value, access.mask});
  std::erase_if(entry.fields, [&](const decoded_field& each) {
    return !tells_something(site, each,
                            access.action.empty() ? !each.spec->access.readable : writing);
  });
  return entry;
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
    return {decode_word(device, access)};
  if (!fits(access.value, 8 * access.bytes))
    throw bad_line{
        fmt::format("{:#x} does not fit the access's {} bits", access.value, 8 * access.bytes)};
  std::vector<record> records;
  for (unsigned done = 0, bytes = 0; done < access.bytes; done += bytes) {
    bytes = bytes_in_one_word(device, access.address + done, access.bytes - done);
    const std::uint64_t part = low_bits(8 * bytes);
    records.push_back(
        decode_word(device, {access.action, access.address + done, access.value >> 8 * done & part,
                             access.mask >> 8 * done & part, bytes}));
  }
  return records;
}

}
