#include "library/description/page/page_builder.hpp"
#include "support/files.hpp"
#include "support/texts.hpp"

#include <tilehal/description/merge.hpp>
#include <tilehal/description/page_reader.hpp>
#include <tilehal/description/regs/access_words.hpp>

#include <doctest/doctest.h>

#include <algorithm>

using namespace tilehal::description;
using doctest::Contains;
using pages::page;
using pages::rw;
using support::replaced;

namespace {

/// The first error, or else the fields as "name top:low access (summary)".
std::string fields_of(const std::string& source) {
  const reading read = read_page(source, "page");
  if (!read.ok())
    return support::error_of(read.found);
  text out;
  for (const field& each : read.result.modules.at(0).members.at(0).fields)
    out << each.name << ' ' << each.lsb + each.bits - 1 << ':' << each.lsb << ' '
        << access_words(each.access) << (each.minus_one ? " minus-one (" : " (") << each.summary
        << ") ";
  return std::string{out.view()};
}

std::string outline(const device& chip) {
  text out;
  for (const module& each : chip.modules) {
    const tilehal::placement& at = each.place;
    out << each.name << (at.relative ? " base+" : " ") << hex{at.address} << each.like;
    if (at.tiled)
      for (const tilehal::axis& along : {at.columns, at.rows})
        out << ' ' << along.first << ".." << along.last << '*' << hex{along.stride};
    for (const member& reg : each.members)
      out << ' ' << reg.name << '@' << hex{reg.offset} << '/' << reg.width << '='
          << hex{reg.reset.words[0]} << " (" << reg.summary << ')';
    out << ';';
  }
  return std::string{out.view()};
}

/// The first error, or else the modules and their registers.
std::string outline(const std::string& source) {
  const reading read = read_page(source, "page");
  return read.ok() ? outline(read.result) : support::error_of(read.found);
}

doctest::String error(const std::string& source) {
  return support::error_of(read_page(source, "page").found).c_str();
}

std::string sample() {
  return support::read_file(support::source_path("tests/reference/pages/DMA_BD4_2D_Y.txt"));
}

}

TEST_CASE("a page gives its grid, its register and its fields") {
  CHECK(outline(sample()) ==
        "aie_memory_module 0x20000000000 0..49*0x800000 1..8*0x40000 DMA_BD4_2D_Y@0x1d08c/32=0x0 "
        "(Outer loop of the address pattern of buffer descriptor 4);");
  CHECK(fields_of(sample()) ==
        "Y_Increment 31:24 rw minus-one (2D pattern: words that pass before Y takes a step (holds "
        "actual -1)) Y_Wrap 23:16 rw minus-one (2D pattern: steps that Y takes before it starts "
        "over (holds actual -1)) Y_Offset 12:0 rw (2D pattern: words that each Y step adds to the "
        "address) ");
  CHECK(read_page(sample(), "page").result.name == "AM015");
}

TEST_CASE("a page reads the same however it was saved") {
  page given{.reset = "0x00000305"};
  given.fields = {{"Mode_1", "31:8", rw, "0x3", "2D mode, (actual -1)"},
                  {"Level2", "7:0", rw, "5"}};
  const std::string clean = given.text(), nbsp = "\xC2\xA0";
  REQUIRE(fields_of(clean) ==
          "Mode_1 31:8 rw minus-one (2D mode, (actual -1)) Level2 7:0 rw (Does something) ");
  const std::string barred = "| " + replaced(given.text(" | "), "\n", " |\n| ");
  for (const std::string& saved :
       {given.text("|"),
        given.text(" | "),
        given.text("\t"),
        given.text(" "),
        given.text(nbsp),
        barred,
        replaced(barred, "Description |\n| Mode", "Description |\n|:--|---|\n| Mode"),
        replaced(clean, "\n", "\r\n"),
        replaced(clean, "\n", "\r"),
        replaced(clean, "\n", "  \n"),
        replaced(clean, "\n", "\n\n"),
        replaced(clean, "\n", "\n  "),
        replaced(clean, " ", nbsp),
        replaced(clean, " ", "\xA0"),
        replaced(clean, "\n", nbsp + "\n"),
        "\xEF\xBB\xBF" + clean,
        "My notes (draft)\n\n" + clean,
        clean.substr(0, clean.size() - 1),
        replaced(clean, "Relative Address", "Offset Address"),
        replaced(clean, ")\n0x", ") 0x"),
        replaced(clean, "Width", "Width\n"),
        replaced(clean, "mode, (", "mode,\n("),
        replaced(clean, "Controls the", "Controls\nthe")}) {
    CAPTURE(saved);
    CHECK(outline(saved) == outline(clean));
    CHECK(fields_of(saved) == fields_of(clean));
  }
  CHECK(error("\xFF\xFE" + clean) == Contains("UTF-16"));
}

