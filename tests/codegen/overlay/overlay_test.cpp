#include "overlay/overlay.hpp"
#include "support/texts.hpp"
#include "write/regs/writer.hpp"

#include <tilehal/description/regs_reader.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <set>
#include <sstream>

using namespace tilehal::description;
using doctest::Contains;

namespace {

constexpr std::string_view chip = R"(tilehal 1
module TIM2 at 0x1000
  register SR at 0
    0 UIF
    1 CC1IF
    2 CC2IF
    8 BUSY ro
  register CCR1 at 0x10
    15:0 VALUE
  register CCR2 at 0x18
    15:0 VALUE
  register CCR3 at 0x1C
    15:0 VALUE
  register CCR4 at 0x20
    7:0 VALUE
  cluster CH{0..1} at 0x40 stride 8
    register GO at 0 wo wclear
module TIM3 at 0x2000 like TIM2
module TIM4 at 0x3000 like TIM2
)";

std::vector<std::string> lines_of(const device& described) {
  std::istringstream all{codegen::write_regs(described)};
  std::vector<std::string> lines;
  for (std::string line, word; std::getline(all, line);) {
    std::string& tidy = lines.emplace_back();
    for (std::istringstream words{line}; words >> word;)
      tidy += (tidy.empty() ? "" : " ") + word;
  }
  return lines;
}

/// What `source` does: its first error, or else the lines of `.regs` that it makes new, and how
/// many fewer lines there are.
doctest::String effect_of_file(const std::string& source) {
  reading read = read_regs(chip);
  const std::vector<std::string> before = lines_of(read.result);
  codegen::apply_overlay(read.result, source, "overlay", read.found);
  if (!read.ok())
    return support::error_of(read.found).c_str();
  const std::vector<std::string> after = lines_of(read.result);
  const std::set<std::string> known{before.begin(), before.end()};
  std::string changes;
  for (const std::string& line : after)
    if (!known.contains(line))
      changes += line + "; ";
  if (after.size() < before.size())
    changes += std::to_string(before.size() - after.size()) + " fewer";
  return changes.c_str();
}

doctest::String effect(const std::string& rules) {
  return effect_of_file("tilehal overlay 1\n" + rules);
}

/// The messages that `rules` draw.
doctest::String notes(const std::string& rules) {
  reading read = read_regs(chip);
  codegen::apply_overlay(read.result, "tilehal overlay 1\n" + rules, "overlay", read.found);
  std::string messages;
  for (const diagnostic& each : read.found)
    messages.append(each.level == severity::note ? "" : "not a note: ").append(each.message) +=
        "; ";
  return messages.c_str();
}

}

TEST_CASE("an overlay states its version first") {
  CHECK(effect_of_file("") == Contains("begins with 'tilehal overlay 1'"));
  CHECK(effect_of_file("tilehal 1\n") == Contains("1 syntax: an overlay begins with"));
  CHECK(effect_of_file("tilehal overlay 2\n") == Contains("reads up to 1"));
  CHECK(
      effect_of_file("\xEF\xBB\xBF# mine\r\ntilehal overlay 1\r\n\r\nset\tTIM2.SR.UIF w0c \r\n") ==
      "0 UIF w0c; ");
}

TEST_CASE("paths take wildcards, choices, any depth and any letter case") {
  CHECK(effect("set tim?.sr.CC*IF w0c") == "1 CC1IF w0c; 2 CC2IF w0c; ");
  CHECK(effect("set TIM4.SR.UIF|BUSY locked") == "0 UIF rw locked; 8 BUSY ro locked; ");
  for (const char* path : {"**.GO", "TIM2.**.GO", "TIM2.CH{}.GO", "TIM2.CH{0..1}.GO", "*.CH%s.*"})
    CHECK(effect(std::string{"set "} + path + " rw") == "register GO at 0x0 rw; ");
  CHECK(effect("set " + std::string(200, '*') + "x rw") == Contains("matches nothing"));
}

TEST_CASE("a rule that matches nothing is an error that says where it goes astray") {
  CHECK(effect("\nset TIM2.SR.UIFF w0c") == "3 overlay-no-match: TIM2.SR.UIFF matches nothing: SR "
                                            "has no UIFF; it has UIF, CC1IF, CC2IF, BUSY");
  CHECK(effect("delete UART.SR") == Contains("the device has no UART; it has TIM2, TIM3, TIM4"));
  CHECK(effect("set TIM2.CH1.GO rw") ==
        Contains("CH1 is an element, and a rule takes the whole array, CH{}"));
  for (const char* rule : {"rename TIM2.X Y", "unset TIM2.X locked", "fold TIM2.X{0..1}",
                           "fold X.CCR{1..2}", "place X at 0"})
    CHECK(effect(rule) == Contains("2 overlay-no-match"));
}

