#include "described.hpp"

#include <support/files.hpp>
#include <tilehal/aie/aie1.hpp>
#include <tilehal/aie/tilize.hpp>
#include <tilehal/backend/mapped.hpp>
#include <tilehal/ckernel/ckernel.hpp>

#include <doctest/doctest.h>

#include <array>

namespace {

using descriptor_words = std::array<std::uint32_t, 7>;

/// A sparse file that stands for the VC1902's whole array.
struct versal_file {
  static constexpr std::uint64_t origin = 0x200'0000'0000;
  support::scratch_folder folder;
  tilehal::plain_file source{folder.write("array", ""), origin};

  versal_file() { REQUIRE(truncate(source.path.c_str(), off_t{50} << 23) == 0); }

  /// Reads the file itself, not a mapping of it.
  [[nodiscard]] descriptor_words words_at(std::uint64_t address) const {
    descriptor_words words{};
    const tilehal::detail::descriptor file{source.path, O_RDONLY};
    REQUIRE(pread(file.number(), words.data(), 28, static_cast<off_t>(address - origin)) == 28);
    return words;
  }
};

}

TEST_CASE("tilize over a mapped file leaves its descriptors there, and then times out by name") {
  using namespace ckernel;
  const versal_file file;
  tilehal::mapped bus{file.source, tilehal::range_of_tiles({7, 0}, {7, 3}, aie1::Device)};
  tilehal::aie::tilize_engine engine{
      bus, tilehal::aie::vc1902{}, {.column = 7, .row = 3}, tilehal::attempts{100}};
  const scoped_engine bound{engine};
  cb_configure(0, {0, 2048, 1, data_format::Float16_b});
  cb_configure(16, {0x4000, 2048, 1, data_format::Float16_b});
  cb_push_back(0, 1);
  tilize_init(0, 1, 16);
  CHECK(FAILURE(tilize_block(0, 1, 16)).starts_with("AI Engine tilize: timed out"));

  // The words that AMD's aie-rt driver was recorded writing for this transfer.
  const descriptor_words recorded[] = {{0, 0, 0x70001, 0x071F0010, 0, 0, 0x83FE20FF},
                                       {8, 0, 0x70001, 0x071F0010, 0, 0, 0x83FC00FF},
                                       {0x1000, 0, 0x7F0001, 0x7F010100, 0, 0, 0x83FE60FF},
                                       {0x3D1080, 0, 0x7F0001, 0x7F010100, 0, 0, 0x83FC00FF}};
  for (std::uint64_t n = 0; n < 4; ++n)
    CHECK(file.words_at(0x200'038D'D000 + 0x20 * n) == recorded[n]);
  CHECK(file.words_at(0x200'038F'F008)[0] == 0x8000'0002);
}

TEST_CASE("a handle is checked against the mapping when it opens, and is then one pointer") {
  constexpr auto memory = aie1::aie_memory_module;
  const versal_file file;
  const tilehal::address_range one_tile = tilehal::range_of_tiles({3, 2}, {3, 2}, memory);
  tilehal::mapped bus{file.source, one_tile};
  const auto tile = tilehal::open(bus, memory, {.column = 3, .row = 2});
  static_assert(sizeof tile == sizeof(void*));
  tile.write(memory.dma_bd4_2d_y.y_wrap = 15);
  CHECK(file.words_at(0x200'0189'D08C)[0] == 0xF'0000);

  tilehal::read_only_mapped viewer{file.source, one_tile};
  CHECK(tilehal::open(viewer, memory, {.column = 3, .row = 2}).read(memory.dma_bd4_2d_y.y_wrap) ==
        15);
  CHECK(MESSAGE_OF(tilehal::open(viewer, memory, {.column = 3, .row = 3})) ==
        doctest::Contains("is outside the mapped range"));
}
