#include <support/files.hpp>

#include <doctest/doctest.h>

namespace {

support::outcome diff(const std::string& before, const std::string& after,
                      std::vector<std::string> words = {}) {
  const support::scratch_folder folder;
  words.insert(words.begin(),
               {TILEHAL_CLI, "diff", folder.write("old.regs", "tilehal 1\n" + before),
                folder.write("new.regs", "tilehal 1\n" + after)});
  return support::run(words);
}

}

TEST_CASE("each kind of change is named, with what breaks a driver first") {
  const support::outcome run = diff(R"(module UART at 0x1000
  interrupt RX 5
  register CTRL at 0 reset 0x10
    0 EN
    2:1 MODE
      0 OFF
      1 SLOW
      2 FAST
    7:4 DIV
    8 FLAG
    9 LATER ro
    10 GONE
  register DATA at 4 width 16
  register OLDNAME at 8
  register Baud at 0x10
  register MOVES at 0x14
module TIMER at 0x2000
  register CNT at 0
)",
                                    R"(module UART at 0x1000
  interrupt RX 6
  register CTRL at 0 reset 0x20
    3 EN
    2:1 MODE
      0 OFF
      3 FAST
    7:4 DIV minus-one
    8 FLAG w1c
    9 LATER
    12 NEW
  register DATA at 4
  register NEWNAME at 8
  register BAUD at 0x10
  register MOVES at 0x18
module ADC at 0x3000
  register CNT at 0
)");
  CHECK(run.status == 0);
  CHECK(run.output == R"(Changes that break a driver (12):
  removed   enumerator  UART.CTRL.MODE.SLOW  1
  removed   field       UART.CTRL.GONE  bit 10
  removed   module      TIMER  0x2000
  renamed   register    UART.NEWNAME  OLDNAME -> NEWNAME
  moved     field       UART.CTRL.EN  bit 0 -> bit 3
  moved     register    UART.MOVES  offset 0x14 -> offset 0x18
  moved     interrupt   RX  5 -> 6
  resized   register    UART.DATA  16 bits -> 32 bits
  access    field       UART.CTRL.FLAG  rw -> w1c
  encoding  enumerator  UART.CTRL.MODE.FAST  2 -> 3
  encoding  field       UART.CTRL.DIV  plain -> minus-one
  reset     field       UART.CTRL.DIV  0x1 -> 0x2
Other changes (4):
  renamed   register    UART.BAUD  Baud -> BAUD
  access    field       UART.CTRL.LATER  ro -> rw
  added     field       UART.CTRL.NEW  bit 12
  added     module      ADC  0x3000
)");
}

TEST_CASE("what happens to a whole array is one change, however the files spell it") {
  const std::string flat = "module M at 0\n register R0 at 0\n  0 A\n register R1 at 4\n  0 A\n";
  const std::string array = "module M at 0\n register R{0..1} at 0 stride 4\n  0 A\n";
  CHECK(diff(flat, array).output == "No changes.\n");
  CHECK(diff(array, flat).output.find("M.R0  in the array R{0..1} -> in no array") !=
        std::string::npos);
  CHECK(diff(array, "module M at 0\n register R{0..1} at 8 stride 4\n  1:0 A\n").output ==
        "Changes that break a driver (2):\n"
        "  moved     register    M.R{0..1}  offset 0x0 -> offset 0x8\n"
        "  resized   field       M.R{0..1}.A  bit 0 -> bits 1:0\n");
  CHECK(diff(array, "module M at 0\n register R{0..2} at 0 stride 8\n  0 A\n").output ==
        "Changes that break a driver (1):\n  moved     register    M.R1  offset 0x4 -> offset 0x8\n"
        "Other changes (1):\n  added     register    M.R2  offset 0x10\n");
}

TEST_CASE("a module's move, its grid and its shared layout are each compared") {
  const auto grid = [](const std::string& columns) {
    return "module G at 0\n columns " + columns +
           " stride 0x100\n rows 0 stride 0x10\n register R at 0\n";
  };
  CHECK(diff(grid("0..1"), grid("0..3"))
            .output.starts_with("Other changes (1):\n  resized   module"));
  CHECK(
      diff(grid("0..3"), grid("0..1,3")).output.starts_with("Changes that break a driver (1):\n"));
  CHECK(diff("module A at 0x100\n register R at 0\n", "module A at 0x200\n register R at 0\n")
            .output ==
        "Changes that break a driver (1):\n  moved     module      A  0x100 -> 0x200\n");
  CHECK(diff("module A at 0\n register R at 0\nmodule B at 8 like A\n",
             "module A at 0\n register R at 0\nmodule B at 8\n register R at 0 ro\n")
            .output == "Changes that break a driver (1):\n  access    register    B.R  rw -> ro\n");
}

TEST_CASE("diff prints JSON, and fails on a breaking change only if asked to") {
  const std::string one = "module M at 0\n register A at 0\n", two = one + " register B at 4\n";
  CHECK(diff(one, one, {"--json"}).output == "[]\n");
  CHECK(diff(two, one, {"--json"}).output ==
        "[\n"
        R"({"change":"removed","part":"register","name":"M.B","breaking":true,"old":"offset 0x4"})"
        "\n]\n");
  CHECK(diff(two, one, {"--fail-on-breaking"}).status == 1);
  CHECK(diff(one, two, {"--fail-on-breaking"}).status == 0);
  CHECK(diff(one, two, {"aie1"}).status == 2);

  const support::scratch_folder folder;
  const std::string overlay = folder.write("flag.overlay", "tilehal overlay 1\nset M.A w1c\n");
  CHECK(diff(one, one, {"--overlay", overlay}).output == "No changes.\n");
}

