// What rules, folds and families must carry along: guesses, twins, names and places.

#include "defects/trial.hpp"
#include "shared.hpp"
#include "support/wildcard.hpp"

#include <sstream>

using namespace sample;
using doctest::Contains;
using doctest::String;
using tilehal::alias_kind;
using tilehal::write_effect;

namespace {

/// The lines of `.regs` under the first module after `rules`, or the first error.
String after(const std::string& members, const std::string& rules) {
  reading read = read_regs("tilehal 1\nmodule M at 0\n" + members);
  REQUIRE(support::error_of(read.found) == "no error");
  codegen::apply_overlay(read.result, "tilehal overlay 1\n" + rules, "overlay", read.found);
  if (!read.ok())
    return support::error_of(read.found).c_str();
  std::istringstream all{codegen::write_regs(read.result)};
  std::string lines;
  for (std::string line, word; std::getline(all, line);)
    if (line.starts_with(' ')) {
      for (std::istringstream words{line}; words >> word;)
        lines += word == "register" ? "" : word + ' ';
      lines.back() = ';';
      lines += ' ';
    }
  return lines.c_str();
}

/// The bits of `reg` that a row of its tables calls suspect.
std::uint64_t suspect_bits(const member& reg) {
  std::uint64_t bits = 0;
  for (const field& each : reg.fields)
    if (each.access.on_write == write_effect::suspect && !each.is_derived)
      bits |= detail::field_mask(each).words[0];
  return bits;
}

constexpr const char* two_channels = R"(
  register CH0_CTRL at 0x10
  register CH0_LEN at 0x14
  register CH0_TOP at 0x18
  register CH1_CTRL at 0x20 reset 1
  register CH1_LEN at 0x24
  register CH1_TOP at 0x28
)";

constexpr const char* two_ports = R"(
  register OUT0 at 0
  register SET0 at 4 w1s inferred sets OUT0
  register OUT1 at 0x10
  register SET1 at 0x14 w1s inferred sets OUT1
)";

}

TEST_CASE("a suspect in any member of a family is one in the family, even where it is left out") {
  const auto suspects = [](const std::string& a, const std::string& b) {
    return suspect_bits(pair_of("\n    0 X\n" + a, "\n    0 X\n" + b).family()[0]);
  };
  CHECK(suspects("    1 F", "    1 F suspect") == 2);
  CHECK(suspects("    1 F suspect", "    1 F w1c") == 2);
  CHECK(suspects("    1 F ro", "    1 F suspect") == 2);
  CHECK(suspects("", "    3:2 G suspect") == 0xC);
  const shared both = pair_of("\n    0 F", "\n    0 F suspect");
  CHECK(both.family()[0].fields[0].access.on_write == write_effect::suspect);
}

TEST_CASE("elements that only guesses set apart still become one array, with the doubts of all") {
  CHECK(after("  register R at 0\n    0 F0\n    1 F1 suspect\n", "fold M.R.F{0..1}") ==
        "R at 0x0; 0 F{0..1} suspect stride 1; ");
  const std::string registers = "  register R0 at 0\n    0 F\n    1 G w1s inferred\n"
                                "  register R1 at 4\n    0 F rw rsuspect\n    1 G\n";
  CHECK(after(registers, "fold M.R{0..1}\nrename M.R{} S{}") ==
        "S{0..1} at 0x0 stride 0x4; 0 F rw rsuspect; 1 G suspect inferred; ");
}

