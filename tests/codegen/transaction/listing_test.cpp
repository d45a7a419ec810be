// The AI Engine's files in the command: AMD's samples, files that the library exports, and dumps.
#include "support/files.hpp"

#include <tilehal/aie/aie1.hpp>
#include <tilehal/aie/aie2p.hpp>
#include <tilehal/aie/aieml.hpp>
#include <tilehal/aie/export.hpp>

#include <doctest/doctest.h>

#include <cstring>
#include <sstream>
#include <string>
#include <vector>

namespace {

namespace aie = tilehal::aie;
using lines = std::vector<std::string>;

std::string sample(const std::string& name) {
  return support::read_file(support::reference_path("ai-engine/transactions/" + name));
}

support::outcome decode(const std::string& device, const std::string& binary,
                        const lines& flags = {}, const std::string& format = "transaction") {
  const support::scratch_folder folder;
  lines command{TILEHAL_CLI, "decode", device, folder.write("a.bin", binary), "--format", format};
  command.insert(command.end(), flags.begin(), flags.end());
  return support::run(command);
}

/// The lines of `text` that have `part`.
lines lines_with(const std::string& text, const std::string& part) {
  lines found;
  std::istringstream stream{text};
  for (std::string line; std::getline(stream, line);)
    if (line.find(part) != std::string::npos)
      found.push_back(line);
  return found;
}

template <class Device> std::string exported(const aie::transaction<32>& list, const Device& chip) {
  const auto image = aie::export_transaction(list, chip);
  return {reinterpret_cast<const char*>(image.data()), image.size()};
}

/// Gives every member of each kind of descriptor its own value, and checks what is listed.
template <class Device> void check_descriptors(const Device& chip, const std::string& name) {
  aie::transaction<32> list;
  const aie::compute_tile tile{list, chip, {.column = 1, .row = 2}};
  tile.write_descriptor(3, {0x100,
                            64,
                            {2, 4},
                            {9, 3},
                            {40},
                            {5, 6, 1},
                            {7, -2},
                            {8, 3},
                            {10, 4},
                            11,
                            true,
                            true,
                            12,
                            false});
  const aie::mem_tile mem{list, chip, {.column = 1, .row = 1}};
  mem.write_descriptor(47, {.length = 4096,
                            .d0 = {2, 3},
                            .d1 = {4, 5},
                            .d2 = {6, 7},
                            .d3 = {8},
                            .padding = {{1, 2}, {3, 4}, {5, 6}}});
  const aie::noc_tile shim{list, chip, {.column = 1, .row = 0}};
  shim.write_descriptor(0, {.address = 0x1234'8765'4320,
                            .length = 0x3'0000'0000,
                            .axi = {.smid = 1, .qos = 2, .cache = 3, .secure = true}});
  const std::string column = std::to_string(1 - aie::first_partition_column<Device>);
  CHECK(lines_with(decode(name, exported(list, chip)).output, "descriptor") ==
        lines{"  descriptor 3 of tile (" + column +
                  ",2): address=0x100 length=64 d0.step=2 d0.wrap=4 d1.step=9 d1.wrap=3 d2.step=40 "
                  "iteration.step=5 iteration.wrap=6 iteration.current=1 acquire.id=7 "
                  "acquire.value=-2 release.id=8 release.value=3 packet.id=10 packet.type=4 "
                  "out_of_order_id=11 compress=1 suppress_tlast=1 next=12 valid=0",
              "  descriptor 47 of tile (" + column +
                  ",1): address=0x80000 length=4096 d0.step=2 d0.wrap=3 d1.step=4 d1.wrap=5 "
                  "d2.step=6 d2.wrap=7 d3.step=8 padding.d0.before=1 padding.d0.after=2 "
                  "padding.d1.before=3 padding.d1.after=4 padding.d2.before=5 padding.d2.after=6 "
                  "valid=1",
              "  descriptor 0 of tile (" + column +
                  ",0): address=0x123487654320 length=12884901888 d0.step=1 d0.wrap=0 d1.step=1 "
                  "d1.wrap=0 d2.step=1 axi.burst=BEATS_4 axi.smid=1 axi.qos=2 axi.cache=3 "
                  "axi.secure=1 valid=1"});
}

}