TEST_CASE("a mistaken rule is refused") {
  for (const char* rule :
       {"sett TIM2 ro", "set TIM2.SR", "set TIM2..SR ro", "set TIM2.SR w2c", "delete",
        "delete TIM2 TIM3", "rename TIM2.SR TIM2.STATUS", "fold TIM2.CCR1", "fold CCR{1..2}",
        "place TIM2.SR at 0", "place TIM2 at 0\n  rows 0 stride 4"})
    CHECK(effect(rule) == Contains("2 syntax"));
  CHECK(effect("delete TIM3\n  delete TIM4") == Contains("3 syntax: 'delete' is indented"));
  for (const char* rule : {"set TIM2 ro", "set TIM2.SR minus-one", "set TIM2.SR.UIF width 8",
                           "set TIM2.SR stride 4", "set TIM2.SR.UIF reset 2",
                           "unset TIM2.SR signed", "rename TIM2.SR S*", "rename TIM2.CH{} C"})
    CHECK(effect(rule) == Contains("2 overlay-misfit"));
}

TEST_CASE("a side effect adds to the access, and rw, ro or wo replaces it") {
  CHECK(effect("set TIM2.SR w1c") ==
        "register SR at 0x0 w1c; 0 UIF w1c; 1 CC1IF w1c; 2 CC2IF w1c; ");
  CHECK(effect("set TIM2.SR.BUSY w1c") == "8 BUSY w1c; ");
  CHECK(effect("set TIM2.SR.BUSY rclear inferred") == "8 BUSY ro rclear inferred; ");
  CHECK(effect("set **.GO w1s") == "register GO at 0x0 wo w1s; ");
  CHECK(effect("set **.GO wo") == "register GO at 0x0 wo; ");
  CHECK(effect("set TIM2.CCR4 rset\nset TIM2.CCR4.VALUE rnone") ==
        "register CCR4 at 0x20 rw rset; 7:0 VALUE rw rnone; ");
}

TEST_CASE("set and unset change enums, numbers and switches") {
  CHECK(effect("set TIM2.SR.UIF\n  0 QUIET\n  1 DUE \"Now\"") == "0 QUIET; 1 DUE \"Now\"; ");
  CHECK(effect("enum e\n  0 A\nset TIM2.SR.UIF enum e") == "enum e; 0 A; 0 UIF rw enum e; ");
  CHECK(effect("set TIM2.CCR4.VALUE bits 11:4 minus-one reset 3 as count") ==
        "register CCR4 at 0x20 reset 0x30; 11:4 VALUE rw minus-one as count; ");
  CHECK(effect("set TIM2.CCR4 at 0x80 width 16 window 8") ==
        "register CCR4 at 0x80 width 16 window 0x8; ");
  CHECK(
      effect(
          "set TIM2.SR.UIF signed locked omitted\n  0 A\nunset TIM2.SR.UIF locked omitted enum") ==
      "0 UIF rw signed; ");
  CHECK(effect("place TIM3 at base+8\n  columns 1,3 stride 0x100\n  rows 0 stride 0") ==
        "module TIM3 at base+0x8 like TIM2; columns 1,3 stride 0x100; rows 0 stride 0x0; ");
}

TEST_CASE("a missing field is added once to each register that the path names") {
  CHECK(effect("add TIM*.SR CC5IF bits 16 w0c") == "16 CC5IF w0c; ");
  CHECK(effect("add TIM2.CH{}.GO NOW bits 0") == "0 NOW wo wclear; ");
  CHECK(effect("add TIM2.CCR4 M{0..1} bits 9:8 stride 2\n  3 ALL") ==
        "9:8 M{0..1} rw stride 2; 3 ALL; ");
  CHECK(effect("add TIM2.SR UIF bits 3") == Contains("SR has a field UIF already"));
  CHECK(effect("add TIM2.SR NEW") == Contains("needs 'bits"));
  CHECK(effect("add TIM2.SR NEW{0..1} bits 4") == Contains("'stride N'"));
  CHECK(effect("add TIM2.SR NEW bits 4 width 8") == Contains("cannot take these options"));
  CHECK(effect("add TIM2.CH{} NEW bits 4") == Contains("this is none"));
  CHECK(effect("add TIM2.CR NEW bits 4") == Contains("matches nothing"));
}