TEST_CASE("fields fold, and registers join, whatever was guessed about them") {
  const shared unlike{"module M at 0\n  register R at 0\n    0 F0 w1c\n    1 F1 suspect\n"
                      "  register A at 4\n    0 P0 w1s inferred\n  register B at 8\n    0 P1\n"
                      "  register C at 12 width 8\n    7:0 Q suspect\n",
                      "fold M.R.F{0..1}\nfold M.A|B.* into AB.P{0..1}\n"
                      "fold M.C.* into CC.Q{0..1} bits 3"};
  CHECK(support::error_of(unlike.found) == "no error");
  CHECK(unlike.first_module()[0].fields.back().access.on_write == write_effect::suspect);
  CHECK(suspect_bits(named(unlike.first_module(), "AB%s")) == 1);
  CHECK(suspect_bits(named(unlike.first_module(), "CC%s")) == 0xFF);
  CHECK(after("  register L at 0 reset-unknown 1\n  register H at 4 suspect reset-unknown 2\n",
              "join M.L H into W") == "W at 0x0 reset-unknown 0x2_0000_0001 suspect; ");
}

TEST_CASE("a shadowed register, or an msb0 field, stands only for another such") {
  CHECK(pair_of("shadowed", "").family().empty());
  CHECK(pair_of("shadowed", "shadowed").family().at(0).shadowed);
  CHECK(names_in(pair_of("\n    1:0 F msb0", "\n    1:0 F").family()[0].fields) == "");
  CHECK(after("  register L at 0 shadowed\n  register H at 4\n", "join M.L H into W") ==
        Contains("only one is shadowed"));
}

TEST_CASE("a twin follows its register through rename, delete and join") {
  const std::string pair = "  register OUT at 0\n  register SET at 4 w1s sets OUT\n";
  CHECK(after(pair, "rename M.OUT X\nrename M.SET OUT") == "X at 0x0 rw; OUT at 0x4 sets X w1s; ");
  CHECK(after(pair, "delete M.OUT") == "SET at 0x4 w1s; ");
  const std::string halves = "  register OL at 0\n  register OH at 4\n"
                             "  register SL at 8 w1s sets OL\n  register SH at 12 w1s sets OH\n";
  const std::string served = "join M.OL OH into O\n", twin = "join M.SL SH into S\n";
  CHECK(after(halves, served + twin) == Contains("O at 0x0 rw; S at 0x8 sets O "));
  CHECK(after(halves, twin + served) == after(halves, served + twin));
  CHECK(after(halves, served) == Contains("SL at 0x8 w1s; SH at 0xC w1s; "));
  CHECK(after(halves, twin) != Contains("sets"));
}

TEST_CASE("a twin follows its register through every kind of fold, and into a family") {
  CHECK(after(two_ports, "fold M.*{0..1}\nrename M.OUT{} O{}") ==
        Contains("SET{0..1} at 0x4 stride 0x10 sets O{} "));
  // An array cannot serve loose registers, so its elements stay, and the array is derived.
  for (const char* rules : {"fold M.SET{0..1}\nset M.SET{} w1s", "fold M.OUT{0..1}"}) {
    const shared one{std::string{"module M at 0"} + two_ports, rules};
    CHECK(named(one.first_module(), "SET1").acts_on == "OUT1");
    CHECK(one.first_module().back().array.count == 2);
  }
  const auto served_by = [](const std::vector<member>& members, std::string_view name) {
    const member& twin = named(members, name);
    return twin.acts_as == alias_kind::set ? std::string{twin.acts_on} : "nothing";
  };
  const std::string source = std::string{"module M at 0"} + two_ports;
  CHECK(served_by(shared{source, "set M.OUT1 reset 1\nfold M.*{0..1}"}.first_module(), "SET%s") ==
        "OUT%s");
  for (const std::string arrays : {"", "fold M.*{0..1}\n"}) {
    const shared ports{source, arrays + "fold M.*{0..1} into P"};
    CHECK(served_by(ports.first_module().back().members, "SET") == "OUT");
  }
  const auto family = [&](const std::string& second) {
    return served_by(shared{"module A at 0\n  register A_OUT at 0\n"
                            "  register SET at 4 w1s sets A_OUT\nmodule B at 0x10\n" +
                                second,
                            "family F A|B"}
                         .family(),
                     "SET");
  };
  CHECK(family("  register B_OUT at 0\n  register SET at 4 w1s sets B_OUT\n") == "OUT");
  CHECK(family("  register B_OUT at 0\n  register SET at 4 w1s\n") == "nothing");
  CHECK(family("  register B_OUT at 8\n  register SET at 4 w1s sets B_OUT\n") == "nothing");
}

