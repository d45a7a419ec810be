#include <tilehal/description/check.hpp>
#include <tilehal/description/regs_reader.hpp>

#include <doctest/doctest.h>

#include <random>
#include <set>
#include <sstream>
#include <string>

using namespace tilehal::description;

namespace {

/// "kind@line" for each fault of a `.regs` text, whose lines count from the one after the version.
std::string faults(const std::string& body) {
  const reading read = read_regs("tilehal 1\n" + body);
  REQUIRE_MESSAGE(read.ok(), read.found[0].message.view());
  std::string all;
  for (const finding& each : check(read.result))
    all.append(all.empty() ? "" : " ")
        .append(each.kind)
        .append('@' + std::to_string(each.where.line - 1));
  return all;
}

std::string register_faults(const std::string& options, const std::string& fields = "") {
  return faults("module m at 0\n register R at 0 " + options + '\n' + fields);
}

}

TEST_CASE("fields that share a bit") {
  CHECK(register_faults("", "  3:0 A\n  7:4 B") == "");
  CHECK(register_faults("", "  4:0 A\n  7:4 B") == "field-overlap@4");
  CHECK(register_faults("", "  4:0 A\n  7:4 B alternate") == "");
  CHECK(register_faults("", "  4:0 A\n  7:4 B omitted") == "");
  CHECK(register_faults("", "  0 A{0..15} stride 2\n  1 B{0..15} stride 2") == "");
  CHECK(register_faults("", "  0 A{0..15} stride 2\n  30 B") == "field-overlap@4");
  CHECK(register_faults("", "  1:0 A{0..3} stride 1") == "bad-array@3");
  CHECK(register_faults("width 256 access-width 32", "  200:0 A\n  255:200 B") ==
        "field-overlap@4");
}

TEST_CASE("what is wider than its place") {
  CHECK(register_faults("width 8", "  8:1 A") == "field-past-register@3");
  CHECK(register_faults("", "  0 A{0..32} stride 1") == "field-past-register@3");
  CHECK(register_faults("", "  0 A{0..2} stride 0x8000_0000_0000_0000") == "field-past-register@3");
  CHECK(register_faults("width 8 reset 0xFF") == "");
  CHECK(register_faults("width 8 reset 0x100") == "reset-too-wide@2");
  CHECK(register_faults("", "  1:0 A\n   3 MOST\n   4 MORE") == "enumerator-too-wide@5");
  CHECK(register_faults("", "  1:0 A range 1..4") == "bad-range@3");
  CHECK(faults("enum e\n 4 MORE\nmodule m at 0\n register R at 0\n  1:0 A enum e") ==
        "enumerator-too-wide@2");
}

TEST_CASE("widths") {
  CHECK(register_faults("width 0") == "bad-width@2");
  CHECK(register_faults("width 257 access-width 32") == "bad-width@2");
  CHECK(register_faults("width 128") == "bad-width@2");
  CHECK(register_faults("access-width 24") == "bad-width@2");
  CHECK(register_faults("window 6") == "bad-width@2");
}

TEST_CASE("misalignment") {
  CHECK(faults("module m at 0\n register R at 2") == "misaligned@2");
  CHECK(faults("module m at 0\n register R at 2 width 16") == "");
  CHECK(faults("module m at 2\n register R at 0") == "misaligned@2");
  CHECK(faults("module m at 0\n register R at 4 width 64 access-width 32") == "");
  CHECK(faults("module m at 0\n register R{0..3} at 0 stride 6") == "misaligned@2");
  CHECK(faults("module m at 0\n register R at 0\nmodule n at 0x102 like m") == "misaligned@3");
  CHECK(faults("module m at 0\n columns 0..1 stride 6\n rows 0 stride 0\n register R at 0") ==
        "misaligned@1");
}

TEST_CASE("repeated names") {
  CHECK(faults("module m at 0\n register R at 0\n register r at 4") == "repeated-name@3");
  CHECK(faults("module m at 0\n register R at 0\n register R at 4 as other") == "");
  CHECK(faults("module m at 0\n register R{0..3} at 0 stride 4\n register R2 at 16") ==
        "repeated-name@3");
  CHECK(faults("module m at 0\n register R{A,A} at 0 stride 4") == "repeated-name@2");
  CHECK(faults("module m at 0\nmodule m at 4") == "repeated-name@2");
  CHECK(register_faults("", "  0 A\n  1 A") == "repeated-name@4");
  CHECK(register_faults("", "  0 Reserved\n  1 Reserved") == "");
  CHECK(register_faults("", "  0 A\n   0 X\n   1 X") == "repeated-name@5");
}

