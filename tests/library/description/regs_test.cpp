#include "support/files.hpp"

#include <tilehal/description/check.hpp>
#include <tilehal/description/regs_reader.hpp>
#include <tilehal/description/tables.hpp>

#include <doctest/doctest.h>

#include <string>

using namespace tilehal::description;

namespace {

/// "line:column: message" for the first error of a text.
std::string first_problem(const std::string& source) {
  const reading read = read_regs(source);
  const diagnostic* error = first_error(read.found);
  return error == nullptr
             ? "none"
             : std::string{
                   text{error->where.line, ':', error->where.column, ": ", error->message}.view()};
}

std::string problem_in_register(const std::string& rest) {
  return first_problem("tilehal 1\nmodule m at 0\n register " + rest);
}

}

TEST_CASE("the manual's sample reads into the model") {
  const std::string manual = support::read_file(support::source_path("docs/regs.md"));
  const std::size_t start = manual.find("```regs\n") + 8;
  const reading read = read_regs(manual.substr(start, manual.find("```", start) - start));
  REQUIRE(read.ok());
  CHECK(check(read.result).empty());

  const module& memory = read.result.modules.at(0);
  CHECK(memory.place.address_of({49, 8}) == 0x200'18A0'0000);
  const member& trigger = memory.members.at(1);
  CHECK(trigger.fields.at(1).enumerators.at(1).dont_care == 1);
  const field& seen = trigger.fields.at(2);
  CHECK(std::string{element_name(seen.name, seen.array, 3).view()} == "Seen3");
  CHECK((seen.lsb == 16 && seen.bits == 1 && seen.array.stride == 1));
  CHECK(read.result.modules.at(1).members.at(0).array.stride == 0x10);
  CHECK(&layout_of(read.result, read.result.modules.at(2)) == &read.result.modules.at(1));
}

TEST_CASE("a field takes its register's access, and gives it its reset") {
  const reading read = read_regs("tilehal 1\nmodule m at 0\n register R at 0 ro inferred\n"
                                 "  3:0 A reset 5\n  4 B{0..1} stride 2 w1c reset 1");
  const member& reg = read.result.modules.at(0).members.at(0);
  CHECK(reg.reset.words[0] == 0x55);
  CHECK((!reg.fields[0].access.writable && reg.fields[0].access_evidence == evidence::inferred));
  CHECK((reg.fields[1].access.writable && reg.fields[1].access_evidence == evidence::stated));
}

TEST_CASE("a file reads alike however it was saved") {
  for (const char* source : {"\xEF\xBB\xBFtilehal 1\r\nmodule m at 0x10\r\n  register R at 4\r\n",
                             "tilehal 1\rmodule m at 0X10\r\tregister\tR\tat\t4  ",
                             "# title\n\n  tilehal 1\n  module m at 16 # "
                             "note\n\xC2\xA0\xC2\xA0\xC2\xA0register\xC2\xA0R at 0b100"}) {
    const reading read = read_regs(source);
    REQUIRE(read.ok());
    CHECK(read.result.modules.at(0).place.address == 16);
    CHECK(read.result.modules.at(0).members.at(0).offset == 4);
  }
}

TEST_CASE("a mistake is reported with its line, column and cause") {
  CHECK(first_problem("module m at 0") == "1:1: a .regs file begins with 'tilehal 1'");
  CHECK(first_problem("tilehal 2") == "1:9: this is format version 2; this tilehal reads up to 1");
  CHECK(first_problem("\xFF\xFEt") == "1:1: the file is UTF-16; save it as UTF-8");
  CHECK(problem_in_register("R at 0 rww") == "3:18: 'rww' is no option of a register");
  CHECK(
      problem_in_register("R at 0x1_0000_0000_0000_0000").starts_with("3:16: expected an offset"));
  CHECK(problem_in_register("R{0..3} at 0").ends_with("an array needs a stride"));
  CHECK(problem_in_register("R at 0 \"open").ends_with("this quote is not closed on its line"));
  CHECK(problem_in_register("R at 0 w1c w1s").ends_with("'w1s' contradicts 'w1c'"));
  CHECK(problem_in_register("R at 0\n  0:3 A") == "4:3: bits are written highest first: 3:0");
  CHECK(problem_in_register("R at 0\n  1:0 A reset 4")
            .ends_with("the reset value of A is wider than its 2 bits"));
  CHECK(problem_in_register("R at 0 reset 1\n  1:0 A reset 2")
            .ends_with("differs from its register's"));
}

