#pragma once

#include <tilehal/aie/binary/elf.hpp>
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

  /// Takes a binary, or an ELF that wraps exactly one. It checks all of it, so that nothing fails
  /// later. A failure gives the offset of the byte or the record that is at fault.
  constexpr explicit transaction_binary(std::span<const std::byte> borrowed_bytes)
      : transaction_binary{borrowed_bytes, sole_part({borrowed_bytes})} {}

  /// A temporary container would be gone before its records were read.
  template <detail::temporary_bytes Bytes> explicit transaction_binary(Bytes&&) = delete;

  /// Calls `visit` with each `transaction_binary` in `file`: the file itself, or each that an ELF
  /// wraps. It fails if there is none.
  template <class Visit>
    requires std::is_invocable_v<Visit&, const transaction_binary&>
  static constexpr void for_each_in(std::span<const std::byte> file, Visit visit) {
    for_each_part({file},
                  [&](const detail::file_part& part) { visit(transaction_binary{file, part}); });
  }

  /// Where its header lies in the file: 0, unless an ELF wraps it.
  [[nodiscard]] constexpr std::size_t offset() const { return offset_; }

  /// The binary's header.
  [[nodiscard]] constexpr const transaction_header& header() const { return header_; }

  /// The first record.
  [[nodiscard]] constexpr iterator begin() const { return {*this, offset_ + detail::header_bytes}; }

  /// The end of the records.
  [[nodiscard]] constexpr iterator end() const { return {*this, bytes_.size()}; }

  /// How many operations it has.
  [[nodiscard]] constexpr std::size_t size() const { return header_.operations; }

private:
  constexpr transaction_binary(std::span<const std::byte> file, const detail::file_part& part)
      : offset_{part.start}, header_{read_header(part.called("transaction binary, byte"))},
        bytes_{file.first(offset_ + header_.size_bytes)} {
    iterator next = begin();
    for (std::uint32_t seen = 0; seen < header_.operations; ++seen, ++next)
      detail::require_at_byte(next != end(), next.offset_, "the binary ends after ", seen,
                              " operations, and its header counts ", header_.operations);
    detail::require_at_byte(next == end(), next.offset_, "the binary goes on after the ",
                            header_.operations, " operations that its header counts");
  }

  template <class Visit>
  static constexpr void for_each_part(const detail::file_part& file, Visit visit) {
    if (!detail::is_elf(file))
      return visit(file);
    bool any = false;
    detail::for_each_elf_section(file, ".ctrltext", [&](const detail::file_part& section) {
      section.expect(section.start != 0, 0, "a section cannot start at the file's first byte");
      any = true;
      visit(section);
    });
    file.called("ELF, byte").expect(any, 0, "it has no section .ctrltext, and so no transaction");
  }

  static constexpr detail::file_part sole_part(const detail::file_part& file) {
    detail::file_part sole;
    for_each_part(file, [&](const detail::file_part& part) {
      part.expect(sole.start == 0, 0, "it has a second transaction: use for_each_in");
      sole = part;
    });
    return sole;
  }

  static constexpr transaction_header read_header(const detail::file_part& part) {
    const std::span<const std::byte> data = part.bytes;
    part.expect(data.size() >= detail::header_bytes, data.size(),
                "the binary ends inside its header of 16 bytes");
    part.expect(!part.has_text(0, "xclbin2") && !part.has_text(4, "CDO"), 0,
                "this is an xclbin or a CDO, which is read as the format cdo");
    const auto byte = [&](std::size_t index) { return std::to_integer<std::uint8_t>(data[index]); };
    const transaction_header header{
        .version = transaction_version{static_cast<std::uint16_t>(detail::word_in(data, 0))},
        .generation = device_generation{byte(2)},
        .rows = byte(3),
        .columns = byte(4),
        .mem_tile_rows = byte(5),
        .operations = detail::word_in(data, 2),
        .size_bytes = detail::word_in(data, 3)};
    part.expect(header.version == transaction_version::v0_1 ||
                    header.version == transaction_version::v1_0,
                0, "the version is ", byte(0), ".", byte(1),
                ", and not 0.1 or 1.0; a PDI or a text of hexadecimal words is not such a binary");
    part.expect(generation_name(header.generation) != nullptr, 2, "unknown generation ", byte(2));
    part.expect(header.rows >= 1 && header.rows <= transaction_header::most_rows, 3,
                "no array has ", header.rows, " rows");
    part.expect(header.columns >= 1 && header.columns <= transaction_header::most_columns, 4,
                "no array has ", header.columns, " columns");
    part.expect(header.mem_tile_rows < header.rows, 5, "an array of ", header.rows,
                " rows cannot have ", header.mem_tile_rows, " of mem tiles");
    part.expect(header.size_bytes <= data.size(), data.size(),
                "the binary is cut short: its header gives ", header.size_bytes, " bytes");
    // An ELF's section may be padded.
    part.expect(header.size_bytes == data.size() ||
                    (part.start != 0 && header.size_bytes >= detail::header_bytes),
                12, "the header gives the size as ", header.size_bytes, " bytes, and there are ",
                data.size());
    return header;
  }

  std::size_t offset_;
  transaction_header header_;
  std::span<const std::byte> bytes_; ///< the file, up to the binary's end
};

}