TEST_CASE("a rule that goes through a fold works within each element") {
  const auto through = [](const std::string& rule) {
    return after(two_channels, "fold M.CH{0..1}_* into CH\n" + rule);
  };
  CHECK(through("set M.CH{}.LEN at 0xC") == Contains("CH0_LEN at 0x1C "));
  CHECK(through("set M.CH{}.LEN at 0xC") == Contains("CH1_LEN at 0x2C "));
  CHECK(through("rename M.CH{}.L* SIZE_*") == Contains("CH0_SIZE_EN at 0x14 "));
  CHECK(through("rename M.CH{}.LEN SIZE") == Contains("CH1_SIZE at 0x24 "));
  CHECK(through("join M.CH{}.LEN TOP into WIDE") == Contains("CH1_WIDE at 0x24 width 64 "));
  CHECK(through("set M.CH{}.TOP w1s sets LEN") == Contains("CH1_TOP at 0x28 sets CH1_LEN "));
  CHECK(through("add M.CH{}.LEN N bits 31 as last") == Contains("31 N rw as last"));
}

TEST_CASE("'as' through a fold is left out with a warning, and the rest of its rule applies") {
  const std::string fold = "fold M.CH{0..1}_* into CH\n";
  for (const std::string rule : {"set M.CH{}.LEN ro", "join M.CH{}.LEN TOP into WIDE"}) {
    const std::string rules = fold + rule + " as size";
    CHECK(after(two_channels, rules) == after(two_channels, fold + rule));
    reading read = read_regs(std::string{"tilehal 1\nmodule M at 0\n"} + two_channels);
    codegen::apply_overlay(read.result, "tilehal overlay 1\n" + rules, "overlay", read.found);
    REQUIRE(read.found.size() == 1);
    CHECK(read.found[0].level == severity::warning);
    CHECK(read.found[0].message.view().starts_with("'as' is not applied"));
  }
}

TEST_CASE("ports fold into groups although some registers have an index of their own") {
  const std::string ports = "  register DIR{0..1} at 0 stride 0x80\n"
                            "  register OUT{0..1} at 4 stride 0x80\n"
                            "  register MUX0_{0..3} at 0x30 stride 1 width 8\n"
                            "  register MUX1_{0..3} at 0xB0 stride 1 width 8\n";
  const std::string rule = "fold M.*{0..1} into GROUP\n";
  const shared folded{"module M at 0\n" + ports, rule};
  CHECK(folded.messages() == "");
  CHECK(names_in(folded.first_module().back().members) == "dir out mux mux_0 mux_1 mux_2 mux_3 ");
  CHECK(named(folded.first_module().back().members, "MUX_%s").offset == 0x30);
  CHECK(after(ports, rule + "rename M.GROUP{}.MUX_{} SEL_{}\nset M.GROUP{}.OUT at 8") ==
        Contains("OUT{0..1} at 0x8 stride 0x80 rw; SEL0_{0..3} at 0x30 "));
}

TEST_CASE("a rule that takes away a name which an earlier fold needs is blamed for it") {
  const std::string unlike = "  register G at 0\n    0 G_P0\n      0 OFF\n    1 G_P1\n";
  const std::string rule = "fold M.G.G_P{0..1}\n";
  CHECK(after(unlike, rule + "shorten M") ==
        Contains("3 overlay-misfit: this 'shorten' takes away the name G_P0, which the fold at "
                 "overlay:2 needs"));
  CHECK(after(unlike, rule + "delete M.G.G_P1") == Contains("3 overlay-misfit: this 'delete'"));
  CHECK(after(unlike, rule + "rename M.G.G_P1 X\nrename M.G.X G_P1") == Contains("fold G_P{0..1}"));
  CHECK(after(two_channels, "fold M.CH0_LEN|CH0_TOP.* into R.F{0..1}\nrename M.CH0_TOP T") ==
        Contains("3 overlay-misfit: this 'rename'"));
}

