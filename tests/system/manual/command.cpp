// The command's subcommands, flags, exit statuses, and output for programs.
#include "support/files.hpp"

#include <doctest/doctest.h>

#include <string>
#include <vector>

namespace {

std::string stored(const std::string& name) {
  return support::source_path("tests/system/compatibility_files/" + name);
}

std::string beside(const std::string& name) {
  return support::source_path("tests/system/manual/" + name);
}

support::outcome run(std::vector<std::string> words) {
  words.insert(words.begin(), TILEHAL_CLI);
  return support::run(words);
}

/// What a call prints. The call must succeed.
std::string output_of(const std::vector<std::string>& words) {
  const support::outcome result = run(words);
  REQUIRE_MESSAGE(result.status == 0, result.errors);
  return result.output;
}

/// The value of the first `key` in JSON text, if that is a string.
std::string first(const std::string& key, const std::string& json) {
  const std::size_t name = json.find('"' + key + "\":");
  REQUIRE_MESSAGE(name != json.npos, json);
  const std::size_t start = json.find('"', name + key.size() + 3) + 1;
  return json.substr(start, json.find('"', start) - start);
}

unsigned long first_number(const std::string& key, const std::string& json) {
  return std::stoul(first(key, json), nullptr, 16);
}

}

TEST_CASE("the stored files list as they did") {
  CHECK(output_of({"list", stored("kept.regs"), "--overlay", stored("kept.overlay"), "--tsv",
                   "--resets", "--strict"}) == support::read_file(stored("kept.tsv")));
  CHECK(output_of({"list", stored("first_release.regs"), "--tsv", "--resets", "--strict"}) ==
        support::read_file(stored("first_release.tsv")));
}

TEST_CASE("SystemRDL and IP-XACT take their options") {
  const auto design =
      support::parse_tsv(output_of({"list", beside("design.rdl"), "-I", beside("include"), "-D",
                                    "ROWS=2", "--top", "design", "-P", "COLUMNS=3", "--tsv"}));
  CHECK(design.back().at("address") == "0x1500");
  CHECK(design.back().at("name") == "tile[2,1].control.done");
  CHECK(support::parse_tsv(output_of({"list", beside("design.rdl"), "--include-dir",
                                      beside("include"), "--define", "ROWS=2", "--top", "design",
                                      "--parameter", "COLUMNS=3", "--tsv"})) == design);
  CHECK(support::parse_tsv(output_of({"list", beside("component.xml"), "-P", "AT=3", "--tsv"}))
            .at(0)
            .at("address") == "0xc");
}

TEST_CASE("a SystemRDL design is placed by a flag") {
  CHECK(support::parse_tsv(
            output_of({"list", beside("include/cell.rdl"), "--top-address", "0x4000", "--tsv"}))
            .at(0)
            .at("address") == "0x4000");
}

TEST_CASE("check succeeds with all of its folds") {
  CHECK(run({"check", stored("kept.regs"), "--all-folds", "--strict"}).status == 0);
}

TEST_CASE("convert chooses its format by extension or by flag") {
  const support::scratch_folder folder;
  for (const std::string format : {"svd", "h", "html"}) {
    output_of({"convert", stored("kept.regs"), "--name", "kept", "-o", folder.path("k." + format)});
    const bool same =
        support::read_file(folder.path("k." + format)) ==
        output_of({"convert", stored("kept.regs"), "--name", "kept", "--format", format});
    CHECK_MESSAGE(same, format);
  }
  CHECK(first_number("address", output_of({"show", folder.path("k.svd"), "TIM2.CR", "--json"})) ==
        0x6000);
}

TEST_CASE("diff") {
  const support::scratch_folder folder;
  const std::string before = folder.write("a.regs", "tilehal 1\nmodule M at 0\n register R at 0");
  const std::string after = folder.write("b.regs", "tilehal 1\nmodule M at 0\n register R at 4");
  const std::string json = output_of({"diff", before, after, "--json"});
  CHECK(first("change", json) == "moved");
  CHECK(first("part", json) == "register");
  CHECK(first("name", json) == "M.R");
  CHECK(run({"diff", before, after, "--fail-on-breaking"}).status == 1);
  const std::string both = folder.write("both.overlay", "tilehal overlay 1\nset M.R at 8\n");
  CHECK(run({"diff", before, after, "--overlay", both, "--fail-on-breaking"}).status == 0);
}

TEST_CASE("decode reads each named form of log") {
  const support::scratch_folder folder;
  const std::vector<std::vector<std::string>> logs{
      {"0x3080 0x15", "--format", "plain"},
      {"3080 15", "--radix", "16"},
      {"value,address\n0x15,0x3080", "--format", "csv"},
      {"Value at address 0x3080 (0xb6f4d080): 0x15", "--format", "devmem2"},
      {"0x3080:\t0x00000015", "--format", "gdb"},
      {"0x00003080: 00000015", "--format", "openocd"},
      {"00003080: 00000015", "--format", "uboot"},
      {"W 4 12.345 1 0x3080 0x15 0x0 0", "--format", "mmiotrace"},
      {"memory_region_ops_write cpu 0 mr 0x55 addr 0x3080 value 0x15 size 4 name 'core'",
       "--format", "qemu"},
      {"0x15@0x3080", "--pattern", "(?<value>\\w+)@(?<address>\\w+)"}};
  for (const auto& log : logs) {
    CAPTURE(log[0]);
    const std::string json =
        output_of({"decode", stored("kept.regs"), folder.write("log", log[0] + '\n'), log[1],
                   log[2], "--json"});
    CHECK(first("register", json) == "BUFFER");
    CHECK(first_number("value", json) == 0x15);
  }
}

TEST_CASE("decode reads a transaction binary") {
  const std::string binary =
      support::source_path("tests/reference/ai-engine/transactions/sample_v1.0.bin");
  CHECK(first("operation", output_of({"decode", "aie2p", binary, "--format", "transaction",
                                      "--json"})) == "write");
}

TEST_CASE("write knows aliases, and can start from zero") {
  const auto write = [](const std::string& change, const std::string& flag) {
    return output_of({"write", stored("kept.regs"), change, flag, "--dry-run", "--json"});
  };
  for (const std::string alias : {"set", "clear", "toggle"})
    CHECK(first("alias", write("GPIOA.OUT=0x4", "--" + alias)) == alias);
  CHECK(first_number("value", write("CORE.CTRL.ENABLE=1", "--from-zero")) == 0x05FA'0002);
}
