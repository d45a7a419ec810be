#pragma once

#include <tilehal/aie/binary/file_part.hpp>

#include <cstdint>

// AMD's aiebu wraps a transaction in an ELF, as the section .ctrltext. Newer tools add a number to
// the name of each transaction's section, and put each PDI in a section .pdi.N.
namespace tilehal::inline TILEHAL_ABI::aie::detail {

constexpr bool is_elf(const file_part& file) { return file.has_text(0, "\177ELF"); }

/// Calls `visit(section)` for each section of an ELF whose name starts with `prefix`.
constexpr void for_each_elf_section(const file_part& any, const char* prefix, auto visit) {
  const file_part file = any.called("ELF, byte");
  constexpr std::uint64_t later_control_code = 0x40;
  const std::uint64_t kind = file.number(4, 1);
  file.expect((kind == 1 || kind == 2) && file.number(5, 1) == 1, 4,
              "it is not a little-endian ELF of 32 or 64 bits");
  file.expect(file.number(7, 1) != later_control_code, 7,
              "it holds control code for AIE2PS or later, which is not a transaction");

  const std::uint64_t wide = 4 * kind; // the bytes of an offset or a size
  const auto offset_in = [&](const file_part& part, std::uint64_t at) {
    return part.number(at, static_cast<unsigned>(wide));
  };
  const std::uint64_t table_at = 24 + 2 * wide, counts_at = 34 + 3 * wide;
  const std::uint64_t each = file.number(counts_at, 2), count = file.number(counts_at + 2, 2);
  const std::uint64_t names_index = file.number(counts_at + 4, 2);
  file.expect(each >= 16 + 6 * wide && names_index < count, counts_at,
              "it has no table of named sections");
  const file_part table =
      file.part(offset_in(file, table_at), each * count, table_at, "the table of sections");
  const auto section = [&](std::uint64_t index) {
    const std::uint64_t at = each * index + 8 + 2 * wide;
    return file.part(offset_in(table, at), offset_in(table, at + wide),
                     table.start - file.start + at, "this section");
  };

  const file_part names = section(names_index);
  std::uint64_t total = 0;
  for (std::uint64_t index = 0; index < count; ++index)
    if (names.has_text(table.word(each * index), prefix)) {
      const file_part found = section(index);
      total += found.size();
      table.expect(total <= file.size(), each * index, "its sections overlap");
      visit(found);
    }
}

}