TEST_CASE("a sample is listed by tile, register and field") {
  const support::outcome run = decode("aie2p", sample("sample_v1.0.bin"));
  CHECK(run.status == 0);
  CHECK(run.output ==
        R"(version 1.0, AIE2P, 8 column(s), 6 rows (1 of mem tiles), 6 operations, 148 bytes
16: write
  0x431d214 0x00000042  (no register)
28: masked write mask=0x000000f0
  0x431d218 0x00000030  (no register)
44: poll mask=0x0078003c
  0x431d220 0x00000000  (no register)
60: block write words=3
  0x201d000 0x0000000a  noc_module[1,0].DMA_BD0_0 Buffer_Length=0xa
  0x201d004 0x0000000b  noc_module[1,0].DMA_BD0_1 Base_Address_Low=0x2
  0x201d008 0x0000000c  noc_module[1,0].DMA_BD0_2 Enable_Packet=0 Out_Of_Order_BD_ID=0 Packet_ID=0 Packet_Type=0 Base_Address_High=12
84: patch address=0x201d004 name=noc_module[1,0].DMA_BD0_1 argument=2 plus=0x80
132: wait for token direction=MM2S channel=1 column=1 row=0 columns=1 rows=1
)");
  CHECK(lines_with(decode("aie2p", sample("sample_v0.1.bin")).output, "  0x") ==
        lines_with(run.output, "  0x"));

  const lines objects =
      lines_with(decode("aie2p", sample("sample_v1.0.bin"), {"--json"}).output, "offset");
  REQUIRE(objects.size() == 6);
  CHECK(objects[1].starts_with(R"({"offset":28,"operation":"masked write","mask":"0x000000f0",)"
                               R"("accesses":[{"action":"write","address":"0x431d218",)"));
}

TEST_CASE("AMD's real binary, where it is present, lists its 144 operations") {
  if (support::skip_without_vendor_file(
          support::reference_path("ai-engine/transactions/ml_txn.bin")))
    return;
  const std::string text = decode("aie2p", sample("ml_txn.bin")).output;
  CHECK(lines_with(text, ": write").size() == 29);
  CHECK(lines_with(text, ": block write").size() == 36);
  CHECK(lines_with(text, ": poll").size() == 43);
  CHECK(lines_with(text, ": patch").size() == 36);
  CHECK(lines_with(text, "descriptor").size() == 36);
  CHECK(lines_with(text, "(no register)").empty());
}

TEST_CASE("descriptors are shown whole, on the grid that the header gives") {
  check_descriptors(aie::npu1{0}, "aieml"); // the aieml map has a mem tile in row 2
  check_descriptors(aie::npu2{0}, "aie2p");
}

TEST_CASE("AIE1's descriptors are shown whole") {
  constexpr aie::vc1902 chip;
  aie::transaction<32> list;
  const aie::compute_tile tile{list, chip, {.column = 49, .row = 8}};
  tile.write_descriptor(1, {.address = 0x40,
                            .length = 128,
                            .x = {1, 8, 4},
                            .y = {8, 4, 1},
                            .lock = {.id = 2, .acquire = aie::any_value},
                            .b = {0x800, {.id = 3, .release = 1}},
                            .interleave = {4, true, 17},
                            .packet = {21, 5}});
  const aie::noc_tile shim{list, chip, {.column = 2, .row = 0}};
  shim.write_descriptor(15, {.address = 0x1'0000'0010, .length = 16, .lock = {9, 1, 0}, .next = 0});
  CHECK(
      lines_with(decode("aie1", exported(list, chip)).output, "descriptor") ==
      lines{"  descriptor 1 of tile (49,8): address=0x40 length=128 x.increment=1 x.wrap=8 "
            "x.offset=4 y.increment=8 y.wrap=4 y.offset=1 lock.id=2 lock.acquire=any "
            "b.address=0x800 b.lock.id=3 b.lock.release=1 interleave.count=4 interleave.on_b=1 "
            "interleave.pointer=17 packet.id=21 packet.type=5 valid=1",
            "  descriptor 15 of tile (2,0): address=0x100000010 length=16 lock.id=9 lock.acquire=1 "
            "lock.release=0 axi.burst=BEATS_4 next=0 valid=1"});
}

