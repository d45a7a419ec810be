#pragma once

#include <tilehal/aie/array/generation.hpp>
#include <tilehal/aie/array/grid.hpp>
#include <tilehal/aie/binary/elf.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

// The layout is that of AMD's xdna-driver (test/shim_test/io_test.cpp), and the header that of
// AMD's MLDebugger (d81cdce).
namespace tilehal::inline TILEHAL_ABI::aie {

/// Where a core dump has each register. It needs only the start of the file, and its size.
class core_dump_layout {
public:
  /// How much of a file's start is needed.
  static constexpr std::size_t least_header_bytes = 18;

  constexpr core_dump_layout() = default;

  /// Fails, and gives the byte at fault, unless the file is a whole dump of an array with the
  /// registers of `expected`. A dump with no header does not state its generation.
  constexpr core_dump_layout(std::span<const std::byte> start, std::uint64_t file_bytes,
                             device_generation expected)
      : size_{file_bytes}, generation_{register_generation(expected)} {
    const detail::file_part file{start, "core dump, byte"};
    const std::uint64_t row_stride = generation_ == device_generation::aie1 ? 1U << 18 : tile_bytes;
    grid_ = {.column_stride = most_rows * row_stride, .row_stride = row_stride};
    if (file.has_text(0, "NPU") && file.number(3, 1) == 0)
      read_header(file);
    else
      measure(file);
  }

  /// The tiles that the dump holds: an array at address 0, whose column 0 is the partition's first.
  [[nodiscard]] constexpr const array_grid& grid() const { return grid_; }

  /// The generation whose registers the dump has: `aie1`, `aie_ml` or `aie2p`.
  [[nodiscard]] constexpr device_generation generation() const { return generation_; }

  /// How many bytes the dump has.
  [[nodiscard]] constexpr std::uint64_t size_bytes() const { return size_; }

  /// Where the file has `address`. It fails for a tile that the dump does not hold.
  [[nodiscard]] constexpr std::uint64_t position_of(std::uint64_t address) const {
    const coord tile = grid_.tile_at(address);
    require_in_range("core dump: column", tile.column.value(), 0, grid_.columns - 1);
    require_in_range("core dump: row", tile.row.value(), 0, grid_.rows - 1);
    const auto index = static_cast<std::uint64_t>(tile.column * grid_.rows + tile.row);
    return header_bytes_ + index * tile_bytes + grid_.offset_at(address);
  }

private:
  static constexpr std::uint64_t tile_bytes = 1U << 20, most_rows = 32;

  constexpr void read_header(const detail::file_part& file) {
    const auto byte = [&](std::uint64_t at) {
      return static_cast<std::uint8_t>(file.number(at, 1));
    };
    const device_generation stated{byte(12)};
    file.expect(generation_name(stated) != nullptr, 12, "it is of generation ", byte(12),
                ", whose registers are not known");
    file.expect(register_generation(stated) == generation_, 12, "it is of ",
                generation_name(stated), ", and the device is ", generation_name(generation_));
    header_bytes_ = file.word(8);
    file.expect(header_bytes_ >= least_header_bytes && header_bytes_ <= tile_bytes, 8,
                "its header cannot have ", header_bytes_, " bytes");
    grid_.mem_tile_rows = byte(15);
    grid_.rows = byte(16);
    grid_.columns = byte(17);
    file.expect(
        grid_.rows <= most_rows && byte(13) < grid_.rows && byte(13) == 1 + grid_.mem_tile_rows &&
            (grid_.mem_tile_rows == 0) == (generation_ == device_generation::aie1) &&
            (grid_.mem_tile_rows == 0 || byte(14) == 1) && grid_.columns != 0 &&
            grid_.columns <= 128,
        13, "no array has ", grid_.columns, " columns and ", grid_.rows, " rows, with ",
        grid_.mem_tile_rows, " of mem tiles from row ", byte(14), " and cores from row ", byte(13));
    const std::uint64_t size = header_bytes_ + tile_bytes * grid_.columns * grid_.rows;
    file.expect(size_ == size, size_ < size ? size_ : size, "it has ", size_,
                " bytes, and its header's ", grid_.columns, " columns of ", grid_.rows,
                " rows need ", size);
  }

  /// With no header, it is a partition of a Ryzen NPU, whose columns all have six tiles.
  constexpr void measure(const detail::file_part& file) {
    grid_.rows = 6;
    grid_.mem_tile_rows = 1;
    const std::uint64_t column_bytes = tile_bytes * grid_.rows;
    const std::uint64_t columns = size_ / column_bytes;
    const std::uint64_t most = generation_ == device_generation::aie2p ? 8 : 5;
    file.expect(size_ != 0, 0, "it is empty");
    file.expect(!file.has_text(0, "xclbin2"), 0, "it is an xclbin, and no core dump");
    file.expect(!detail::is_elf(file), 0, "it is an ELF, and only a raw core dump can be read");
    file.expect(
        columns != 0, size_,
        "it is no core dump: it has no header, and less than a column's six tiles of 1 MiB");
    file.expect(generation_ != device_generation::aie1, 0,
                "a dump with no header comes from an NPU, and no NPU is of AIE1");
    file.expect(size_ % column_bytes == 0, size_,
                "it ends inside a column: with no header, each has six tiles of 1 MiB");
    file.expect(columns <= most, most * column_bytes, "it has ", columns,
                " columns, and an NPU of ", generation_name(generation_), " has at most ", most);
    grid_.columns = static_cast<std::uint32_t>(columns);
  }

  std::uint64_t size_ = 0;
  device_generation generation_ = device_generation::aie2p;
  array_grid grid_;
  std::uint64_t header_bytes_ = 0;
};

/// A read-only backend over the core dump that XRT saves when an NPU's command times out. It
/// borrows the bytes, which may be a mapped file, and touches only those that are read.
class core_dump : public core_dump_layout {
public:
  /// Fails, and gives the byte at fault, unless the bytes are a whole dump of an array with the
  /// registers of `expected`.
  constexpr core_dump(std::span<const std::byte> borrowed_bytes, device_generation expected)
      : core_dump_layout{borrowed_bytes, borrowed_bytes.size(), expected},
        file_{borrowed_bytes, "core dump, byte"} {}

  /// A temporary container would be gone before its registers were read.
  template <detail::temporary_bytes Bytes> core_dump(Bytes&&, device_generation) = delete;

  /// The saved value at `address`, which is one of `grid()`.
  template <std::unsigned_integral T> [[nodiscard]] constexpr T read(std::uint64_t address) const {
    return static_cast<T>(file_.number(position_of(address), sizeof(T)));
  }

private:
  detail::file_part file_;
};

}
