// CDOs, the files that wrap them and transactions, and core dumps. Each file is made here, word by
// word.
#include "bytes.hpp"

#include <tilehal/aie/aieml.hpp>
#include <tilehal/aie/core_dump.hpp>
#include <tilehal/aie/replay.hpp>
#include <tilehal/aie/transaction.hpp>

#include <string>
#include <utility>

namespace {

using stores = std::vector<std::pair<std::uint64_t, std::uint32_t>>;

std::uint32_t bytes_in(const words& all) { return static_cast<std::uint32_t>(4 * all.size()); }

words joined(words first, const words& second) {
  for (const std::uint32_t word : second)
    first.push_back(word);
  return first;
}

words with(words all, std::size_t byte, std::uint32_t word) {
  all.at(byte / 4) = word;
  return all;
}

words cdo_of(const words& commands) {
  const std::uint32_t size = bytes_in(commands) / 4;
  return joined({4, 0x4F'4443, 0x200, size, ~(0x4F'4647 + size)}, commands);
}

/// A PDI whose one partition starts at byte 0x150. Its header is at 0xD0.
words pdi_of(const words& cdo) {
  words all(0x54);
  all[7] = 1;
  all[8] = 0x34;
  all[14] = 0x5050'4449;
  all[0x35] = bytes_in(cdo) / 4;
  all[0x3C] = 0x54;
  all[0x3D] = 0x0200'0006;
  return joined(all, cdo);
}

/// An xclbin whose one section starts at byte 496, and lists its PDIs from 680 on.
words xclbin_of(const std::vector<words>& pdis) {
  words section(46 + 24 * pdis.size());
  section[30] = static_cast<std::uint32_t>(pdis.size());
  section[31] = 184;
  for (std::size_t n = 0; n < pdis.size(); ++n) {
    section[46 + 24 * n + 4] = bytes_in(pdis[n]);
    section[46 + 24 * n + 5] = bytes_in(section);
    section = joined(section, pdis[n]);
  }
  words head(124);
  std::memcpy(head.data(), "xclbin2", 8);
  head[76] = 496 + bytes_in(section);
  head[112] = 1;
  head[114] = 32;
  head[120] = 496;
  head[122] = bytes_in(section);
  return joined(head, section);
}

