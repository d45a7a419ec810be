#pragma once

#include <tilehal/aie/binary/format.hpp>
#include <tilehal/aie/binary/image.hpp>
#include <tilehal/aie/transaction.hpp>
#include <tilehal/aie/transaction/queue_room.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

namespace tilehal::inline TILEHAL_ABI::aie {

/// The form of a binary, and the columns of the device that make the partition it will run in.
template <device Device> struct export_options {
  transaction_version version = transaction_version::v0_1;
  /// The device's column that becomes column 0.
  column_of<Device> first_column = first_partition_column<Device>;
  maybe<number<1, column_of<Device>::maximum + 1, "columns">> columns{}; ///< all the rest, if none
  loader loaded_by = loader::unstated; ///< must be stated if argument 5 or above is patched
};

namespace detail {

/// Fails, naming the operation's index, if a binary for `partition` cannot hold `each`.
template <class Device>
constexpr void require_exportable(const operation& each, std::size_t index,
                                  const array_grid& partition, loader by) {
  using enum operation::action;
  constexpr const char* place = "export_transaction: operation";
  const coord tile = partition.tile_at(each.address);
  if (each.kind != barrier && !partition.contains(tile))
    fail_at(place, index, "its address is outside the partition's tiles");
  if (each.kind == wait_token && each.token_channel() > UINT8_MAX)
    fail_at(place, index, "a token's channel must fit in a byte");
  if (each.kind == patch && each.argument() >= first_untranslated_argument &&
      by == loader::unstated)
    fail_at(place, index,
            "a patch of argument 5 or above depends on how the binary is loaded: "
            "set .loaded_by to loader::xclbin or loader::elf");
  if constexpr (ml_device<Device>) {
    constexpr std::uint64_t clock = spec_of(Device::pl_module.column_clock_control).offset;
    if ((each.kind == write || each.kind == write_masked) && tile.row == 0 &&
        partition.offset_at(each.address) == clock)
      fail_at(place, index, "the column clock is a protected register: leave it to the platform");
  }
}

/// Appends a write, a masked write, a poll, or a block of all the writes in `parts`.
constexpr void append_access(auto& image, std::span<const operation> parts, std::uint64_t address,
                             transaction_version version) {
  const operation& first = parts[0];
  const opcode code = parts.size() > 1                                ? opcode::block_write
                      : first.kind == operation::action::write        ? opcode::write
                      : first.kind == operation::action::write_masked ? opcode::masked_write
                                                                      : opcode::poll;
  const record_layout layout = layout_of_record(code, version);
  // aie-rt pads a record with a 64-bit address to a multiple of 8 bytes.
  const std::uint32_t words =
      layout.address_high != 0 ? (layout.bytes + 7U) / 8 * 2 : layout.bytes / 4U;
  const std::span<const operation> payload = parts.first(parts.size() > 1 ? parts.size() : 0);
  image.append(static_cast<std::uint32_t>(code));
  for (std::uint32_t word = 1; word < words; ++word)
    image.append(word == layout.size      ? low_word(4 * (words + payload.size()))
                 : word == layout.address ? low_word(address)
                 : word == layout.value   ? first.value
                 : word == layout.mask    ? first.mask
                                          : 0);
  for (const operation& each : payload)
    image.append(each.value);
}

constexpr void append_patch(auto& image, const operation& patch, std::uint64_t address, loader by) {
  const std::uint64_t offset = patch.argument_offset() + aperture_of(patch.argument(), by);
  const std::uint32_t words[] = {static_cast<std::uint32_t>(opcode::patch),
                                 long_patch_bytes,
                                 0,
                                 0,
                                 0,
                                 0,
                                 low_word(address),
                                 0,
                                 patch.argument(),
                                 0,
                                 low_word(offset),
                                 high_word(offset)};
  for (const std::uint32_t word : words)
    image.append(word);
}

constexpr void append_token_wait(auto& image, const operation& wait, coord tile) {
  constexpr std::uint32_t one_row = 1U << 8, one_column = 1U << 16;
  image.append(static_cast<std::uint32_t>(opcode::wait_token));
  image.append(layout_of_record(opcode::wait_token, transaction_version::v0_1).bytes);
  image.append(std::uint32_t{wait.token_is_mm2s()} | static_cast<std::uint32_t>(tile.row) << 8 |
               static_cast<std::uint32_t>(tile.column) << 16);
  image.append(one_row | one_column | wait.token_channel() << 24);
}

}

/// The transaction binary that an NPU's firmware runs to do `list`, which was recorded for `chip`.
/// Its polls have no bound, and it has no barriers. A push onto a queue that might be full first
/// waits for room. It fails, or in a constant expression does not compile, on an address outside
/// the partition, a write to the protected column clock, and a chain that its mem tile could not
/// run inside the partition.
template <std::size_t Capacity, device Device>
[[nodiscard]] constexpr auto
export_transaction(const transaction<Capacity>& list, const Device& chip,
                   std::type_identity_t<export_options<Device>> options = {}) {
  const std::uint32_t columns_left = grid_of(chip).columns - options.first_column;
  const std::uint32_t columns =
      options.columns.has_value() ? (*options.columns).value() : columns_left;
  require_in_range("export_transaction: columns", columns, 1, columns_left);
  require(options.version == transaction_version::v0_1 ||
              options.version == transaction_version::v1_0,
          "export_transaction", "the version is neither 0.1 nor 1.0");
  const array_grid partition = grid_of(chip).partition(options.first_column, columns);
  const std::span<const operation> all{list.begin(), list.end()};
  for (std::size_t index = 0; index < all.size(); ++index)
    detail::require_exportable<Device>(all[index], index, partition, options.loaded_by);
  detail::check_queued_chains<Device>(all, partition);

  constexpr std::size_t most_bytes_each = 56; // a push, after a poll for room
  binary_image<detail::header_bytes + most_bytes_each * Capacity> image;
  image.append(static_cast<std::uint32_t>(options.version) |
               static_cast<std::uint32_t>(Device::generation) << 16 | partition.rows << 24);
  image.append(partition.columns | partition.mem_tile_rows << 8);
  image.append(0); // the count and the size, which are filled in below
  image.append(0);
  std::uint32_t records = 0;
  detail::for_each_record(
      all, detail::queue_watch<Device, Capacity>{partition}, [&](std::span<const operation> parts) {
        const operation& first = parts[0];
        if (first.kind == operation::action::patch)
          detail::append_patch(image, first, first.address - partition.base, options.loaded_by);
        else if (first.kind == operation::action::wait_token)
          detail::append_token_wait(image, first, partition.tile_at(first.address));
        else
          detail::append_access(image, parts, first.address - partition.base, options.version);
        ++records;
      });
  image.replace(2, records);
  image.replace(3, detail::low_word(image.size()));
  return image;
}

}
