// Transaction binaries and CDOs, against the files that AMD's tools wrote.
#include "bytes.hpp"
#include "support/files.hpp"

#include <tilehal/aie/aie1.hpp>
#include <tilehal/aie/aie2p.hpp>
#include <tilehal/aie/aieml.hpp>
#include <tilehal/aie/export.hpp>
#include <tilehal/aie/replay.hpp>

#include <algorithm>
#include <iterator>
#include <map>
#include <string>

namespace {

using enum aie::transaction_version;

constexpr std::uint64_t versal_base = 0x200'0000'0000;
constexpr aie::npu2 strix{0x4000'0000};

words sample(const std::string& name) {
  const std::string content =
      support::read_file(support::reference_path("ai-engine/transactions/" + name));
  return words_of(std::as_bytes(std::span{content}));
}

constexpr void add_block(aie::transaction<16>& list, std::uint64_t address) {
  for (std::uint32_t n = 0; n < 3; ++n)
    list.write(address + 4 * std::uint64_t{n}, 0xA + n);
}

constexpr aie::transaction<16> sample_accesses(std::uint64_t base) {
  aie::transaction<16> list;
  list.write(base + 0x0431'D214, 0x42U);
  list.write_masked(base + 0x0431'D218, 0xF0U, 0x30U);
  list.poll_masked(base + 0x0431'D220, 0x78'003CU, 0U, 7);
  add_block(list, base + 0x0201'D000);
  return list;
}

constexpr auto sample_list = [] {
  aie::transaction<16> list = sample_accesses(strix.base);
  const aie::noc_tile shim{list, strix, {.column = 1, .row = 0}};
  shim.patch_address(0, {.argument = 2, .offset = 0x80});
  static_cast<void>(shim.mm2s(1).wait_token());
  return list;
}();

constexpr auto long_form = aie::export_transaction(sample_list, strix);
constexpr auto short_form = aie::export_transaction(sample_list, strix, {.version = v1_0});
constexpr auto boot_commands = [] {
  aie::transaction<16> list = sample_accesses(versal_base);
  add_block(list, versal_base + 0x0201'D020);
  return aie::export_cdo(list, aie::ve2802{}, {.poll_timeout_ms = 1});
}();

static_assert(aie::transaction_binary{long_form}.size() == 6);
static_assert(std::forward_iterator<aie::transaction_binary::iterator>);
static_assert(!std::is_constructible_v<aie::transaction_binary, std::vector<std::byte>>);

aie::transaction_binary read(const words& all) { return aie::transaction_binary{bytes_of(all)}; }

words changed(words all, std::size_t byte, std::uint32_t word) {
  all.at(byte / 4) = word;
  return all;
}

/// Exports one of aie-rt's traces in both versions, and checks that it reads back the same.
template <class Device>
void check_round_trip(const std::vector<support::row>& rows, const Device& device) {
  aie::transaction<128> list;
  for (const support::row& row : rows) {
    const auto number = [&](const char* name) { return std::stoull(row.at(name), nullptr, 16); };
    const auto mask = static_cast<std::uint32_t>(number("mask"));
    const auto value = static_cast<std::uint32_t>(number("value"));
    if (row.at("op") == "mask_write")
      list.write_masked(number("address"), mask, value);
    else if (row.at("op") == "mask_poll")
      list.poll_masked(number("address"), mask, value, 5);
    else
      list.write(number("address"), value);
  }
  for (const aie::transaction_version version : {v0_1, v1_0}) {
    const auto image = aie::export_transaction(list, device, {.version = version});
    aie::transaction<128> again;
    CHECK(aie::replay(aie::transaction_binary{image}, again, device, {.each_poll = {5}}).met);
    CHECK(std::ranges::equal(list, again));
  }
}

}

TEST_CASE("the three samples are reproduced at compile time") {
  words theirs = sample("sample_v0.1.bin");
  for (const std::size_t record : {16U, 40U, 72U}) // these have stray bytes after the opcode
    theirs.at(record / 4) &= 0xFF;
  CHECK(words_of(long_form) == theirs);
  CHECK(words_of(short_form) == sample("sample_v1.0.bin"));
  CHECK(words_of(boot_commands) == sample("sample.cdo"));
}

TEST_CASE("both samples read back as the operations that made them") {
  for (const char* name : {"sample_v0.1.bin", "sample_v1.0.bin"}) {
    const words file = sample(name);
    aie::transaction<16> list;
    CHECK(aie::replay(read(file), list, strix, {.each_poll = {7}}).met);
    CHECK(std::ranges::equal(list, sample_list));
  }
}

TEST_CASE("AMD's real binary, where it is present, has its 144 operations") {
  if (support::skip_without_vendor_file(
          support::reference_path("ai-engine/transactions/ml_txn.bin")))
    return;
  const words file = sample("ml_txn.bin");
  std::map<std::string, int> counts;
  for (const aie::binary_record& record : read(file))
    ++counts[opcode_name(record.code)];
  CHECK((counts == std::map<std::string, int>{
                       {"write", 29}, {"block write", 36}, {"poll", 43}, {"patch", 36}}));
}

TEST_CASE("every recorded scenario without a read survives export and reading") {
  std::map<std::string, std::vector<support::row>> scenarios;
  for (const support::row& row : support::parse_tsv(
           support::read_file(support::source_path("tests/reference/ai-engine/traces.tsv"))))
    scenarios[row.at("scenario")].push_back(row);
  std::erase_if(scenarios, [](const auto& entry) {
    return std::ranges::any_of(entry.second,
                               [](const auto& row) { return row.at("op") == "read"; });
  });
  CHECK(scenarios.size() == 27);
  for (const auto& entry : scenarios) {
    CAPTURE(entry.first);
    if (entry.first[0] == 'a')
      check_round_trip(entry.second, aie::vc1902{});
    else
      check_round_trip(entry.second, aie::ve2802{});
  }
}

TEST_CASE("the records that other writers use are read") {
  const words file = binary_of({{3, 0, 0x1'D200, 0, 0x0F00, 0x1F00, 28}, // as mlir-aie writes it
                                {0x81, 24, 0x1'D024, 0xAABB'CC05, 0x40, 1},
                                {0x0206},
                                {5},
                                {0x0007'0008, 0x100, 0x2000, 3},
                                {7, 0, 0x1'D220, 0, 1, 3, 32, 0},
                                {0x80, 16, 0x0003'0401, 0x0501'0200},
                                {0x83, 12, 9},
                                {0x4C41'4386, 12, 8}});
  const std::vector<aie::binary_record> all{read(file).begin(), read(file).end()};
  REQUIRE(all.size() == 9);
  CHECK((all[0].value == 0x0F00 && all[0].mask == 0x1F00 && all[1].offset == 44));
  CHECK((all[1].address == 0x1'D024 && all[1].argument == 5));
  CHECK(all[1].argument_offset == 0x1'0000'0040);
  CHECK((all[2].code == aie::opcode::preempt && all[2].value == 2));
  CHECK((all[4].value == 7 && all[4].image_bytes == 0x100 && all[4].address == 0x3'0000'2000));
  CHECK((all[5].code == aie::opcode::busy_poll && all[5].value == 1 && all[5].mask == 3));
  const aie::awaited_tokens from = all[6].tokens;
  CHECK((from.column == 3 && from.row == 4 && from.columns == 1 && from.rows == 2));
  CHECK((from.mm2s && from.channel == 5));
  CHECK((all[7].words() == 1 && all[7].word(0) == 9));
  CHECK((all[8].code == aie::opcode::other && all[8].number == 0x86 && all[8].word(0) == 8));
}

TEST_CASE("a damaged binary is refused with the byte's offset") {
  const words good = words_of(long_form);
  for (std::size_t size = 0; size < long_form.size(); ++size)
    CHECK_FAILS(aie::transaction_binary{bytes_of(good).first(size)},
                ("byte " + std::to_string(size) + ": the binary").c_str());
  CHECK_FAILS(read(changed(good, 36, 0)), "byte 16: this write gives its size as 0, and it needs");
  CHECK_FAILS(read(changed(good, 116, 0)), "byte 104: this block write gives its size as 0");
  CHECK_FAILS(read(changed(good, 116, 0xFFFF'FFFC)), "byte 104: this block write gives its size as "
                                                     "4294967292, which is past the end: 92 bytes");
  CHECK_FAILS(read(changed(good, 116, 27)), "not a multiple of 4");
  CHECK_FAILS(read(changed(good, 136, 32)), "byte 132: this patch gives its size as 32");
  CHECK_FAILS(read(changed(good, 188, 2)), "byte 180: the token's direction is 2");
  CHECK_FAILS(read(changed(good, 40, 9)), "byte 40: unknown opcode 9");
  CHECK_FAILS(read(changed(good, 180, 0x81)), "byte 180: the binary ends inside this patch");
  CHECK_FAILS(read(changed(good, 8, 5)), "byte 180: the binary goes on after the 5 operations");
  CHECK_FAILS(read(changed(good, 8, UINT32_MAX)), "byte 196: the binary ends after 6 operations");
  CHECK_FAILS(read(changed(good, 12, 0)), "byte 12: the header gives the size as 0 bytes");
  CHECK_FAILS(read(changed(good, 0, 0x0604'0302)), "byte 0: the version is 2.3");
  CHECK_FAILS(read(changed(good, 0, 0x0605'0100)), "byte 2: unknown generation 5");
  CHECK_FAILS(read(changed(good, 0, 0x2104'0100)), "byte 3: no array has 33 rows");
  CHECK_FAILS(read(changed(good, 4, 0x0100)), "byte 4: no array has 0 columns");
  CHECK_FAILS(read(changed(good, 4, 0x0608)), "byte 5: an array of 6 rows cannot have 6");
}

TEST_CASE("columns count from the partition, which on Phoenix starts at column 1") {
  constexpr aie::npu1 phoenix{0x8000'0000};
  aie::transaction<4> list;
  const aie::noc_tile shim{list, phoenix, {.column = 3, .row = 0}};
  shim.s2mm(0).queue(2);
  CHECK(shim.s2mm(0).wait_token().met);
  CHECK(words_of(aie::export_transaction(list, phoenix, {.version = v1_0})) ==
        words{0x0603'0001, 0x0104, 2, 44, 0, 0x0401'D204, 2, 0x80, 16, 0x0002'0000, 0x0001'0100});
  CHECK(words_of(aie::export_transaction(list, phoenix, {v1_0, 3, 1})) ==
        words{0x0603'0001, 0x0101, 2, 44, 0, 0x0001'D204, 2, 0x80, 16, 0, 0x0001'0100});
  CHECK_FAILS(aie::export_transaction(list, phoenix, {.first_column = 4}),
              "operation 1: its address is outside the partition");
  CHECK_FAILS(aie::export_transaction(list, phoenix, {.columns = 2}), "outside the partition");
  CHECK_FAILS(aie::export_transaction(list, phoenix, {.columns = 5}),
              "columns = 5 is outside 1..4");
  CHECK_FAILS(aie::export_transaction(list, aie::npu1{0}), "outside the partition");

  const auto moved = list.moved(phoenix, {3, 0}, {1, 0});
  CHECK(words_of(aie::export_transaction(moved, phoenix, {v1_0, 1, 1})) ==
        words_of(aie::export_transaction(list, phoenix, {v1_0, 3, 1})));
  CHECK_FAILS(list.moved(phoenix, {3, 0}, {0, 0}), "lacks it");
}

TEST_CASE("each format refuses by name what it cannot hold") {
  aie::transaction<4> clock;
  aie::ungate_clock(clock, strix, {.column = 2, .row = 1});
  CHECK_FAILS(aie::export_transaction(clock, strix),
              "operation 0: the column clock is a protected");
  CHECK(aie::export_cdo(clock, strix).size() == 40);
  CHECK_FAILS(aie::export_cdo(sample_list, strix), "operation 6: a CDO has no kernel arguments");
  aie::transaction<4> waits;
  waits.wait_token(strix.base, false, 0);
  CHECK_FAILS(aie::export_cdo(waits, strix), "operation 0: a CDO cannot wait for a token");
}

TEST_CASE("two writes to consecutive words make one block of a CDO") {
  aie::transaction<2> list;
  list.write(versal_base + 0x10'0000, 7U);
  list.write(versal_base + 0x10'0004, 8U);
  const words file = words_of(aie::export_cdo(list, aie::ve2802{}));
  CHECK(words(file.begin() + 5, file.end()) == words{0x4'0105, 0x200, 0x10'0000, 7, 8});
}

TEST_CASE("a CDO's block of 255 words or more has its length apart, and its data stays aligned") {
  for (const std::uint32_t count : {252U, 253U}) {
    aie::transaction<253> list;
    for (std::uint32_t n = 0; n < count; ++n)
      list.write(versal_base + 0x10'0000 + 4 * std::uint64_t{n}, n + 1);
    const words file = words_of(aie::export_cdo(list, aie::ve2802{}));
    const words start = count == 252 ? words{0xFE'0105, 0x200, 0x10'0000, 1}
                                     : words{0x2'0111, 0, 0, 0xFF'0105, 255, 0x200, 0x10'0000, 1};
    CHECK(std::equal(start.begin(), start.end(), file.begin() + 5));
    CHECK(file.size() == 4 + start.size() + count);
  }
}

TEST_CASE("a list of nothing but the longest records fits its image") {
  aie::transaction<3> patches, polls;
  for (int n = 0; n < 3; ++n) {
    patches.patch_address(strix.base + 0x1'D004, 0, 0xFFFF'0000'0004);
    polls.poll_masked(strix.base, 1U, 1U, 1);
  }
  const auto image = aie::export_transaction(patches, strix);
  CHECK((*aie::transaction_binary{image}.begin()).argument_offset == 0xFFFF'0000'0004);
  CHECK(aie::export_cdo(polls, strix).size() == 20 + 3 * 24);
}

TEST_CASE("a patch of argument 5 or above needs its loader stated, and gets an xclbin's aperture") {
  aie::transaction<2> list;
  list.patch_address(strix.base + 0x1'D004, 4, 0x10);
  list.patch_address(strix.base + 0x1'D024, 5, 0x10);
  CHECK_FAILS(aie::export_transaction(list, strix), "operation 1: a patch of argument 5 or above");
  const words in_elf =
      words_of(aie::export_transaction(list, strix, {.loaded_by = aie::loader::elf}));
  const words alone =
      words_of(aie::export_transaction(list, strix, {.loaded_by = aie::loader::xclbin}));
  CHECK((in_elf.at(14) == 0x10 && in_elf.at(26) == 0x10));
  CHECK((alone.at(14) == 0x10 && alone.at(26) == 0x8000'0010));

  aie::transaction<2> again;
  CHECK_FAILS(aie::replay(read(alone), again, strix), "byte 64: this patch is of argument 5");
  CHECK_FAILS(aie::replay(read(in_elf), again, strix, {.loaded_by = aie::loader::xclbin}),
              "lacks the 0x80000000");
  CHECK(aie::replay(read(alone), again, strix, {.loaded_by = aie::loader::xclbin}).met);
  CHECK(std::ranges::equal(list, again));
}

TEST_CASE("a push waits for room unless the program has shown that there is some") {
  // In a script, q queues a task, t one with a token, w waits for a token, and i until idle. In the
  // result, R is an added wait for room.
  const auto exported = [](std::string_view script) {
    aie::transaction<32> list;
    const aie::mem_tile tile{list, strix, {.column = 1, .row = 1}};
    for (const char step : script) {
      if (step == 'w' || step == 'i')
        static_cast<void>(step == 'w' ? tile.mm2s(2).wait_token()
                                      : tile.mm2s(2).wait_idle(tilehal::attempts{1}));
      else
        tile.mm2s(2).queue(0, {.token = step == 't'});
    }
    const words file = words_of(aie::export_transaction(list, strix));
    std::string seen;
    for (const aie::binary_record& each : read(file))
      seen += each.code == aie::opcode::write        ? (each.value >> 31 != 0 ? 't' : 'q')
              : each.code == aie::opcode::wait_token ? 'w'
              : each.address == 0x21A'0688 && each.mask == 0x40'0000 && each.value == 0 ? 'R'
                                                                                        : 'i';
    return seen;
  };
  CHECK(exported("qqqqqq") == "qqqqRqRq");
  CHECK(exported("qqqqiqqqqq") == "qqqqiqqqqRq");
  CHECK(exported("ttttwtwtt") == "ttttwtwtRt");
  CHECK(exported("tqqqwqq") == "tqqqwqRq");
  CHECK(exported("qqqtwqqqqq") == "qqqtwqqqqRq");

  aie::transaction<10> list;
  const aie::compute_tile tile{list, aie::vc1902{}, {.column = 0, .row = 1}};
  for (int n = 0; n < 5; ++n)
    tile.s2mm(1).queue(0);
  const words file = words_of(aie::export_cdo(list, aie::vc1902{}));
  CHECK(words(file.end() - 10, file.end() - 4) == words{0x5'0106, 0x200, 0x5'DF00, 0x800, 0, 1000});
}

TEST_CASE("a token's route and a shim's cache attribute are those that mlir-aie writes") {
  aie::transaction<3> list;
  aie::noc_tile{list, aie::npu2{0}, {.column = 0, .row = 0}}.route_tokens(15);
  std::map<std::uint64_t, std::uint32_t> stored;
  for (const aie::operation& each : list)
    stored[each.address] = each.value;
  CHECK((stored == decltype(stored){
                       {0x3'F008, 0xC000'0045}, {0x3'F100, 0xC000'0000}, {0x3'F200, 0x0F1F'0135}}));
  CHECK(aie::encode(aie::npu2::shim_descriptor{.length = 64})[5] == 0x0200'0000);
}
