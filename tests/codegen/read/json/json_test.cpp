#include "library/description/page/page_builder.hpp"
#include "overlay/overlay.hpp"
#include "read/json/reader.hpp"
#include "read/json/tree.hpp"
#include "support/files.hpp"
#include "support/texts.hpp"
#include "write/regs/writer.hpp"

#include <tilehal/description/check.hpp>
#include <tilehal/description/page_reader.hpp>

#include <doctest/doctest.h>

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <set>

using namespace tilehal::description;
using codegen::json::value;
using support::replaced;

namespace {

const std::string small = R"json({"version": "AM999-1.0", "modules": {
"core": {"base_address_info": {"description": "The core", "notes": []}, "registers": [
  {"name": "Control", "offset": "0x0000000010", "width": 32, "reset": "0x00000300",
   "type": "mixedMixed types. See bit-field details.", "description": "Starts \"it\"", "bit_fields": [
    {"name": "Steps", "bits": "15:8", "bit_range": [8, 15], "type": "rwNormal read/write",
     "reset": "0x3", "description": "How many (actual -1)"},
    {"name": "Done", "bits": "0", "type": "wtcReadable, write a 1 to clear", "reset": "0"}]},
  {"name": "Wide", "offset": 32, "width": 128, "reset": "0", "type": "roRead-only"}]}}})json";

std::string outcome(const std::string& source) {
  const reading read = codegen::read_json(source, "file");
  return read.ok() ? codegen::write_regs(read.result) : support::error_of(read.found);
}

/// AMD's file, which is not part of the project.
std::string manual_path() {
  return support::reference_path("ai-engine/aie_registers_aie2.json.xz");
}

std::string manual() { return support::read_file(manual_path()); }

std::vector<support::row> table(const std::string& name) {
  return support::parse_tsv(support::read_file(support::reference_path("ai-engine/" + name)));
}

const value& at(const value& object, std::string_view key) {
  return *std::ranges::find(object.children, key, &value::key);
}

std::string type_code(tilehal::access_kind kind) {
  return kind.on_write == tilehal::write_effect::one_clears ? "wtc"
         : !kind.writable                                   ? "ro"
         : !kind.readable                                   ? "wo"
                                                            : "rw";
}

/// The manual's name for a module of the tables.
std::string manual_module(const std::string& name) {
  return name == "core_module"       ? "core"
         : name == "memory_module"   ? "memory"
         : name == "mem_tile_module" ? "memory_tile"
                                     : "shim";
}

}

TEST_CASE("the JSON gives modules without addresses") {
  const std::string expected = R"regs(tilehal 1
device AM999 "AM999-1.0"

module core at base "The core"
  register Control at 0x10 reset 0x300 "Starts \"it\""
    15:8 Steps rw minus-one "How many (actual -1)"
    0    Done  w1c
  register Wide at 0x20 width 128 access-width 32 ro
)regs";
  CHECK(outcome(small) == expected);
  CHECK(outcome("\xEF\xBB\xBF" + replaced(small, "\n", "\r\n")) == expected);
  CHECK(codegen::read_json(small, "").found.empty());
  CHECK(codegen::read_json(replaced(small, "\"0x3\"", "\"0x4\""), "").found.at(0).kind ==
        "reset-conflict");
}

TEST_CASE("a reset that is absent, is X or is disputed is unknown") {
  const auto control = [](const std::string& json) {
    const auto read = codegen::read_json(json, "");
    const auto& reg = read.result.modules.at(0).members.at(0);
    return std::pair{reg.reset.words[0] & ~reg.reset_unknown.words[0], reg.reset_unknown.words[0]};
  };
  using bits = std::pair<std::uint64_t, std::uint64_t>;
  CHECK(control(replaced(small, "\"0x3\"", "\"0x4\"")) == bits{0, 0xFF00});
  CHECK(control(replaced(small, "\"0x3\"", "\"X\"")) == bits{0, 0xFF00});
  CHECK(control(replaced(small, "\"0x00000300\"", "null")) == bits{0x300, 0xFFFF00FE});
}