TEST_CASE("shorten drops the names that fields and enumerators repeat") {
  reading read = read_regs(R"(tilehal 1
module UART0 at 0
  register LCRH at 0
    1:0 UART_LCRH_WLEN
      0 UART_LCRH_WLEN_5
      1 UART_LCRH_WLEN8
    2 PARITY
      0 NO_PARITY_CHECK
      1 parity_on
    3 UART_LCRH_PARITY
    4 TX_LCRH_READY
    5 RX_LCRH_READY
    6 XLCRH_A
    8 UART_LCRH_{0..1} stride 1
    12 UART_LCRH_P{0..1} stride 1
  register _9BIT at 4
    0 UART_9BIT_EN
    1 UART_9BIT_9BIT_MODE
module UART1 at 0x100 like UART0
)");
  codegen::apply_overlay(read.result, "tilehal overlay 1\nshorten UART?", "overlay", read.found);
  CHECK(read.found.empty());
  std::string names;
  for (const member& reg : read.result.modules.at(0).members)
    for (const field& each : reg.fields) {
      names.append(each.name) += ' ';
      for (const enumerator& value : each.enumerators)
        names.append("=").append(value.name) += ' ';
    }
  CHECK(names == "WLEN =5 =WLEN8 PARITY =NO_PARITY_CHECK =on UART_LCRH_PARITY TX_LCRH_READY "
                 "RX_LCRH_READY XLCRH_A UART_LCRH_%s P%s EN 9BIT_MODE ");
  CHECK(effect("shorten *") == Contains("2 overlay-misfit: 'shorten' finds no register"));
}

TEST_CASE("renaming and deleting keep shared layouts whole") {
  CHECK(effect("rename *.SR.CC*IF CAPTURE*") == "1 CAPTURE1 rw; 2 CAPTURE2 rw; ");
  CHECK(effect("rename *.SR *_STATUS") == Contains("more * than"));
  CHECK(effect("rename *.S* NEW_*") == "register NEW_R at 0x0; ");
  CHECK(effect("rename TIM2 T") ==
        "module T at 0x1000; module TIM3 at 0x2000 like T; module TIM4 at 0x3000 like T; ");
  CHECK(effect("rename TIM2 TIM4") == Contains("there is a module TIM4 already"));
  CHECK(effect("delete TIM2") == "module TIM3 at 0x2000; module TIM4 at 0x3000 like TIM3; 2 fewer");
  CHECK(effect("delete TIM3.CCR?") == "8 fewer");
  CHECK(effect("delete TIM2.**.VALUE|CCR1") ==
        "register CCR2 at 0x18 rw; register CCR3 at 0x1C rw; register CCR4 at 0x20 rw; 5 fewer");
}

TEST_CASE("like parts in even steps are replaced by their array") {
  CHECK(effect("fold *.CCR{1..2}") == "register CCR{1..2} at 0x10 stride 0x8; 2 fewer");
  CHECK(effect("fold *.SR.CC{1..2}*") == "1 CC{1..2}IF rw stride 1; 1 fewer");
  CHECK(effect("fold TIM2.SR.{U,CC1}IF") == "0 {U,CC1}IF rw stride 1; 1 fewer");
  CHECK(effect("fold TIM2.CCR{1..3}") ==
        "2 bad-fold: cannot fold CCR3 with CCR1: the elements do not rise in even steps");
  CHECK(effect("fold TIM2.CCR{3..4}") == "fold CCR{3..4}; "); // they differ, so they stay
  CHECK(effect("set TIM2.CCR2 width 16\nfold TIM2.CCR{1..2}") ==
        "3 bad-fold: cannot fold CCR2 with CCR1: it is 16 bits wide, not 32");
  CHECK(effect("set TIM2.SR.CC2IF w0c\nfold TIM2.SR.CC{1..2}IF") == Contains("it is w0c, not rw"));
  CHECK(effect("delete TIM2.CCR3|CCR4.VALUE\nfold TIM2.CCR{3..4}") ==
        "register CCR{3..4} at 0x1C stride 0x4 rw; 3 fewer");
  CHECK(effect("fold TIM2.CCR{4..5}") == Contains("CCR5 with CCR4: it is not there"));
}