TEST_CASE("a field that moves leaves its register's reset value as it is") {
  const std::string reg = "  register R at 0 reset 0x105\n    3:0 F\n    8 G\n";
  CHECK(after(reg, "set M.R.F bits 7:4") == Contains("R at 0x0 reset 0x105;"));
  CHECK(after(reg, "set M.R.F bits 7:4 reset 6") == Contains("R at 0x0 reset 0x165;"));
  CHECK(after(reg, "set M.R.F bits 7:4\nset M.R.F reset 6") == Contains("R at 0x0 reset 0x165;"));
  CHECK(after(reg, "set M.R reset 0x90\nset M.R.F bits 7:4") == Contains("R at 0x0 reset 0x90;"));
  CHECK(after(reg, "set M.R.F bits 11:8\nset M.R.G bits 0") == Contains("R at 0x0 reset 0x105;"));
}

TEST_CASE("** finds the names that earlier rules have given, and none that they have taken") {
  const std::string nested = "  cluster C at 0\n    register R at 0\n      0 R_F\n        0 V\n"
                             "  register D at 8\n  register D at 12\n";
  const auto later = [&](const std::string& rules) {
    return after(nested, "set **.R ro\n" + rules);
  };
  CHECK(later("rename M.C.R S\nset **.S rw") == Contains("S at 0x0"));
  CHECK(later("shorten M\nrename M.**.F G") == Contains("0 G ro"));
  CHECK(later("add M.C.R N bits 1\nrename **.N O\nrename **.V* W") == Contains("0 W; 1 O ro"));
  CHECK(later("set **.D_2 ro") == Contains("D at 0x8 rw; D at 0xC ro"));
  CHECK(later("delete M.C\nset **.R rw") == Contains("4 overlay-no-match"));
}

TEST_CASE("wildcards match whole names in any case, and brackets stand for themselves") {
  for (const char* pattern : {"*", "pin_cnf[3]", "P*_*[?]", "**]", "*N*N*", "PIN_CNF[3]*"})
    CHECK(codegen::matches_wildcard(pattern, "PIN_CNF[3]"));
  for (const char* pattern : {"", "PIN", "PIN_CNF3", "*N*N*N*", "PIN_CNF[3]?", "?PIN*"})
    CHECK_FALSE(codegen::matches_wildcard(pattern, "PIN_CNF[3]"));
}

TEST_CASE("advice that would give an error or a new warning is withdrawn, and the rest stays") {
  const reading read = read_regs(std::string{"tilehal 1\nmodule M at 0"} + two_channels +
                                 "  register CH at 0x40\n  register CH{5..6}_X at 0x50 stride 4\n");
  const codegen::overlay_trial trial{read.result, {}};
  const std::string start = "# Advice\ntilehal overlay 1\n", sound = "fold M.CH{0..1}_LEN\n";
  CHECK(trial.without_failing_rules(start + "fold M.CH{0..1}_* into CH\n" + sound +
                                    "set M.GONE ro\nrename M.CH0_TOP CH1_TOP\n") ==
        start + sound + "# set M.GONE ro\n");
}

TEST_CASE("all that check prints is an overlay, even if it has no advice") {
  reading read = read_regs("tilehal 1\nmodule M at 0\n  register R at 0\n");
  for (const char* printed : {"ok: 1 module\n", "ok: 1 module\n\ntilehal overlay 1\nset M.R ro\n"})
    codegen::apply_overlay(read.result, printed, "overlay", read.found);
  CHECK(read.found.empty());
  CHECK_FALSE(read.result.modules[0].members[0].access.writable);
}