TEST_CASE("a faulty JSON file is refused with its line and the cause") {
  CHECK(outcome(small.substr(0, small.find("\"Done"))).starts_with("7 json: syntax error"));
  CHECK(outcome("]").starts_with("1 json: syntax error"));
  CHECK(outcome("").find(" input") !=
        std::string::npos); // the words vary with the parser's version
  CHECK(outcome("{}") == "1 json: this object needs \"modules\", as in AMD's AM025 file");
  CHECK(outcome(std::string(100'000, '[')) == "1 json: values nest past the limit of 64");
  CHECK(outcome(replaced(small, "\"offset\": 32", "\"offset\": -32")) ==
        "8 json: \"-32\" is not a number of up to 64 bits");
  CHECK(outcome(replaced(small, "\"width\": 128", "\"width\": 128, \"width\": 64")) ==
        "8 json: \"width\" is given twice");
  CHECK(outcome(replaced(small, "\"width\": 128", "\"width\": [128]")) ==
        "8 json: \"width\" must be a string or a number");
  CHECK(outcome(replaced(small, "[8, 15]", "[8, 14]")) ==
        "5 json: \"bit_range\" is not [8, 15], as \"bits\" says");
  CHECK(outcome(replaced(small, "roRead", "wazRead"))
            .starts_with("8 json: \"wazRead-only\" is not a known type"));
}

TEST_CASE("a type is read whole, or refused by name") {
  for (const std::string type : {"rw1c", "rw0c", "rw/w1c", "rw W1C", "rwWrite 1 to clear",
                                 "ro_clear", "roRead clears", "srw1c", "RW", "mixed"})
    CHECK(outcome(replaced(small, "rwNormal read/write", type))
              .starts_with("5 json: \"" + type + "\" is not a known type"));
  for (const char* type :
       {"rw", " rw Normal read/write", "rwRead/Write", "rwNormal\\u00a0read/write"})
    CHECK(outcome(replaced(small, "rwNormal read/write", type)) == outcome(small));
}

TEST_CASE("text is tidied as a page's is") {
  for (const char* space : {"\xC2\xA0", "\\u00a0", "\\u2009", "\\u2003", "\\n"})
    CHECK(outcome(replaced(small, "actual -1", "actual" + std::string{space} + "-1")) ==
          outcome(small));
  CHECK(outcome(replaced(small, "\"Steps\"", "\"Steps\\u00a0\"")) == outcome(small));
  CHECK(outcome(replaced(small, "15:8", "15\\u00a0: 8")) == outcome(small));
}

TEST_CASE("a key that AMD's file does not have is reported") {
  const reading misspelt = codegen::read_json(replaced(small, "bit_fields", "bitfields"), "");
  REQUIRE(misspelt.found.size() == 1);
  CHECK(misspelt.found[0].level == severity::warning);
  CHECK(misspelt.found[0].where.line == 4);
  CHECK(misspelt.found[0].message.view().ends_with("did you mean bit_fields?"));

  const reading extra =
      codegen::read_json(replaced(small, "\"name\"", "\"owner\": 1, \"name\""), "");
  REQUIRE(extra.found.size() == 1);
  CHECK(extra.found[0].level == severity::note);
  CHECK(extra.found[0].kind == "key-unknown");
}

TEST_SUITE("reference" * doctest::skip()) {

  TEST_CASE("AMD's JSON has the driver's fields, apart from the recorded disagreements") {
    if (support::skip_without_vendor_file(manual_path()))
      return;
    const reading read = codegen::read_json(manual(), "file");
    REQUIRE(read.found.empty());
    std::map<std::string, std::string> in_manual; // by module, register and field
    for (const module& owner : read.result.modules)
      for (const member& reg : owner.members)
        for (const field& each : reg.fields)
          if (!is_reserved(each))
            in_manual[fmt::format("{} {} {}", owner.name, reg.name, each.name)] = fmt::format(
                "{:#x} {} {} {} {} {:#x}", reg.offset, reg.width, each.lsb, each.bits,
                type_code(each.access),
                (reg.reset >> each.lsb & tilehal::register_bits::mask(0, each.bits)).words[0]);

    std::set<std::string> driver_only;
    std::map<std::string, std::string> manual_resets;
    for (support::row& row : table("aieml_driver_vs_manual.tsv")) {
      const std::string reg = manual_module(row["module"]) + ' ' + row["register"];
      if (row["kind"] == "register only in driver")
        driver_only.insert(reg);
      else if (row["kind"] == "reset")
        manual_resets[reg + ' ' + row["field"]] = row["manual"];
      else if (row["kind"] == "field only in manual" && row["field"] != "Reserved")
        CHECK(in_manual.erase(reg + ' ' + row["field"]) == 1);
    }

    std::size_t compared = 0;
    for (support::row& row : table("aieml.tsv")) {
      const std::string reg = manual_module(row["module"]) + ' ' + row["register"];
      const std::string key = reg + ' ' + row["field"];
      if (driver_only.contains(reg))
        continue;
      CAPTURE(key);
      const std::string& reset = manual_resets.contains(key) ? manual_resets[key] : row["reset"];
      CHECK(in_manual[key] == fmt::format("{:#x} {} {} {} {} {:#x}",
                                          std::stoull(row["offset"], nullptr, 16), row["width"],
                                          row["lsb"], row["bits"], row["access"],
                                          std::stoull(reset, nullptr, 16)));
      compared += in_manual.erase(key);
    }
    MESSAGE(compared, " fields compared");
    CHECK(compared > 6000);
    CHECK(in_manual.empty());
  }

  TEST_CASE("each register of AMD's JSON reads back from a run-together page") {
    if (support::skip_without_vendor_file(manual_path()))
      return;
    const value root = codegen::json::parse(manual());
    std::size_t compared = 0;
    for (const value& owner : at(root, "modules").children)
      for (const value& reg : at(owner, "registers").children) {
        pages::page page{.name = at(reg, "name").text,
                         .offset = at(reg, "offset").text,
                         .addresses = {},
                         .width = at(reg, "width").text,
                         .type = at(reg, "type").text,
                         .reset = at(reg, "reset").text,
                         .description = at(reg, "description").text,
                         .fields = {}};
        std::string expected, actual;
        for (const value& each : at(reg, "bit_fields").children) {
          const pages::field_row& row = page.fields.emplace_back(
              pages::field_row{at(each, "name").text, at(each, "bits").text, at(each, "type").text,
                               at(each, "reset").text, at(each, "description").text});
          const std::vector<value>& range = at(each, "bit_range").children;
          expected +=
              fmt::format("{} {} {} {} {}\n", row.name, range.at(0).text, range.at(1).text,
                          row.type.substr(0, row.type.find_first_of("NRW")), row.description);
        }
        CAPTURE(page.name);
        const reading read = read_page(page.text(), "page");
        REQUIRE(support::error_of(read.found) == "no error");
        for (const field& each : read.result.modules.at(0).members.at(0).fields)
          if (each.access.on_write != tilehal::write_effect::unknown) // it stands for unlisted bits
            actual += fmt::format("{} {} {} {} {}\n", each.name, each.lsb, each.lsb + each.bits - 1,
                                  type_code(each.access), each.summary);
        CHECK(actual == expected);
        ++compared;
      }
    MESSAGE(compared, " registers compared");
    CHECK(compared > 1500);
  }

  TEST_CASE("the example overlay gives AMD's JSON a grid that passes the checks") {
    if (support::skip_without_vendor_file(manual_path()))
      return;
    reading read = codegen::read_json(manual(), "file");
    codegen::apply_overlay(
        read.result,
        support::read_file(support::source_path("examples/overlay/am025_ve2802.overlay")),
        "overlay", read.found);
    CHECK(support::error_of(read.found) == "no error");
    CHECK(check(read.result).empty());
    CHECK(read.result.modules.at(0).place.address_of({1, 3}) == 0x200'0230'0000);
  }
}
