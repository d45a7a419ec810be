#pragma once

#include <tilehal/aie/binary/record.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

namespace tilehal::inline TILEHAL_ABI::aie {

/// A view of a transaction binary, the program that an NPU's firmware runs, as a range of
/// `binary_record`. It borrows the bytes, and works in constant expressions.
class transaction_binary {
public:
  /// Goes through the records in order.
  class iterator {
  public:
    using value_type = binary_record;
    using difference_type = std::ptrdiff_t;

    constexpr iterator() = default;
    constexpr binary_record operator*() const {
      return detail::read_record(bytes_, offset_, version_);
    }
    constexpr iterator& operator++() {
      offset_ += (**this).size_bytes;
      return *this;
    }
    constexpr iterator operator++(int) {
      const iterator before = *this;
      ++*this;
      return before;
    }
    constexpr bool operator==(const iterator& other) const { return offset_ == other.offset_; }

  private:
    friend transaction_binary;
    constexpr iterator(const transaction_binary& of, std::size_t offset)
        : bytes_{of.bytes_}, offset_{offset}, version_{of.header_.version} {}

    std::span<const std::byte> bytes_;
    std::size_t offset_ = 0;
    transaction_version version_ = transaction_version::v0_1;
  };

  /// Checks the whole binary, so that nothing fails later. A failure gives the offset of the byte
  /// or the record that is at fault.
  constexpr explicit transaction_binary(std::span<const std::byte> borrowed_bytes)
      : bytes_{borrowed_bytes}, header_{read_header(borrowed_bytes)} {
    iterator next = begin();
    for (std::uint32_t seen = 0; seen < header_.operations; ++seen, ++next)
      detail::require_at_byte(next != end(), next.offset_, "the binary ends after ", seen,
                              " operations, and its header counts ", header_.operations);
    detail::require_at_byte(next == end(), next.offset_, "the binary goes on after the ",
                            header_.operations, " operations that its header counts");
  }

  /// A temporary container would be gone before its records were read.
  template <class Bytes>
    requires(std::is_convertible_v<Bytes, std::span<const std::byte>> &&
             !std::ranges::borrowed_range<Bytes>)
  explicit transaction_binary(Bytes&&) = delete;

  [[nodiscard]] constexpr const transaction_header& header() const { return header_; }
  [[nodiscard]] constexpr iterator begin() const { return {*this, detail::header_bytes}; }
  [[nodiscard]] constexpr iterator end() const { return {*this, bytes_.size()}; }

  /// How many operations it has.
  [[nodiscard]] constexpr std::size_t size() const { return header_.operations; }

private:
  static constexpr transaction_header read_header(std::span<const std::byte> data) {
    using detail::require_at_byte;
    require_at_byte(data.size() >= detail::header_bytes, data.size(),
                    "the binary ends inside its header of 16 bytes");
    const auto byte = [&](std::size_t index) { return std::to_integer<std::uint8_t>(data[index]); };
    const transaction_header header{
        .version = transaction_version{static_cast<std::uint16_t>(detail::word_in(data, 0))},
        .generation = device_generation{byte(2)},
        .rows = byte(3),
        .columns = byte(4),
        .mem_tile_rows = byte(5),
        .operations = detail::word_in(data, 2),
        .size_bytes = detail::word_in(data, 3)};
    require_at_byte(
        header.version == transaction_version::v0_1 || header.version == transaction_version::v1_0,
        0, "the version is ", byte(0), ".", byte(1),
        ", and not 0.1 or 1.0; an ELF, a CDO or a text of hexadecimal words is not such a binary");
    require_at_byte(generation_name(header.generation) != nullptr, 2, "unknown generation ",
                    byte(2));
    require_at_byte(header.rows >= 1 && header.rows <= transaction_header::most_rows, 3,
                    "no array has ", header.rows, " rows");
    require_at_byte(header.columns >= 1 && header.columns <= transaction_header::most_columns, 4,
                    "no array has ", header.columns, " columns");
    require_at_byte(header.mem_tile_rows < header.rows, 5, "an array of ", header.rows,
                    " rows cannot have ", header.mem_tile_rows, " of mem tiles");
    require_at_byte(header.size_bytes <= data.size(), data.size(),
                    "the binary is cut short: its header gives ", header.size_bytes, " bytes");
    require_at_byte(header.size_bytes == data.size(), 12, "the header gives the size as ",
                    header.size_bytes, " bytes, and there are ", data.size());
    return header;
  }

  std::span<const std::byte> bytes_;
  transaction_header header_;
};

}