TEST_CASE("a rule that reaches other modules through their shared layout says so") {
  reading read = read_regs(chip);
  codegen::apply_overlay(read.result, "tilehal overlay 1\nset TIM*.SR ro\nset TIM3.SR rw", "",
                         read.found);
  REQUIRE(read.found.size() == 1);
  CHECK(read.found[0].message.view() == "this rule also changes TIM2, TIM4, of the same layout");
}

TEST_CASE("indices in a path name the whole array, or nothing") {
  for (const char* rule : {"delete TIM2.CH{1}", "set TIM2.CH{0..2}.GO rw", "delete TIM2.CH{1..2}",
                           "delete TIM2.CH{A,B}", "delete TIM2.X|CH{1}"})
    CHECK(effect(rule) == Contains("CH{0..1}"));
  CHECK(effect("delete TIM2.CH{1}") == Contains("2 overlay-no-match"));
  CHECK(effect("set TIM2.CH{0,1}.GO rw") == "register GO at 0x0 rw; ");
  CHECK(effect("rename TIM2.CH{} LANE{4..5}") == Contains("2 overlay-misfit"));
  CHECK(effect("rename TIM2.CH{} LANE{0..1}") == "cluster LANE{0..1} at 0x40 stride 0x8; ");
}

TEST_CASE("a module that is moved keeps its grid") {
  CHECK(effect("place TIM3 at 0\n  columns 1,3 stride 0x100\n  rows 0 stride 0\n"
               "place TIM3 at 0x8000") ==
        "module TIM3 at 0x8000 like TIM2; columns 1,3 stride 0x100; rows 0 stride 0x0; ");
}

TEST_CASE("taking one write limit back leaves another") {
  CHECK(effect("set TIM2.SR.UIF as-read\nunset TIM2.SR.UIF range enumerated") ==
        "0 UIF rw as-read; ");
  CHECK(effect("set TIM2.SR.UIF as-read\nunset TIM2.SR.UIF as-read") == "");
}

TEST_CASE("every module that a rule changes without naming it is noted") {
  const auto note = [](const std::string& rule) {
    reading read = read_regs(std::string{chip} + "module A at 0x4000\n  register SR at 0\n" +
                             "module B at 0x5000 like A\n");
    codegen::apply_overlay(read.result, "tilehal overlay 1\n" + rule, "overlay", read.found);
    return doctest::String{read.found.empty() ? ""
                                              : std::string{read.found[0].message.view()}.c_str()};
  };
  CHECK(note("set TIM*|A.SR locked") == Contains("also changes B,"));
  CHECK(note("fold TIM2.CCR{2..3}") == Contains("also changes TIM3, TIM4,"));
  CHECK(note("set *.SR locked") == "");
  CHECK(note("set TIM2 alternate") == "");
}

TEST_CASE("each alternative that matches nothing gets a note") {
  CHECK(notes("set TIM?.SR.UIF|Redy w0c") ==
        "the alternative Redy matches nothing: SR has no Redy; it has UIF, CC1IF, CC2IF, BUSY; ");
  CHECK(notes("set TIM?.SR|CCR1.UIF w0c") == Contains("the alternative CCR1 matches nothing"));
  CHECK(notes("set TIM?.SR.UIF|CC?IF w0c") == "");
  CHECK(notes("set TIM?.SR reset 1 reset 2") ==
        "this 'reset' replaces the line's earlier 'reset'; ");
}

TEST_CASE("the second of two parts with one name is reached by its C++ name") {
  reading read = read_regs("tilehal 1\nmodule U at 0\n  register DATA at 0\n  register DATA at 4\n"
                           "  register DATA at 8\n");
  codegen::apply_overlay(read.result, "tilehal overlay 1\nrename U.DATA_2 TX\nset u.data_3 ro", "",
                         read.found);
  CHECK(read.found.empty());
  CHECK(codegen::write_regs(read.result)
            .ends_with("DATA at 0x0 rw\n  register TX at 0x4 rw\n  register DATA at 0x8 ro\n"));
}

