#include "support/files.hpp"

#include <tilehal/description/check.hpp>
#include <tilehal/description/regs_reader.hpp>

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
  const member& y = memory.members.at(1);
  CHECK(std::string{element_name(y.name, y.array, 4).view()} == "DMA_BD4_2D_Y");
  CHECK(y.array.stride == 0x20);
  CHECK((y.fields.at(1).lsb == 16 && y.fields.at(1).bits == 8 && y.fields.at(1).minus_one));
  CHECK(memory.members.at(2).fields.at(1).enumerators.at(2).dont_care == 1);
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