TEST_CASE("a page lists no address, one, several instances, or a grid") {
  const auto place = [](std::vector<std::string> addresses, std::string name = "tile") {
    const std::string all =
        outline(page{.module = std::move(name), .addresses = std::move(addresses)}.text());
    return all.find(" CTRL") == all.npos
               ? all
               : replaced(all, " CTRL@0x100/32=0x0 (Controls the tile)", "");
  };
  CHECK(place({}, "MEMORY_MODULE") == "MEMORY_MODULE base+0x0;");
  CHECK(place({"0xFF5E0100"}) == "tile 0xff5e0000;");
  CHECK(place({"0xFF5E0100 (CRL)"}, "CRL") == "CRL 0xff5e0000;");
  CHECK(place({"0x1100 (U0)", "0x2100 (U1)"}) == "U0 0x1000;U1 0x2000U0;");
  CHECK(place({"0x1100 (t_2_0)", "0x1900 (t_3_0)", "0x3100 (t_6_0)"}) ==
        "tile 0x0 2..6*0x800 0..0*0x0;");
  std::vector<std::string> backwards = page{}.addresses;
  std::ranges::reverse(backwards);
  CHECK(place(backwards) == "tile 0x0 0..2*0x800000 1..2*0x40000;");
  const page sparse{.addresses = {"0x1100 (t_2_0)", "0x1900 (t_3_0)", "0x3100 (t_6_0)"}};
  CHECK(read_page(sparse.text(), "").result.modules.at(0).place.columns.gaps == 0b01100);
}

TEST_CASE("every address is held to the grid, and the wrong one is blamed") {
  CHECK(error(replaced(sample(), "0x2000005D08C", "0x2000005D090")) ==
        Contains("19 page-off-grid: 0x2000005d090 is off the grid: the other addresses put "
                 "aie_memory_module_0_1 at 0x2000005d08c"));
  CHECK(error(replaced(sample(), "0x2000009D08C", "0x3000009D08C")) ==
        Contains("20 page-off-grid"));
  CHECK(error(replaced(sample(), "0x20018A1D08C", "0x20018A1D08D")) ==
        Contains("418 page-off-grid"));
  const std::string clean = page{}.text();
  CHECK(error(replaced(clean, "0x880100 (tile_1_2)\n", "")) ==
        Contains("9 page-missing-tile: the list has no address for tile_1_2"));
  CHECK(error(replaced(clean, "0x880100 (tile_1_2)", "0x840100 (tile_1_1)")) ==
        Contains("9 page-address: tile_1_1 is listed twice"));
  for (const char* garbled : {"0x88O100 (tile_1_2)", "0x880100 (tile_1_2", "0x880100 (core_1_2)",
                              "0x880100", "Ox880100 (tile_1_2)", "0x10000000000880100 (tile_1_2)"})
    CHECK(error(replaced(clean, "0x880100 (tile_1_2)", garbled)) == Contains("9 page-address"));
  CHECK(error(replaced(clean, "tile_1_2", "tile_1024_2")) == Contains("9 limit"));
  CHECK(error(page{.offset = "0x200"}.text()) == Contains("6 page-off-grid"));
}

TEST_CASE("digits between a name and its bits are settled") {
  const auto read = [](const std::string& width, std::vector<pages::field_row> rows) {
    for (pages::field_row& row : rows)
      row.description = "";
    return fields_of(page{.width = width, .fields = std::move(rows)}.text());
  };
  CHECK(read("32", {{"Lock_Overflow_15", "15"}, {"Lock_Overflow_1", "1"}}) ==
        "Lock_Overflow_15 15:15 rw () Lock_Overflow_1 1:1 rw () ");
  CHECK(read("32", {{"CNTCVL_L_32", "31:0"}}) == "CNTCVL_L_32 31:0 rw () ");
  CHECK(read("64", {{"Count1", "63:0"}}) == "Count1 63:0 rw () ");
  CHECK(read("128", {{"Word3", "127:101"}, {"Word2", "100:16"}, {"Word1", "15:0"}}) ==
        "Word3 127:101 rw () Word2 100:16 rw () Word1 15:0 rw () ");
  CHECK(read("128", {{"Word", "110:0"}}) ==
        "18 page-ambiguous: this row reads two ways: Word with top bit 110, or Word1 with top bit "
        "10; put a space after the name");
  CHECK(read("32", {{"Word", "45:0"}}).starts_with("18 page-bits"));
  CHECK(read("32", {{"Word", "3:7"}}).starts_with("18 page-bits"));
  CHECK(read_page(page{.width = "128"}.text(), "").result.modules[0].members[0].access_width == 32);

  // Once one space is seen to be lost, "Lock_11" may be Lock_1 at bit 1.
  const std::string spaced = page{.fields = {{"Lock_1", "1"}, {"On", "0"}}}.text();
  CHECK(error(replaced(replaced(spaced, "_1 1", "_11"), "On 0", "On0")) ==
        Contains("18 page-ambiguous"));
}