TEST_CASE("address overflow") {
  CHECK(faults("module m at 0xFFFF_FFFF_FFFF_FFFC\n register R at 0") == "");
  CHECK(faults("module m at 0xFFFF_FFFF_FFFF_FFFC\n register R at 4") == "address-overflow@1");
  CHECK(faults("module m at 0\n register R{0..2} at 0 stride 0x8000_0000_0000_0000") ==
        "address-overflow@2");
  CHECK(faults("module m at 0\n columns 0..2 stride 0x8000_0000_0000_0000\n rows 0 stride 0\n "
               "register R at 0") == "address-overflow@1");
}

TEST_CASE("names that lead nowhere") {
  CHECK(faults("module m at 0 like n") == "unknown-module@1");
  CHECK(faults("module m at 0 like m") == "unknown-module@1");
  CHECK(register_faults("", "  0 A enum e") == "unknown-enum@3");
}

TEST_CASE("limits hold before anything is expanded") {
  CHECK(faults("module m at 0\n register R{0..65536} at 0 stride 4") == "limit@2");
  CHECK(faults("module m at 0\n cluster C{0..65535} at 0 stride 0x40000\n  register R{0..65535} at "
               "0 stride 4") == "limit@3");
}

TEST_CASE("registers, arrays and modules may interleave, but not share a byte") {
  const std::string even = "module m at 0\n register A{0..3} at 0 stride 8\n";
  CHECK(faults(even + " register B{0..3} at 4 stride 8") == "");
  CHECK(faults(even + " register B at 27 width 8") == "register-overlap@3");
  CHECK(faults(even + " register B at 24 alternate") == "");
  CHECK(faults(even + "module n at 4 like m") == "");
  CHECK(faults(even + "module n at 24 like m") == "module-overlap@3");
  CHECK(faults(even + "module n at 24 like m alternate") == "");
  CHECK(faults("module m at 0\n register M at 0 window 0x100\n register R at 0xFC") ==
        "register-overlap@3");
  CHECK(faults(even + " columns 0..1 stride 4\n rows 0..1 stride 32") == "");
  CHECK(faults(even + " columns 0..2 stride 4\n rows 0..1 stride 32") == "tile-overlap@1");
}

TEST_CASE("overlaps are found exactly where listing every byte finds them") {
  std::mt19937 random{1};
  const auto below = [&](unsigned limit) { return static_cast<unsigned>(random() % limit); };
  int clashes = 0;
  for (int round = 0; round < 1500; ++round) {
    std::ostringstream text;
    std::set<unsigned> taken;
    bool clash = false;
    for (const char* name : {"m", "n"}) {
      const unsigned base = below(90), column_stride = below(60), row_stride = below(60);
      const unsigned first_row = below(3), last_column = 2 + below(3), second = 1 + below(40);
      text << "module " << name << " at " << base << " width 8\n columns 0," << last_column
           << " stride " << column_stride << "\n rows " << first_row << ".." << first_row + 2
           << " stride " << row_stride << "\n register A at 0\n register B at " << second << '\n';
      for (const unsigned column : {0u, last_column})
        for (unsigned row = first_row; row <= first_row + 2; ++row)
          for (const unsigned offset : {0u, second})
            clash |=
                !taken.insert(base + column * column_stride + row * row_stride + offset).second;
    }
    clashes += clash ? 1 : 0;
    REQUIRE_MESSAGE(faults(text.str()).empty() == !clash, text.str());
  }
  CHECK(clashes > 300);
  CHECK(clashes < 1200);
}

TEST_CASE("aliases, keys, runs and families that cannot be used") {
  const std::string reg = "\n register R at 0";
  CHECK(faults("module m at 0 aliases set 4 clear 8" + reg) == "");
  CHECK(faults("module m at 0 aliases set 4 clear 4" + reg) == "bad-aliases@1");
  CHECK(faults("module m at 0 aliases toggle 2" + reg) == "bad-aliases@1");
  CHECK(faults("module m at 16 aliases set 0xFFFF_FFFF_FFFF_FFF0" + reg) == "address-overflow@1");
  CHECK(faults("module m at 0" + reg + "\nmodule n at 8 like m aliases set 4") == "bad-module@3");
  CHECK(faults("module m at 0" + reg + "\nfamily F m|n") == "bad-family@3");
  CHECK(register_faults("", "  1:0 K always 4") == "bad-range@3");
  CHECK(register_faults("", "  1:0 K ro always 1") == "bad-field@3");
  CHECK(register_faults("signed", "  1:0 A") == "bad-width@2");
  CHECK(register_faults("word-addressed window 8") == "bad-width@2");
  const std::string two = "module m at 0\n register R{0..1} at 0 stride 4\n  0 A{0..7} stride 1 ";
  CHECK(faults(two + "run-length 16") == "");
  CHECK(faults(two + "run-length 17") == "bad-array@3");
}

TEST_CASE("word-addressed registers take one address for each word") {
  const std::string first = "module m at 0 word-addressed width 16\n register A at 1";
  CHECK(faults(first + "\n register B at 2") == "");
  CHECK(faults(first + " width 32 access-width 16\n register B at 2") == "register-overlap@3");
}