TEST_CASE("diff says when both sides include one file, which hides a change") {
  const support::scratch_folder folder;
  const std::string top = "`include \"word.rdl\"\naddrmap top { word x; };";
  const std::string before = folder.write("old/top.rdl", top),
                    after = folder.write("new/top.rdl", top);
  const std::string shared = folder.write("types/word.rdl", "reg word { field {} f[7:0]; };");
  const std::string overlay = folder.write("flag.overlay", "tilehal overlay 1\nset top.x.f w1c\n");
  const auto run = [&] {
    return support::run(
        {TILEHAL_CLI, "diff", before, after, "-I", folder.path("types"), "--overlay", overlay});
  };
  CHECK(run().errors.starts_with("tilehal: note: both sides read " + shared));

  static_cast<void>(folder.write("new/word.rdl", "reg word { field {} f[15:8]; };"));
  CHECK(run().errors.empty());
  CHECK(run().output.starts_with("Changes that break a driver (1):"));
}

TEST_CASE("an interrupt that gets another name in C++ breaks a driver") {
  const std::string module = "module M at 0\n register A at 0\n interrupt RX 3";
  CHECK(diff(module + "\n", module + " as receive\n").output ==
        "Changes that break a driver (1):\n  renamed   interrupt   RX  rx -> receive\n");
}

TEST_CASE("a change that only the header's names, or a call's stores, would show breaks a driver") {
  const auto first_break = [](const std::string& before, const std::string& after) {
    const support::outcome run = diff("module M at 0\n" + before + '\n',
                                      "module M at 0\n" + after + '\n', {"--fail-on-breaking"});
    const std::size_t start = run.output.find('\n') + 3;
    return run.status == 0 ? "" : run.output.substr(start, run.output.find('\n', start) - start);
  };
  const std::string one = " register R at 0\n  0 EN",
                    pair = " register OUT at 0\n register S at 4 w1s";
  const std::string four = " register R{0..3} at 0 stride 4", value = " register R at 0\n  1:0 F";
  const std::string cases[][3] = {
      {one, one + "\n  31:16 KEY always 0x5FA",
       "stores    register    M.R  modify(EN) keeps 0xfffffffe and sets 0x0 -> keeps 0xfffe and "
       "sets "
       "0x5fa0000"},
      {one, one + "\n  1 GO wo",
       "stores    register    M.R  modify(EN) keeps 0xfffffffe and sets 0x0 -> does not compile"},
      {one + "\n  1 B ro", one + "\n  1 B ro reset 1",
       "stores    register    M.R  write(EN) sets 0x0 -> sets 0x2"},
      {one, " register R at 0 locked\n  0 EN", "access    register    M.R  not locked -> locked"},
      {four, four + " as j",
       "encoding  register    M.R0  in the array R{0..3} -> in one of another C++ name"},
      {four, " register R{0..1} at 0 stride 4\n register R{2..3} at 8 stride 4",
       "moved     register    M.R{0..3}  index 2 is R2 -> nothing"},
      {" register P{B,C} at 4 stride 4", " register P{A,B,C} at 0 stride 4",
       "moved     register    M.P{B..C}  index 0 is PB -> PA"},
      {" register R at 0\n  0 P{0..1} stride 1", " register R at 0\n  0 P0\n  1 P1",
       "encoding  field       M.R.P0  in the array P{0..1} -> in no array"},
      {value, value + "\n   0 A", "encoding  field       M.R.F  a number -> an enum"},
      {value + "\n   1 B default", value + "\n   2 B default",
       "encoding  enumerator  M.R.F.B  1 or any other -> 2 or any other"},
      {value, value + " msb0", "encoding  field       M.R.F  plain -> msb0"},
      {one, one + " suspect", "access    field       M.R.EN  rw -> suspect"},
      {pair, pair + " sets OUT", "access    register    M.S  plain -> sets OUT"},
      {one + "\nmodule N at 8 like M", one + "\nmodule N at 8\n" + one,
       "encoding  module      N  the same type as M -> another type"},
      {one + " w1c", one + " w1c\n  1 MODE",
       "stores    register    M.R  acknowledge(EN) sets 0x0 -> keeps 0xfffffffe and sets 0x0"},
      {one + " suspect", one + " w1c", ""},
      {one, one + "\n  1 NEW", ""},
  };
  for (const auto& [before, after, line] : cases)
    CHECK(first_break(before, after) == line);
}

TEST_CASE("an addition breaks a driver if an alias then lies on a register") {
  const auto with = [](const std::string& added) {
    const std::string chip = "module IO at 0x400 aliases clear 0x40\n register OUT0 at 0x44\n"
                             " register OUT1 at 0x48\n fold OUT{0..1}\n";
    return diff(chip, chip + added, {"--fail-on-breaking"});
  };
  for (const char* added : {" register NEW at 0x88", "module NEW at 0x488\n register R at 0"}) {
    CHECK(with(added).status == 1);
    CHECK(with(added).output.find("IO.OUT1  clear_bits stores to an alias -> does not compile") !=
          std::string::npos);
  }
  // No call through a fold compiles once any alias of its module lies on a register.
  CHECK(with(" register NEW at 4").output.find("IO.OUT{}  clear_bits") != std::string::npos);
  CHECK(with(" register NEW at 0x4C").status == 0);
}

TEST_CASE("an array may grow at its end, since each old index leads where it did") {
  CHECK(diff("module M at 0\n register R{0..1} at 0 stride 4\n  0 F{0..1} stride 1",
             "module M at 0\n register R{0..2} at 0 stride 4\n  0 F{0..2} stride 1",
             {"--fail-on-breaking"})
            .status == 0);
}