TEST_CASE("the register's reset value settles where a field's ends") {
  const auto read = [](const std::string& whole, const std::string& cells) {
    return fields_of(page{.reset = whole, .fields = {{"F", "7:0", rw, cells, ""}}}.text());
  };
  CHECK(read("0x0", "02D DMA") == "F 7:0 rw (2D DMA) ");
  CHECK(read("0x0", "0x0Event") == "F 7:0 rw (Event) ");
  CHECK(read("0xE", "0x0Event") == "F 7:0 rw (vent) ");
  CHECK(read("0x0", "00=off") == "F 7:0 rw (0=off) ");
  CHECK(read("0xC", "1232 words") == "F 7:0 rw (32 words) ");
  CHECK(read("0x0", "0x00000000Data") == "F 7:0 rw (Data) ");
  CHECK(read("0x1", "0x2Event").starts_with("18 page-ambiguous"));

  const page disagreeing{.fields = {{"F", "7:0", rw, "0x12"}, {"G", "15:8", rw, "X"}}};
  const reading warned = read_page(disagreeing.text(" | "), "");
  REQUIRE(warned.found.size() == 1);
  CHECK(warned.found[0].kind == "reset-conflict");
  CHECK(warned.result.modules.at(0).members.at(0).reset_unknown == 0xFFFF);
}

TEST_CASE("rows that may have been cut off are not written back, unless they can only be plain") {
  const std::string wtc = "wtcReadable, write a 1 to clear",
                    mixed = "mixedMixed types. See bit-field details.";
  const auto cut = [](const std::string& type, const std::string& second) {
    return fields_of(page{.type = type,
                          .fields = {{"A", "31:16", second, "0x0", "a"},
                                     {"B", "15:8", type == "mixed" ? rw : second, "0x0", "b"}}}
                         .text(" | "));
  };
  CHECK(cut(rw, rw).find("Reserved") == std::string::npos);
  CHECK(cut(wtc, wtc).find("Reserved 7:0 w1c") != std::string::npos);
  CHECK(cut("mixed", wtc).find("Reserved 7:0 wunknown") != std::string::npos);
  CHECK(cut(mixed, rw).find("page-cut-short") != std::string::npos);
}

TEST_CASE("each type has its access, and an unknown one is refused") {
  for (const auto& [type, access] :
       std::vector<std::pair<std::string, std::string>>{{"roRead-only", "ro"},
                                                        {"woWrite-only", "wo"},
                                                        {"wtcReadable, write a 1 to clear", "w1c"},
                                                        {"rw", "rw"},
                                                        {"wtc", "w1c"},
                                                        {"raz", "ro"},
                                                        {"razReads as 0 always", "ro"},
                                                        {"rud", "wo"},
                                                        {"clronrd", "ro rclear"},
                                                        {"clronwr", "wclear"},
                                                        {"rwso", "w1s"},
                                                        {"z", "ro"},
                                                        {"sro", "ro"},
                                                        {"srw", "rw"},
                                                        {"swo", "wo"},
                                                        {"nsnsro", "ro"},
                                                        {"nsnsrw", "rw"},
                                                        {"nsnswo", "wo"},
                                                        {"nssraz", "ro"}})
    for (const char* gap : {"", " | "})
      CHECK(fields_of(page{.type = "mixedMixed types. See bit-field details.",
                           .fields = {{"Reserved", "31:8", type}, {"Reserved", "7:0"}}}
                          .text(gap)) ==
            "Reserved 31:8 " + access + " (Does something) Reserved 7:0 rw (Does something) ");
  for (const char* gap : {"", " | ", "\t", " "})
    for (const char* bits : {"7:0", "0"})
      CHECK(error(page{.fields = {{"A", "31:8"}, {"B", bits, "wazWrite as zero"}}}.text(gap)) ==
            Contains("19 page-type: \"waz\""));
}

