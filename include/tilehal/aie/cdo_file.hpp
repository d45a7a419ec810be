#pragma once

#include <tilehal/aie/binary/cdo.hpp>
#include <tilehal/aie/binary/elf.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

// An xclbin's section holds PDIs, and a PDI's partitions are CDOs. The offsets are those of XRT's
// xclbin.h, and of bootgen's header tables for Versal (4f023ac2).
namespace tilehal::inline TILEHAL_ABI::aie {

namespace detail {

inline constexpr std::uint64_t not_a_pdi = UINT64_MAX;

/// Where a PDI has its table of images: first, after 16 bytes that show the bus's width, or where a
/// boot header says.
constexpr std::uint64_t image_table_at(const file_part& pdi) {
  const bool boots = pdi.has_text(0x14, "XNLX") && pdi.size() >= 0xC8;
  const std::uint64_t places[] = {16, 0, boots ? pdi.word(0xC4) : 0};
  for (const std::uint64_t at : places)
    if (pdi.has_text(at + 0x28, "IDPP") || pdi.has_text(at + 0x28, "IDPF"))
      return at;
  return not_a_pdi;
}

/// Whether a partition's header has xclbinutil's mark of a repacked CDO, in its last free words.
constexpr bool is_repacked(const file_part& header) {
  const std::uint32_t size = header.word(0x74);
  return header.word(0x70) == 1 && header.word(0x78) == (0x8966U | size << 16 | size >> 16);
}

constexpr void for_each_cdo_in_pdi(const file_part& any, std::size_t index, auto& visit) {
  constexpr std::uint32_t holds_cdo = 2;
  const file_part pdi = any.called("PDI, byte");
  const std::uint64_t table = image_table_at(pdi);
  pdi.expect(table != not_a_pdi, 0, "it has no PDI's table of images");
  pdi.expect(pdi.word(table + 0x40) == 0, table + 0x40, "it is encrypted");
  std::uint64_t link = table + 0x10, total = 0;
  for (std::uint32_t left = pdi.word(table + 0xC); left != 0; --left) {
    const std::uint64_t at = 4 * std::uint64_t{pdi.word(link)};
    const file_part header = pdi.part(at, 0x80, link, "a partition's header");
    link = at + 0xC;
    total += header.size();
    pdi.expect(total <= pdi.size(), at, "its partitions overlap");
    if ((header.word(0x24) >> 24 & 7) != holds_cdo)
      continue;
    header.expect(header.word(0x44) == 0, 0x44, "this partition is encrypted");
    const std::uint64_t first = 4 * std::uint64_t{header.word(0x20)};
    // A repacked CDO takes the rest of its PDI, and its headers still give its old size.
    const bool repacked = is_repacked(header);
    const std::uint64_t size =
        repacked && first <= pdi.size() ? pdi.size() - first : 4 * std::uint64_t{header.word(4)};
    const file_part content = pdi.part(first, size, at, "this partition");
    total += size;
    pdi.expect(total <= pdi.size(), at, "its partitions overlap");
    const std::uint32_t group_bytes = header.word(0x74);
    visit(cdo{content, index, repacked ? &group_bytes : nullptr});
  }
}

/// Calls `visit(pdi)` for the PDIs of an xclbin. An NPU's driver loads those of the section
/// AIE_PARTITION, so the sections that are a PDI by themselves count only if there are none.
constexpr void for_each_pdi_in_xclbin(const file_part& any, auto visit) {
  constexpr std::uint32_t bitstream = 0, whole_pdi = 18, partial_pdi = 19, aie_partition = 32;
  constexpr std::uint64_t length_at = 304, count_at = 448, section_bytes = 40, entry_bytes = 96;
  const file_part all = any.called("xclbin, byte");
  all.expect(all.number(length_at, 8) <= all.size(), all.size(),
             "it is cut short: its header gives ", all.number(length_at, 8), " bytes");
  const file_part table =
      all.part(count_at + 8, section_bytes * all.word(count_at), count_at, "the table of sections");
  std::uint64_t total = 0;
  const auto count_bytes = [&](const file_part& part) {
    total += part.size();
    part.expect(total <= all.size(), 0, "its sections overlap");
    return part;
  };
  for (const bool partitions : {true, false}) {
    if (total != 0)
      return;
    for (std::uint64_t at = 0; at < table.size(); at += section_bytes) {
      const std::uint32_t kind = table.word(at);
      const file_part section = all.part(table.number(at + 24, 8), table.number(at + 32, 8),
                                         table.start + at + 24, "this section");
      if (partitions && kind == aie_partition) {
        const file_part list = count_bytes(section.part(
            section.word(124), entry_bytes * section.word(120), 120, "the list of PDIs"));
        for (std::uint64_t entry = 0; entry < list.size(); entry += entry_bytes)
          visit(count_bytes(section.part(list.word(entry + 20), list.word(entry + 16),
                                         list.start - section.start + entry + 16, "this PDI")));
      } else if (!partitions && (kind == bitstream || kind == whole_pdi || kind == partial_pdi) &&
                 image_table_at(section) != not_a_pdi) {
        visit(count_bytes(section));
      }
    }
  }
}

}

/// A view of the file that configures an array: a CDO by itself, a PDI, an xclbin, or an ELF with
/// PDIs in it. It borrows the bytes, and works in constant expressions.
class cdo_file {
public:
  /// Checks the whole file, so that nothing fails later. A failure gives the offset of the byte
  /// that is at fault. A file with no CDO in it fails too.
  constexpr explicit cdo_file(std::span<const std::byte> borrowed_bytes)
      : file_{borrowed_bytes, "CDO, byte"} {
    for_each([&](const cdo& each) {
      pdis_ = each.pdi() + 1;
      for (auto next = each.begin(), end = each.end(); next != end;)
        ++next;
    });
    file_.expect(pdis_ != 0, 0, "this file holds no CDO");
  }

  /// A temporary container would be gone before its commands were read.
  template <detail::temporary_bytes Bytes> explicit cdo_file(Bytes&&) = delete;

  /// How many PDIs it has; 1 for a CDO by itself. Each is a whole design, and one is loaded at a
  /// time.
  [[nodiscard]] constexpr std::size_t pdis() const { return pdis_; }

  /// Calls `visit` with each `cdo`, in order.
  template <class Visit>
    requires std::is_invocable_v<Visit&, const cdo&>
  constexpr void for_each(Visit visit) const {
    std::size_t index = 0;
    const auto open = [&](const detail::file_part& pdi) {
      detail::for_each_cdo_in_pdi(pdi, index++, visit);
    };
    if (file_.has_text(0, "xclbin2"))
      return detail::for_each_pdi_in_xclbin(file_, open);
    if (detail::is_elf(file_))
      return detail::for_each_elf_section(file_, ".pdi", open);
    if (file_.has_text(4, "CDO") || file_.has_text(5, "ODC"))
      return static_cast<void>(visit(cdo{file_, 0, nullptr}));
    file_.expect(detail::image_table_at(file_) != detail::not_a_pdi, 0,
                 "this file does not start as a binary CDO, a PDI, an xclbin or an ELF does");
    open(file_);
  }

private:
  detail::file_part file_;
  std::size_t pdis_ = 0;
};

}