/// An ELF of 32 bits, whose one section of content starts at byte 188.
words elf_of(const std::string& name, const words& content) {
  words all{0x464C'457F, 0x4501'0101, 2, 0, 0x1'0002, 1, 0, 0, 52, 0, 52, 40 << 16, 3 | 1 << 16};
  all.resize(47);
  all[27] = 172;
  all[28] = 16;
  all[33] = 1;
  all[37] = 188;
  all[38] = bytes_in(content);
  std::memcpy(reinterpret_cast<char*>(&all[43]) + 1, name.c_str(), name.size());
  return joined(all, content);
}

constexpr aie::npu1 hawk_point{0x8000'0000};
constexpr std::uint64_t partition = 0x8200'0000;

stores loaded(const words& file, aie::replay_options<aie::npu1> options = {}) {
  aie::transaction<16> list;
  CHECK(aie::replay(aie::cdo_file{bytes_of(file)}, list, hawk_point, options).met);
  stores all;
  for (const aie::operation& each : list)
    all.emplace_back(each.address - partition, each.value);
  return all;
}

const words design =
    cdo_of({0x2'0103,  0x21'F000, 2,                            // write
            0x1'0111,  0,                                       // no-op
            0x3'0102,  0x21'DE00, 0x2,       0x3,               // masked write
            0xFF'0105, 4,         0,         0x22'0000, 7,   8, // block, with a long length
            0x4'010C,  0,         0x20'0400, 2,         9,      // fill
            0x4'0101,  0x23'2004, 0x1,       0x1,       1000}); // poll
const stores effect{{0x21'F000, 2}, {0x21'DE00, 2}, {0x22'0000, 7}, {0x22'0004, 8},
                    {0x20'0400, 9}, {0x20'0404, 9}, {0x23'2004, 1}};

}

TEST_CASE("a CDO does the same alone, in a PDI, in an xclbin and in an ELF") {
  for (const words& file :
       {design, pdi_of(design), xclbin_of({pdi_of(design)}), elf_of(".pdi.1", pdi_of(design))}) {
    CHECK(loaded(file) == effect);
    for (std::size_t size = 0; size < 4 * file.size(); size += 3)
      CHECK_FAILS(aie::cdo_file{bytes_of(file).first(size)}, ", byte ");
  }
}

TEST_CASE("one of several PDIs must be chosen, and a Versal's addresses stay as they are") {
  const words file = xclbin_of({pdi_of(design), pdi_of(cdo_of({0x2'0103, 0x10'0000, 5}))});
  CHECK_FAILS(loaded(file), "choose one with .pdi");
  CHECK(loaded(file, {.pdi = 0}) == effect);
  CHECK(loaded(file, {.first_column = 2, .pdi = 1}) == stores{{0x210'0000, 5}});
  CHECK_FAILS(loaded(file, {.pdi = 2}), "pdi = 2 is outside 0..1");
  CHECK(loaded(cdo_of({0x3'0108, 0, 0x8210'0000, 5})) == stores{{0x10'0000, 5}});
  CHECK_FAILS(loaded(cdo_of({0x2'0103, 0x810'0000, 5})), "byte 20: this write is not within");
}

TEST_CASE("an unknown command is read and passed over, and is not replayed") {
  const words file = cdo_of({0x2'0777, 1, 2, 0x2'0103, 0x10'0000, 5});
  std::vector<aie::binary_record> all;
  aie::cdo_file{bytes_of(file)}.for_each([&](const aie::cdo& each) {
    for (const aie::binary_record& record : each)
      all.push_back(record);
  });
  REQUIRE(all.size() == 2);
  CHECK((all[0].code == aie::opcode::other && all[0].number == 0x777 && all[0].word(1) == 2));
  CHECK((all[1].offset == 32 && all[1].value == 5));
  CHECK_FAILS(loaded(file), "CDO, byte 20: this unknown operation cannot be replayed");
}

TEST_CASE("a CDO that xclbinutil has repacked is read, also where it has cut the data short") {
  words file =
      pdi_of(cdo_of({3, 2, 0x10'0000, 1, 0x10'0004, 2, 5, 1, 0, 0x20'0000, 0, 0x1'0002, 3, 4}));
  file[0x50] = 1;
  file[0x51] = 48;
  file[0x52] = 48 << 16 | 0x8966;
  CHECK(loaded(file) == stores{{0x10'0000, 1}, {0x10'0004, 2}, {0x20'0000, 3}, {0x20'0004, 4}});
  CHECK_FAILS(loaded(with(file, 0x18C, 24)), "byte 380: the data of this block write overlaps");
  file.pop_back();
  CHECK_FAILS(loaded(file), "byte 380: this block write lacks its last words");
  CHECK(loaded(file, {.skip_missing_words = true}).size() == 3);
}

TEST_CASE("a part that points outside its file is refused with the byte that says so") {
  const words file = xclbin_of({pdi_of(design)});
  constexpr std::size_t pdi = 776, cdo = pdi + 0x150;
  CHECK_FAILS(loaded(with(file, 448, 1U << 30)), "xclbin, byte 448: the table of sections has");
  CHECK_FAILS(loaded(with(file, 484, UINT32_MAX)), "xclbin, byte 480: this section has");
  CHECK_FAILS(loaded(with(file, 700, 1U << 20)), "xclbin, byte 696: this PDI has");
  CHECK_FAILS(loaded(with(file, 456, 6)), "byte 0: this file holds no CDO");
  CHECK_FAILS(loaded(with(file, pdi + 0x20, 1U << 31)), "PDI, byte 808: a partition's header has");
  CHECK_FAILS(loaded(with(file, pdi + 0xD4, 1U << 31)), "PDI, byte 984: this partition has");
  CHECK_FAILS(loaded(with(file, pdi + 0x114, 1)), "PDI, byte 1052: this partition is encrypted");
  CHECK_FAILS(loaded(with(with(file, pdi + 0x1C, UINT32_MAX), pdi + 0xDC, 0x34)),
              "partitions overlap");
  CHECK_FAILS(loaded(with(file, cdo + 16, 0)), "CDO, byte 1128: the header's checksum is wrong");
  CHECK_FAILS(loaded(with(file, cdo + 20, 0xFE'0103)),
              "CDO, byte 1132: this command has 1016 bytes");
  CHECK_FAILS(loaded(with(file, cdo + 20, 0x1'0103)),
              "CDO, byte 1132: this write has only 1 words");
}

TEST_CASE("a transaction is found in an ELF, and its offsets are the file's") {
  const words file =
      elf_of(".ctrltext.0", joined(binary_of({{5}, {0, 0, 0x10'0000, 0, 7, 24}}), {0}));
  const aie::transaction_binary binary{bytes_of(file)};
  CHECK((binary.offset() == 188 && binary.size() == 2));
  CHECK((*++binary.begin()).offset == 208);
  const auto read = [](const words& all) { return aie::transaction_binary{bytes_of(all)}; };
  CHECK_FAILS(read(with(file, 228, 0)), "transaction binary, byte 208: this write gives its size");
  CHECK_FAILS(read(with(file, 152, 4096)), "ELF, byte 148: this section has 4096 bytes at 188");
  CHECK_FAILS(read(with(file, 4, 0x4001'0101)), "ELF, byte 7: it holds control code for AIE2PS");
  CHECK_FAILS(read(elf_of(".text", {})), "it has no section .ctrltext");
  CHECK_FAILS(read(design), "which is read as the format cdo");
}

TEST_CASE("a core dump has 1 MiB for each tile, column by column, after a header or none") {
  using enum aie::device_generation;
  constexpr std::size_t tile = 1U << 18; // words
  words all(64 + 12 * tile);
  all[64 + 8 * tile + 0x3'2004 / 4] = 0x201;
  const auto with_header = bytes_of(all), without = with_header.subspan(256);
  const words header{0x55'504E, 1, 256, 0x0101'0204, 0x0206};
  std::memcpy(all.data(), header.data(), bytes_in(header));
  for (const auto bytes : {with_header, without}) {
    const aie::core_dump dump{bytes, aie2p};
    CHECK((dump.grid().columns == 2 && dump.grid().rows == 6 && dump.grid().mem_tile_rows == 1));
    CHECK(dump.read<std::uint32_t>(0x223'2004) == 0x201);
    CHECK_FAILS(dump.read<std::uint32_t>(0x423'2004), "column = 2 is outside 0..1");
    CHECK_FAILS(dump.read<std::uint32_t>(0x63'2004), "row = 6 is outside 0..5");
  }
  CHECK_FAILS((aie::core_dump{with_header, aie::npu1::generation}),
              "byte 12: it is of AIE2P, and the device is AIE-ML");
  CHECK_FAILS((aie::core_dump{with_header.first(256 + 24 * tile), aie2p}),
              "byte 6291712: it has 6291712 bytes");
  CHECK_FAILS((aie::core_dump{without.first(28 * tile), aie2p}),
              "byte 7340032: it ends inside a column");
  CHECK_FAILS((aie::core_dump{with_header.first(14), aie2p}), "byte 14: it is cut short");
  CHECK_FAILS((aie::core_dump_layout{{}, 48U << 20, aie_ml}),
              "it has 8 columns, and an NPU of AIE-ML has at most 5");
  CHECK_FAILS((aie::core_dump{without.first(0), aie2p}), "byte 0: it is empty");
  CHECK_FAILS((aie::core_dump{without.first(9000), aie2p}), "byte 9000: it is no core dump");
  CHECK_FAILS((aie::core_dump_layout{std::as_bytes(std::span{"xclbin2"}), 6U << 20, aie2p}),
              "byte 0: it is an xclbin, and no core dump");
  CHECK_FAILS((aie::core_dump_layout{std::as_bytes(std::span{"\177ELF"}), 7U << 20, aie2p}),
              "byte 0: it is an ELF, and only a raw core dump can be read");
  all[3] = 0x0101'0205;
  CHECK_FAILS((aie::core_dump{with_header, aie2p}), "byte 12: it is of generation 5");
}