TEST_CASE("a description's further lines are not taken for rows") {
  const std::string lines = "Modes:\n0: off\n1 = on\nBits 3:0 select 1 of 16\nBit 3 is 0\nDisabled";
  CHECK(fields_of(page{.fields = {{"A", "7:0", rw, "0", lines}}}.text()) ==
        "A 7:0 rw (" + replaced(lines, "\n", " ") + ") ");
}

TEST_CASE("a garbled row is not taken for a description") {
  for (const char* row :
       {"Level 7-0rwNormal read/write0Does", "Level17:10 0x0Does", "Level | 7..0 | rw | 0 | Does"})
    CHECK(error(page{.fields = {{"Mode", "31:18"}}}.text() + row + "\n") ==
          Contains("19 page-row"));
}

namespace {

/// A page with spaces between its cells, and `lines` from line 19 on, where bits 23 to 1 are free.
std::string with_lines(const std::string& lines) {
  const page around{
      .fields = {{"Mode", "31:24", "rw", "0", "The mode"}, {"Enable", "0", "rw", "0"}}};
  return replaced(around.text(" "), "The mode\n", "The mode\n" + lines + "\n");
}

}

TEST_CASE("a row that cannot be read is an error at its line, and never joins the description") {
  for (const char* row : {"Done 8 w1c 0 Finished",    "Done 8 W1C 0 Finished",
                          "Done 8 RW 0x0 Finished",   "Done 8 R/W 0 Finished",
                          "Done 8 rc_w1 0 Finished",  "Done 8 sticky 0 Finished",
                          "Done 8 read-only 0",       "Done 8 rw w1c 0 Finished",
                          "Done 8 wtc Finished",      "Done 15:8 0",
                          "Done [8] wtc 0 Finished",  "Done 15-8 wtc 0 Finished",
                          "Done l5 wtc 0 Finished",   "Done wtc 0 Finished",
                          "Rx Done 8 wtc 0 Finished", "Rx FIFO not empty 8 wtc X",
                          "Rx Done 8wtc0Finished",    "Done18W1C0x0Finished",
                          "Other view 31:24 ro 0",    "Done\n8\nwtc\n0\nFinished",
                          "Done\n8 wtc 0 Finished",   "Done 8\nwtc 0 Finished",
                          "Done 8 wtc\n0 Finished",   "Done\n15:8\nw1c\n0x0",
                          "Done\t8\tW1C\t0\tFinished"}) {
    CAPTURE(std::string{row});
    CHECK(error(with_lines(row)) == Contains("19 page-"));
  }
  CHECK(error(replaced(with_lines(""), "The mode", "The mode Done 8 wtc 0 Finished")) ==
        Contains("18 page-row"));
  CHECK(error(replaced(with_lines(""), "Description\nMode", "Description Mode")) ==
        Contains("17 page-layout"));
  CHECK(fields_of(with_lines("Rx Done | 8 | wtc | 0 | Finished")).find("Rx Done 8:8 w1c") !=
        std::string::npos);
}

TEST_CASE("prose stays a description, with a note if it may name bits that no field has") {
  for (const char* prose : {"Bit 3 is 0", "0: off\n1: on", "Access:\n0 = RW\n1 = RO",
                            "If 31 write 0 to clear", "See the DMA chapter"}) {
    CAPTURE(std::string{prose});
    CHECK(read_page(with_lines(prose), "").found.empty());
  }
  for (const char* prose : {"Waits 8 cycles", "Value 2 means 0", "Takes 4 rows 16 wide"}) {
    const reading read = read_page(with_lines(prose), "");
    REQUIRE(read.found.size() == 1);
    CHECK(read.found[0].level == severity::note);
    CHECK(read.found[0].where.line == 19);
  }
}

TEST_CASE("a type that only starts like a known one is refused by name") {
  for (const std::string type : {"rw0c", "rw1c", "rw1s", "ro/c", "wo1t"})
    for (const char* gap : {"", " ", " | "})
      CHECK(error(page{.fields = {{"A", "31:8"}, {"B", "7", type, "0"}}}.text(gap)) ==
            Contains("19 page-"));
  CHECK(error(with_lines("Done 8 rw0c 0 Finished")) == Contains("19 page-type: \"rw0c\""));
  CHECK(error(with_lines("Done 8 rw1C 0 Finished")) == Contains("19 page-type: \"rw1C\""));
  CHECK(error(with_lines("Done | 8 | rwWrite 1 to clear | 0 | Finished")) ==
        Contains("19 page-type: \"rwWrite 1 to clear\""));
  CHECK(fields_of(page{.fields = {{"A", "31:0", "rw", "0", "counts"}}}.text()) ==
        "A 31:0 rw (counts) ");
}

