#pragma once

#include <tilehal/aie/binary/cdo_format.hpp>
#include <tilehal/aie/binary/format.hpp>
#include <tilehal/aie/binary/image.hpp>
#include <tilehal/aie/transaction.hpp>
#include <tilehal/aie/transaction/queue_room.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>

namespace tilehal::inline TILEHAL_ABI::aie {

/// The choices that `export_cdo` takes.
struct cdo_options {
  /// How long each poll may take. A CDO cannot count `attempts`.
  number<0, UINT32_MAX, "poll_timeout_ms"> poll_timeout_ms = 1000;
};

namespace detail {

constexpr void append_cdo_start(auto& image, cdo_command command, std::uint32_t payload) {
  const bool is_long = payload >= cdo_long_payload;
  image.append((is_long ? cdo_long_payload : payload) << 16 | static_cast<std::uint32_t>(command));
  if (is_long)
    image.append(payload);
}

constexpr void append_cdo_command(auto& image, cdo_command command, std::uint64_t address,
                                  std::initializer_list<std::uint32_t> rest) {
  append_cdo_start(image, command, low_word(2 + rest.size()));
  image.append(high_word(address));
  image.append(low_word(address));
  for (const std::uint32_t word : rest)
    image.append(word);
}

/// A block's data must start on a multiple of 16 bytes in the file, so a no-op may come first.
/// bootgen misaligns a block of exactly 253 words, and only there do the two files differ.
constexpr void append_cdo_block(auto& image, std::span<const operation> writes) {
  const std::uint32_t payload = low_word(2 + writes.size());
  const std::size_t data_word = image.size() / 4 + (payload >= cdo_long_payload ? 4 : 3);
  if (data_word % 4 != 0) {
    const std::uint32_t zeros = low_word(3 - data_word % 4);
    append_cdo_start(image, cdo_command::no_op, zeros);
    for (std::uint32_t i = 0; i < zeros; ++i)
      image.append(0);
  }
  append_cdo_start(image, cdo_command::block_write, payload);
  image.append(high_word(writes[0].address));
  image.append(low_word(writes[0].address));
  for (const operation& each : writes)
    image.append(each.value);
}

}

/// The little-endian CDO that does `list`, which was recorded for `chip`. Addresses stay as they
/// are, and may lie outside the array. It fails, or in a constant expression does not compile, on a
/// patch, a token wait, and a chain that its mem tile could not run. A push onto a queue that might
/// be full first waits for room.
template <std::size_t Capacity, device Device>
[[nodiscard]] constexpr auto export_cdo(const transaction<Capacity>& list, const Device& chip,
                                        cdo_options options = {}) {
  using detail::cdo_command;
  using enum operation::action;
  const std::span<const operation> all{list.begin(), list.end()};
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (all[index].kind == patch)
      detail::fail_at("export_cdo: operation", index, "a CDO has no kernel arguments to patch in");
    if (all[index].kind == wait_token)
      detail::fail_at("export_cdo: operation", index, "a CDO cannot wait for a token");
  }
  detail::check_queued_chains<Device>(all, grid_of(chip));

  constexpr std::size_t most_words_each = 11; // a push, after a poll for room
  binary_image<4 * (detail::cdo_header_words + most_words_each * Capacity)> image;
  for (std::uint32_t i = 0; i < detail::cdo_header_words; ++i)
    image.append(0);
  const auto append = [&](std::span<const operation> parts) {
    const operation& first = parts[0];
    if (parts.size() > 1)
      detail::append_cdo_block(image, parts);
    else if (first.kind == write)
      detail::append_cdo_command(image, cdo_command::write, first.address, {first.value});
    else if (first.kind == write_masked)
      detail::append_cdo_command(image, cdo_command::masked_write, first.address,
                                 {first.mask, first.value});
    else
      detail::append_cdo_command(image, cdo_command::poll, first.address,
                                 {first.mask, first.value, options.poll_timeout_ms});
  };
  detail::for_each_record(all, detail::queue_watch<Device, Capacity>{grid_of(chip)}, append);

  const std::uint32_t header[] = {4, 0x004F'4443, 0x200,
                                  detail::low_word(image.size() / 4 - detail::cdo_header_words)};
  std::uint32_t sum = 0;
  for (std::size_t i = 0; i < 4; ++i) {
    image.replace(i, header[i]);
    sum += header[i];
  }
  image.replace(4, ~sum);
  return image;
}

}