TEST_CASE("text that is read as before, but may not be meant so, gets a note") {
  const auto notes = [](const std::string& lines) {
    const reading read = read_regs("tilehal 1\nmodule m at 0\n" + lines);
    std::string kinds = read.ok() ? "" : "error ";
    for (const diagnostic& each : read.found)
      kinds += text{each.where.line, ' ', each.kind, ' '};
    return kinds;
  };
  const std::string tabs = "    cluster C at 0x100\n        register A at 0\n\tregister B at 4\n";
  CHECK(notes(tabs) == "5 tab-width ");
  CHECK(
      read_regs("tilehal 1\nmodule m at 0\n" + tabs).result.modules[0].members[0].members.size() ==
      2);
  CHECK(notes("\tcluster C at 0\n\t\tregister A at 0\n\t\t  0 X\n\tregister B at 4\n").empty());
  CHECK(notes("  register A at 0 width 8 ro width 16\n") == "3 option-repeated ");
  CHECK(notes("  register A at 0\n    0 X range 0..1 as-read\n") == "4 option-repeated ");
  CHECK(notes("  register A at 0\n    0 EN#1 w1c\n    1 B # fine\n") == "4 comment-in-word ");
  CHECK(notes("module n at 8 like m width 8\n") == "3 option-unused ");
}

TEST_CASE("an array whose labels are numbers is indexed by them") {
  const auto indices = [](const std::string& labels) {
    const reading read =
        read_regs("tilehal 1\nmodule m at 0\n  register R{" + labels + "} at 0 stride 4\n");
    const tables built{read.result};
    const tilehal::array_spec array = built.layouts()[0].nodes[0].array;
    text list{array.lowest_index(), "..", array.highest_index(), ':'};
    for (std::uint32_t i = 0; i < array.count; ++i) {
      CHECK(array.position_of(array.index_at(i)) == i);
      list << ' ' << array.index_at(i);
    }
    CHECK(array.position_of(3) == array.count);
    return std::string{list.view()};
  };
  CHECK(indices("2,1,0") == "0..2: 2 1 0");
  CHECK(indices("1,2,4") == "1..4: 1 2 4");
  CHECK(indices("01,02") == "1..2: 1 2");
  CHECK(indices("B,A,9") == "9..11: 11 10 9");
  CHECK(indices("B,A,C") == "0..2: 0 1 2");
  CHECK(indices("7,RX") == "0..1: 0 1");
}

TEST_CASE("an array may have several dimensions") {
  const std::string head = "tilehal 1\nmodule m at 0\n  register ";
  const reading read = read_regs(head + "r[{0..1}][{0..11}] at 0 stride 4\n");
  const member& r = read.result.modules[0].members[0];
  CHECK(element_name(r.name, r.array, 13).view() == "r[1][1]");
  CHECK(name_scope(read.result.modules[0].members).back().spelling.view() == "r1_11");
  const tables built{read.result};
  const tilehal::array_spec array = built.layouts()[0].nodes[0].array;
  CHECK((array.count == 24 && array.rank() == 2 && array.extent(0) == 2 && array.extent(1) == 12));
  for (const char* name : {"r{0..1}_{0..1}", "r[{1..2}][{0..1}]", "r[{0..999}][{0..999}]"})
    CHECK_FALSE(read_regs(head + name + " at 0 stride 4\n").ok());
}

TEST_CASE("a register knows where each of its words lies") {
  const reading read = read_regs(R"(tilehal 1
module m at 0
  register H at 4
  register L at 8
  join L H into N counter
  register B at 16 width 32 access-width 16 big-endian
module i2c at 0x100 word-addressed width 16
  register A at 1
  register W at 2 width 32 access-width 16
)");
  const tables built{read.result};
  const auto words = [&](std::size_t layout, std::size_t index) {
    const tilehal::node_spec& node = built.layouts()[layout].nodes.at(index);
    return std::string{
        text{node.offset + node.word_offset(0), ' ', node.offset + node.word_offset(1)}.view()};
  };
  CHECK(words(0, 0) == "8 4");
  CHECK(built.layouts()[0].nodes[0].counter);
  CHECK(words(0, 1) == "18 16");
  CHECK(words(1, 1) == "2 3");
  CHECK(built.layouts()[1].end == 4);
}