TEST_CASE("a garbled first address is not taken for the note above the list") {
  CHECK(error(page{.addresses = {"Ox1100 (U0)", "0x2100 (U1)"}}.text()) ==
        Contains("6 page-address"));
  CHECK(error(page{.addresses = {"FF5E0100"}}.text()) == Contains("5 page-address"));
  CHECK(read_page(page{.addresses = {"See below"}}.text(), "").found.at(0).kind == "page-address");
}

TEST_CASE("bytes that are not UTF-8 get a warning, and reach no output") {
  const reading read = read_page(page{.description = "5 \xB5s, 5 \xC2\xB5s"}.text(), "");
  REQUIRE(read.found.size() == 1);
  CHECK(read.found[0].level == severity::warning);
  CHECK(read.found[0].where.line == 15);
  CHECK(read.result.modules.at(0).members.at(0).summary == "5 \xEF\xBF\xBDs, 5 \xC2\xB5s");
}

TEST_CASE("only \"actual -1\" makes a minus-one field") {
  using detail::page::says_minus_one;
  static_assert(says_minus_one("(actual-1)") && says_minus_one("(Actual - 1); Range [1:64]"));
  static_assert(says_minus_one("actual \u20111") && says_minus_one("ACTUAL minus 1"));
  static_assert(!says_minus_one("(Actual); Range [0:128k-1]") && !says_minus_one("actual -16"));
}

TEST_CASE("a page cut anywhere before its last description never passes in silence") {
  for (const char* gap : {"", " | "}) {
    const std::string whole =
        page{.fields = {{"Mode", "31:8", rw, "0x0", ""}, {"Level", "7:0"}}}.text(gap);
    for (std::size_t size = 0; size <= whole.rfind("0x0"); ++size) {
      const std::string cut = whole.substr(0, size);
      CAPTURE(cut);
      const reading read = read_page(cut, "");
      REQUIRE(read.found.size() == 1);
      const bool between_rows =
          size > whole.find("write", whole.find("Mode")) + 5 && size <= whole.find("Level");
      if (between_rows && read.ok())
        CHECK(read.found[0].kind == "page-ends-early");
      else
        CHECK(error(cut) == Contains("cut short"));
      CHECK(read.found[0].where.line >= std::ranges::count(cut, '\n'));
    }
  }
  const std::string real = sample();
  CHECK(error(real.substr(0, real.rfind("actual"))) == Contains("429 page-cut-short"));
  const std::string with_reset = page{.reset = "0x1"}.text();
  CHECK(error(with_reset.substr(0, with_reset.find("Level"))) == Contains("18 page-cut-short"));
  CHECK(error(page{}.text() + page{}.text()) == Contains("22 page-layout: a second page"));
}

TEST_CASE("pages merge into one device whatever their order") {
  const auto merged = [](const std::vector<std::string>& sources) {
    reading all;
    for (const std::string& source : sources)
      merge(all.result, read_page(source, "page").result, all.found);
    return all.ok() ? outline(all.result) : support::error_of(all.found);
  };
  const auto at = [](const char* name, const char* offset, const char* address) {
    return page{.name = name, .offset = offset, .addresses = {address}, .description = ""}.text();
  };
  std::vector<std::string> sources = {at("B", "0x4", "0x1004"), at("B", "0x4", "0x1004"),
                                      at("A", "0x8", "0x1008"), at("C", "0x0", "0x2000 (core)"),
                                      page{.name = "D", .addresses = {}, .description = ""}.text()};
  std::ranges::sort(sources);
  do
    REQUIRE(merged(sources) == "core 0x2000 C@0x0/32=0x0 ();tile 0x1000 B@0x4/32=0x0 () "
                               "A@0x8/32=0x0 () D@0x100/32=0x0 ();");
  while (std::ranges::next_permutation(sources).found);

  CHECK(merged({at("A", "0x8", "0x1008"), at("B", "0x4", "0x2004")}) ==
        "5 merge-conflict: tile has another address or grid at page:5");
  CHECK(merged({page{}.text(), replaced(page{}.text(), "31:8", "31:9")}) ==
        "3 merge-conflict: CTRL is described differently at page:3");
}