TEST_CASE("set and unset take aliases, keys, counters and the order of bytes") {
  CHECK(effect("set TIM3 aliases clear 0x300 set 0x200") ==
        "module TIM2 at 0x1000 aliases set 0x200 clear 0x300; ");
  CHECK(notes("set TIM3 aliases set 0x200") == Contains("also changes TIM2, TIM4"));
  CHECK(effect("set TIM2 aliases set 0x200\ndelete TIM2") ==
        Contains("module TIM3 at 0x2000 aliases set 0x200;"));
  CHECK(effect("set * aliases toggle 0x100\nunset TIM2 aliases") == "");
  CHECK(effect("set TIM2 aliases") == Contains("2 syntax: 'aliases' needs"));
  CHECK(effect("set TIM2.CCR4.VALUE always 0x5A") == "7:0 VALUE rw always 0x5A; ");
  CHECK(effect("set TIM2.CCR4.VALUE always 0x15A") == Contains("too narrow"));
  CHECK(effect("set TIM2.SR.BUSY always 0") == Contains("BUSY is read-only"));
  CHECK(effect("set TIM2.CCR4.VALUE always 1\nunset TIM2.CCR4.VALUE always") == "");
  CHECK(effect("set TIM2.CCR4 counter") == "register CCR4 at 0x20 counter; ");
  CHECK(effect("set ** big-endian") == "module TIM2 at 0x1000 big-endian; ");
  CHECK(effect("set TIM2.CH{} word-addressed") == "register GO at 0x0 word-addressed wo wclear; ");
  CHECK(effect("set **.GO signed singlepulse") ==
        "register GO at 0x0 signed wo wclear singlepulse; ");
  CHECK(effect("set **.GO|UIF signed") == "0 UIF rw signed; "); // as before registers could be
}

TEST_CASE("one line frees a field whose write effect is unknown") {
  for (const char* rule : {"set TIM2.SR.UIF rw", "unset TIM2.SR.UIF locked"})
    CHECK(effect(std::string{"set TIM2.SR.UIF wunknown\n"} + rule) == "");
  CHECK(effect("set TIM2.SR.UIF wunknown\nset TIM2.SR.UIF w1c") == "0 UIF w1c; ");
  CHECK(effect("set TIM2.SR.UIF wunknown\nset TIM2.SR.UIF rclear") == "0 UIF wunknown rclear; ");
}

TEST_CASE("neighbours join into one register, in either order of address") {
  CHECK(effect("delete TIM2.CCR2|CCR3.VALUE\njoin TIM2.CCR3 CCR2 into N\nset TIM2.N counter") ==
        "register N at 0x18 width 64 access-width 32 high-first counter rw; 3 fewer");
  CHECK(effect("set TIM2.CCR3.VALUE bits 31:0\nset TIM2.CCR4 reset 1\njoin TIM2.C*3 C*4 into *") ==
        "register CR at 0x1C width 64 access-width 32 reset 0x1_0000_0000; 39:0 CR rw; 2 fewer");
  CHECK(effect("join TIM2.CCR2 CCR3 into N") ==
        "register N at 0x18 width 64 access-width 32; 15:0 CCR2_VALUE rw; 47:32 CCR3_VALUE rw; "
        "1 fewer");
  CHECK(effect("join TIM2.CCR1 CCR2 into N") ==
        Contains("not neighbours: they lie at 0x10 and 0x18"));
  CHECK(effect("join TIM2.CCR1 CCR9 into N") == Contains("there is no CCR9 beside CCR1"));
  CHECK(effect("join TIM2.CCR1 CH{} into N") == Contains("is not a register"));
}

TEST_CASE("a family follows its members through later rules") {
  CHECK(effect("family T TIM?") == "family T TIM2|TIM3|TIM4; ");
  CHECK(effect("family T TIM?\nrename TIM3 X\ndelete TIM4") == Contains("family T TIM2|X;"));
  CHECK(effect("family tim2 TIM?") == Contains("needs a name of its own"));
  CHECK(effect("family T UART?") == Contains("2 overlay-no-match"));
  CHECK(effect("family T TIM2.SR") == Contains("2 syntax"));
}

TEST_CASE("thousands of rules each find their own part, among renamed and deleted ones") {
  std::string source = "tilehal 1\nmodule M at 0\n", rules = "tilehal overlay 1\n";
  constexpr std::size_t count = 3000;
  for (std::size_t i = 0; i < count; ++i) {
    source += text{"  register R", i, " at ", 4 * i, '\n'};
    rules += i % 2 == 0
                 ? text{"delete M.R", i, '\n'}
                 : text{"rename M.R", i, " R", i - 1, "\nset M.r", i - 1, " reset ", i, '\n'};
  }
  reading read = read_regs(source);
  codegen::apply_overlay(read.result, rules, "", read.found);
  REQUIRE(read.found.empty());
  const std::vector<member>& left = read.result.modules[0].members;
  REQUIRE(left.size() == count / 2);
  CHECK(
      std::ranges::all_of(left, [](const member& each) { return each.reset == each.offset / 4; }));
}