TEST_CASE("a descriptor that is written word by word is shown once, and again after a change") {
  constexpr aie::npu2 chip{0};
  aie::transaction<32> list;
  for (std::uint32_t word = 0; word < 6; ++word) {
    list.write(0x21'D000 + 4 * std::uint64_t{word}, word == 0 ? 5U : 0U);
    (list.barrier)(); // keeps the words from becoming a block
  }
  list.write(0x21'DE04, 0U);
  list.write_masked(0x21'D014, 1U << 25, 1U << 25);
  const lines shown = lines_with(decode("aie2p", exported(list, chip)).output, "descriptor");
  REQUIRE(shown.size() == 2);
  CHECK(shown[0].ends_with("length=20 d0.step=1 d0.wrap=0 d1.step=1 d1.wrap=0 d2.step=1 valid=0"));
  CHECK(shown[1].ends_with("length=20 d0.step=1 d0.wrap=0 d1.step=1 d1.wrap=0 d2.step=1 valid=1"));
}

TEST_CASE("a damaged binary, or a device of another generation, prints nothing but an error") {
  const auto refusal = [](const std::string& device, const std::string& binary) {
    const support::outcome run = decode(device, binary);
    CHECK((run.status == 1 && run.output.empty()));
    return run.errors.substr(run.errors.find("a.bin"));
  };
  std::string binary = sample("sample_v0.1.bin");
  CHECK(refusal("aieml", binary) ==
        "a.bin is for AIE2P, so the device must be aie2p, and not aieml\n");
  CHECK(refusal("aie2p", "").starts_with("a.bin: transaction binary, byte 0: the binary ends"));
  const std::uint32_t huge[] = {0x0604'0001, 0x0108, 1, 0x10'0020, 1, 0, 0x10'0010};
  CHECK(refusal("aie2p", std::string{reinterpret_cast<const char*>(huge), sizeof huge} +
                             std::string(0x10'0004, '\0'))
            .ends_with("byte 16: this block write has more bytes than a tile has addresses\n"));
  binary[180] = 0x7F;
  CHECK(refusal("aie2p", binary) == "a.bin: transaction binary, byte 180: unknown opcode 127\n");
  CHECK(decode("aie2p", binary, {"--base", "0x1000"}).status == 2);
}

TEST_CASE("lock requests, parts of fields and unknown operations are spelt out") {
  const std::uint32_t words[] = {0x0604'0001, 0x0108, 4,         76, 4, 0x24'3BFC, 1,
                                 1,           4,      0x1D'FC08, 1,  1, 3,         0x1'D200,
                                 0x0F00,      0x1F00, 0x86,      12, 8};
  const std::string output =
      decode("aie2p", {reinterpret_cast<const char*>(words), sizeof words}).output;
  CHECK(lines_with(output, " lock=") ==
        lines{"16: poll mask=0x00000001 lock=14 request=acquire value=-1",
              "32: poll mask=0x00000001 lock=63 request=release value=2"});
  CHECK(lines_with(output, "Controller_ID") ==
        lines{"48: masked write mask=0x00001f00 partly=Controller_ID",
              "  0x1d200 0x00000f00  noc_module[0,0].DMA_S2MM_0_Ctrl Controller_ID=15"});
  CHECK(output.ends_with("64: unknown operation opcode=0x86 payload=[\"0x00000008\"]\n"));
}

TEST_CASE("a CDO is listed on the tiles that its addresses show") {
  const auto listed = [](const auto& chip, std::uint64_t in_array, const lines& flags = {}) {
    aie::transaction<32> list;
    list.write(aie::grid_of(chip).base + in_array, 1U);
    for (std::uint32_t word = 0; word < 9; ++word)
      list.write(aie::grid_of(chip).base + 0x32'0000 + 4 * std::uint64_t{word}, word);
    const auto image = aie::export_cdo(list, chip);
    return decode("aieml", {reinterpret_cast<const char*>(image.data()), image.size()}, flags,
                  "cdo")
        .output;
  };
  CHECK(lines_with(listed(aie::ve2802{}, 0x2C'0000), " mem_tile_module[0,2].Lock0_value").size() ==
        1);
  CHECK(lines_with(listed(aie::ve2302{}, 0x21'F000), " memory_module[0,2].Lock0_value").size() ==
        1);
  CHECK(
      listed(aie::npu1{0}, 0x21'F000)
          .ends_with(
              "block write words=9 name=core_module[0,3].Program_Memory+0x0\n"
              "  0x320000 00000000 00000001 00000002 00000003 00000004 00000005 00000006 00000007\n"
              "  0x320020 00000008\n"));
  CHECK(lines_with(listed(aie::npu1{0}, 0x21'F000, {"--json"}), R"("address":"0x320020")").size() ==
        1);
  const support::outcome cut = decode("aieml", sample("sample.cdo").substr(0, 40), {}, "cdo");
  CHECK((cut.status == 1 && cut.output.empty()));
  CHECK(cut.errors.find("a.bin: CDO, byte 12: the list of commands has") != std::string::npos);
}

TEST_CASE("a core dump is read by tile, and its stalls are followed") {
  std::string dump(std::size_t{12} << 20, '\0');
  const auto put = [&](std::size_t row, std::size_t offset, std::uint32_t word) {
    std::memcpy(&dump[((6 + row) << 20) + offset], &word, 4);
  };
  put(2, 0x3'2004, 0x201);       // the core is enabled, and waits for a lock to the east
  put(2, 0x1'DF10, 0x0508'0006); // MM2S 0 waits for the lock of descriptor 5
  put(2, 0x1'D0B4, 0x0200'1FE3); // which takes 1 from lock 3
  const support::scratch_folder folder;
  const std::string file = folder.write("dump.bin", dump);
  const auto run = [&](lines words, const std::string& backend = "--core-dump") {
    words.insert(words.begin(), TILEHAL_CLI);
    words.insert(words.end(), {backend, file});
    return support::run(words);
  };
  CHECK(run({"read", "aie2p", "Core_Status", "--tile", "1,2"}).output.find("= 0x00000201") !=
        std::string::npos);
  CHECK(run({"stalls", "aie2p"}).output ==
        "tile (1,2) MM2S 0 waits at descriptor 5 for lock 3 to reach 1; it is 0. No descriptor "
        "releases it, which leaves tile (1,2) core.\n"
        "  Cause: tile (1,2) core waits for a lock of tile (1,2), at PC 0x0. Registers do not show "
        "which lock a core wants.\n");
  CHECK(
      run({"stalls", "aie2p", "--json"})
          .output.starts_with("[\n"
                              R"({"cause":"core","chain":[{"column":1,"row":2,"unit":"MM2S 0",)"));
  CHECK(run({"stalls", "aie2p", "--json"}).output.find(R"("hints":[],"is_certain":true})") !=
        std::string::npos);
  CHECK(run({"stalls", "aie2p", "--tile", "0,*"}).output.starts_with("Nothing is held up."));
  CHECK(run({"read", "aie2p", "Core_Status", "--tile", "2,2"}).status != 0);
  CHECK(run({"write", "aie2p", "Core_Control.Enable=1", "--tile", "1,2"})
            .errors.find("can only be read") != std::string::npos);
  CHECK(run({"stalls", "aie1"}).errors.find("dump.bin: core dump, byte 0: ") != std::string::npos);
  CHECK(run({"dump", "aie2p", "Core_Status"}, "--file").errors.find("use --core-dump") !=
        std::string::npos);
  for (const char* device : {"aie1", "aieml", "aie2p"})
    CHECK(support::run({TILEHAL_CLI, "stalls", device, "--mock"})
              .output.starts_with("Nothing is held up."));
}

TEST_CASE("a sound file that is given in the wrong way is told the right one") {
  constexpr aie::npu1 chip{0};
  aie::transaction<32> list;
  const aie::mem_tile mem{list, chip, {.column = 1, .row = 1}};
  mem.connect(aie::ports::south<0>, aie::ports::dma<0>);
  const auto image = aie::export_cdo(list, chip);
  const support::scratch_folder folder;
  const std::string cdo =
      folder.write("a.cdo", {reinterpret_cast<const char*>(image.data()), image.size()});
  const std::string binary = folder.write("a.bin", exported(list, chip));
  const auto check_refusal = [](lines words, const std::string& part) {
    words.insert(words.begin(), TILEHAL_CLI);
    const support::outcome run = support::run(words);
    INFO(run.errors);
    CHECK((run.status != 0 && run.output.empty() && run.errors.find(part) != std::string::npos));
  };
  check_refusal({"decode", "aieml", cdo}, "holds a CDO: use --format cdo");
  check_refusal({"decode", "aieml", cdo, "--format", "transaction"}, "use --format cdo");
  check_refusal({"decode", "aieml", binary}, "holds a transaction: use --format transaction");
  check_refusal({"decode", "aieml", binary, "--format", "cdo"}, "use --format transaction");
  check_refusal({"decode", "aieml", binary, "--format", "gdb"}, "use --format transaction");
  check_refusal({"decode", "aieml", folder.write("b.log", std::string(40, '\0'))}, "null byte");

  check_refusal({"decode", cdo, "--format", "cdo"}, "the device is missing");
  check_refusal({"decode", folder.write("a.log", "0x0 0x1\n")}, "the device is missing");
  check_refusal({"decode", cdo, "aieml"}, "tilehal decode DEVICE");
  check_refusal({"stalls", "--mock"}, "the device is missing");
  check_refusal({"list", binary}, "tilehal decode DEVICE " + binary + " --format transaction");

  check_refusal({"decode", "aie1", cdo, "--format", "cdo"},
                "names no register of aie1; all of the file's fit aieml and aie2p");
  CHECK(support::run({TILEHAL_CLI, "decode", "aie2p", cdo, "--format", "cdo"}).status == 0);
  check_refusal({"stalls", "aieml", "--core-dump",
                 folder.write("dump.bin", std::string{"NPU\0\1\0\0\0\22\0\0\0\4\2\1\1\3\1", 18} +
                                              std::string(3U << 20, '\0'))},
                "and the device is AIE-ML; name the device aie2p");
  CHECK(support::run({TILEHAL_CLI, "stalls", "--help"}).output.find("SystemRDL") ==
        std::string::npos);
}
