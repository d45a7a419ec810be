#include "command.hpp"
#include "support/skip.hpp"

#include <doctest/doctest.h>

using doctest::Contains;

TEST_CASE("show draws a register and lists its fields") {
  CHECK(on_chip("show", {"uart0.ctrl"}).output == R"(uart0.CTRL  Line control
  address  0x1000
  offset   0x0
  width    32
  reset    0x80000100

    31 28   27 24   23 20   19 16   15 12   11 8   7 6   5    4   3 1     0
  +-------+-------+-------+-------+-------+------+-----+--------+-----+--------+
  |   -   | Level |   -   | Trim  |   -   | Stop |  -  | Parity |  -  | Enable |
  +-------+-------+-------+-------+-------+------+-----+--------+-----+--------+

    27:24  Level   rw range 1..9  reset 0
    19:16  Trim    rw signed      reset 0
     11:8  Stop    rw minus-one   reset 1
      5:4  Parity  rw             reset 0
             0 NONE
             1 EVEN
             2 ODD
        0  Enable  rw             reset 0  Turns the line on
)");
}

TEST_CASE("show finds by address, pattern and field, and suggests the nearest name") {
  CHECK(on_chip("show", {"0x2e82"})
            .output.starts_with("node[3,2].STATE+0x2\n  address  0x2e80 on "
                                "tile 3,2\n  grid     columns 0..1,3, rows 1..2"));
  CHECK(out(on_chip("show", {"0x1108"})) == Contains("uart1.RX"));
  CHECK(out(on_chip("show", {"0x1108"})) == Contains("uart1.TX"));
  CHECK(out(on_chip("show", {"uart?.PIN[1]"})) == Contains("0x1122"));
  CHECK(out(on_chip("show", {"Count", "--json"})) ==
        Contains(R"("fields":[{"name":"Count","lsb":8,"bits":8,"access":"rw")"));
  CHECK(failed_with(on_chip("show", {"uart0.STAUTS"}), 1, "did you mean uart0.STATUS?"));
  CHECK(failed_with(on_chip("show", {"CTRL.Parrity"}), 1, "did you mean CTRL.Parity?"));
  CHECK(failed_with(on_chip("show", {"0x2880"}), 1, "no register is at 0x2880"));
  CHECK(failed_with(on_chip("show", {}), 2, "NAME is required"));
}

TEST_CASE("decode splits a value by name or by address") {
  const std::string fields = "        0  Enable = 1\n"
                             "      5:4  Parity = 2 (ODD)\n"
                             "     11:8  Stop   = 3 (actual 4)\n"
                             "    19:16  Trim   = -1\n"
                             "    27:24  Level  = 0\n";
  CHECK(on_chip("decode", {"uart1.CTRL", "0xF0321"}).output ==
        "0x1100  uart1.CTRL = 0x000f0321\n" + fields);
  CHECK(on_chip("decode", {"0x1100=0xF0321"}).output.ends_with(fields));
  CHECK(on_chip("decode", {"CTRL", "0xF0321"}).output == "CTRL = 0x000f0321\n" + fields);
  CHECK(on_chip("decode", {"0x2580", "1", "--json"}).output ==
        "[\n"
        R"({"address":"0x2580","name":"node[1,1].STATE","module":"node","column":1,"row":1,)"
        R"("register":"STATE","value":"0x00000001","fields":[{"name":"Mode","lsb":0,"bits":2,)"
        R"("hex":"0x1","value":1,"enum":"RUN"},{"name":"Count","lsb":8,"bits":8,"hex":"0x0",)"
        R"("value":0}]})"
        "\n]\n");
  CHECK(failed_with(on_chip("decode", {"uart0.PIN[0]", "0x10000"}), 1, "does not fit the 16 bits"));
  CHECK(failed_with(on_chip("decode", {"uart0.CTRL", "ff"}), 2, "'ff' is no"));
  CHECK(failed_with(on_chip("decode", {"uart0.CTRL"}), 1, "give its value after it"));
}

TEST_CASE("an offset past a register does not reach its neighbour") {
  CHECK(failed_with(on_chip("decode", {"uart0.CTRL+4", "5"}), 1, "no word at offset 0x4"));
  CHECK(failed_with(on_chip("show", {"uart0.CTRL+4"}), 1, "no word at offset 0x4"));
}

TEST_CASE("show gives no reset value where none is defined") {
  const support::scratch_folder folder;
  const std::string chip = folder.write("chip.regs", R"(tilehal 1
module m at 0
  register R at 0 reset 0x10 reset-unknown 0xF
    3:0 PINS
    7:4 MODE
)");
  const doctest::String shown = out(support::run({TILEHAL_CLI, "show", chip, "R"}));
  CHECK(shown == Contains("reset    0x00000010, unknown in 0x0000000f\n"));
  CHECK(shown == Contains("MODE  rw  reset 1\n"));
  CHECK(shown == Contains("PINS  rw  reset ?\n"));
  CHECK(out(support::run({TILEHAL_CLI, "show", chip, "R", "--json"})) ==
        Contains(R"("reset_unknown":"0x0000000f")"));
}

TEST_CASE("read gives registers, fields, wide values and words of a window") {
  const memory_file memory;
  memory.set(0x2E80, 0x0701);
  memory.set(0x2E10, 0xABC);
  memory.set(0x101C, 2);
  CHECK(memory.run("read", {"STATE.Count", "--tile", "3,2"}).output ==
        "0x2e80  node[3,2].STATE = 0x00000701\n     15:8  Count = 7\n");
  CHECK(memory.run("read", {"node[3,2].RAM+0x10", "uart0.KEY"}).output ==
        "0x2e10  node[3,2].RAM+0x10 = 0x00000abc\n0x1018  uart0.KEY = 0x0000000200000000\n");
  CHECK(out(on_chip("read", {"uart0.CTRL", "--mock"})) == Contains("= 0x80000100"));
  CHECK(failed_with(memory.run("read", {"STATE"}), 2, "choose with --tile"));
  CHECK(failed_with(memory.run("read", {"STATE", "--tile", "2,1"}), 1,
                    "node has no tile 2,1: it has columns 0..1,3, rows 1..2"));
  CHECK(failed_with(memory.run("read", {"node[0,1].RAM+0x40"}), 1, "no word at offset 0x40"));
  CHECK(failed_with(memory.run("read", {"0x1002"}), 1, "2 bytes into uart0.CTRL"));
  CHECK(failed_with(memory.run("read", {"uart0.GO"}), 1, "uart0.GO is write-only"));
  CHECK(failed_with(memory.run("read", {"CTRL"}), 1, "such as uart0.CTRL or uart1.CTRL"));
  CHECK(
      failed_with(memory.run("read", {"uart0.CTRL", "--origin", "0x2000"}), 1, "before the file"));
}

TEST_CASE("no command opens a backend unless exactly one is named") {
  for (const char* subcommand : {"read", "dump", "write"})
    CHECK(failed_with(on_chip(subcommand, {"uart0.GO=1"}), 2, "--dev-mem"));
  CHECK(failed_with(memory_file{}.run("dump", {"--mock"}), 2, "Exactly 1 option"));
  CHECK(failed_with(on_chip("dump", {"--mock", "--bar", "1"}), 2, "--bar requires --pci"));
  CHECK(failed_with(on_chip("dump", {"--mock", "--origin", "1"}), 2, "excludes"));
  CHECK(failed_with(on_chip("dump", {"--mock", "--base", "x"}), 2, "--base"));
}

TEST_CASE("a viewer does not drain a FIFO, unless told to by name") {
  for (const auto& run : {on_chip("dump", {"--mock"}), on_chip("read", {"uart0", "--mock"}),
                          on_chip("dump", {"uart0.RX", "uart0.EVENTS", "--mock"}),
                          on_chip("read", {"uart0.R*", "uart0.EV*", "--mock"})}) {
    CHECK(out(run) == Contains("uart0.RX skipped: reading it has a side effect"));
    CHECK(out(run) == Contains("uart0.EVENTS skipped: reading it has a side effect"));
  }
  CHECK(on_chip("read", {"uart0.RX.Data", "--mock"}).output.ends_with("Valid = 0\n"));
}

TEST_CASE("dump shows what differs from reset, and lays a field across the grid") {
  const memory_file memory;
  memory.set(0x1000, 0x8000'0120);
  memory.set(0x2580, 1);
  CHECK(memory.run("dump", {"uart0.CTRL", "uart0.STATUS", "STATE", "--changed"}).output ==
        "0x1000  uart0.CTRL = 0x80000120, reset 0x80000100\n      5:4  Parity = 2 (ODD)\n"
        "0x2580  node[1,1].STATE = 0x00000001, reset 0x00000000\n      1:0  Mode = 1 (RUN)\n");
  CHECK(memory.run("dump", {"Mode", "--grid"}).output == "node.STATE.Mode\n"
                                                         "row\\column   0   1   3\n"
                                                         "         2 OFF OFF OFF\n"
                                                         "         1 OFF RUN OFF\n");
  CHECK(memory.run("dump", {"Mode", "--grid", "--changed", "--tile", "0..1,*"})
            .output.ends_with("2   .   .\n         1   . RUN\n"));
  CHECK(on_chip("dump", {"STATE", "--changed", "--mock", "--json"}).output == "[]\n");
  CHECK(failed_with(memory.run("dump", {"uart0.CTRL", "--grid"}), 2, "on a grid"));
}

#ifndef _WIN32 // script(1) makes the terminal
TEST_CASE("colour appears on a terminal alone") {
  if (support::run({"script", "-qc", "true", "/dev/null"}).status != 0)
    return support::skip("script cannot make a terminal here");
  const std::string call = "'" TILEHAL_CLI "' show aie1 DMA_BD0_2D_Y";
  const auto on_terminal = [&](const char* setting) {
    return support::run(
               {"env", "-u", "NO_COLOR", "TERM=xterm", setting, "script", "-qc", call, "/dev/null"})
        .output;
  };
  CHECK(on_terminal("A=1").find('\033') != std::string::npos);
  CHECK(on_terminal("NO_COLOR=1").find('\033') == std::string::npos);
  CHECK(on_chip("dump", {"--mock"}).output.find('\033') == std::string::npos);
}
#endif

TEST_CASE("many names find the same registers as one at a time") {
  std::vector<std::string> names;
  std::string expected;
  for (const char* name :
       {"uart0.CTRL", "ctrl", "Parity", "uart1", "STATE.mode", "uart0.PIN[1]", "G*"}) {
    names.emplace_back(name);
    expected += '\n' + on_chip("show", {name}).output;
  }
  names.insert(names.begin(), 8, "uart0.GO");
  CHECK(on_chip("show", names).output.ends_with(expected));
  names.emplace_back("uart0.STAUTS");
  CHECK(failed_with(on_chip("show", names), 1, "did you mean uart0.STATUS?"));
}

TEST_CASE("the largest grid is shown and dumped as it goes") {
  const support::scratch_folder folder;
  const std::string chip = folder.write("grid.regs", R"(tilehal 1
module m at 0
  columns 0..1023 stride 0x800000
  rows 0..1023 stride 0x2000
  register R{0..1099} at 0 stride 4 reset 7
)");
  CHECK(out(support::run({TILEHAL_CLI, "show", chip, "m"})) == Contains("m.R1099\n"));
#ifndef _WIN32
  // Past this line, the mock has been renewed.
  CHECK(support::run(
            {"sh", "-c", R"("$0" dump "$1" --mock | sed -n '20481{p;q}')", TILEHAL_CLI, chip})
            .output == "0xa000000  m[20,0].R0 = 0x00000007\n");
#endif
}

TEST_CASE("no output lets a name or a file's name steer the terminal") {
  const support::scratch_folder folder;
  const std::string evil = "\xE2\x80\xAE\xC2\x9B"; // NOLINT(misc-misleading-bidirectional)
  const std::string chip = folder.write(
      evil + ".regs", "tilehal 1\nmodule m at 0\n register \"A" + evil + "\" at 0 \"x" + evil +
                          "\"\n  0 \"F" + evil + "\"\n   0 \"E" + evil + "\"\n");
  const std::string log = folder.write(evil + ".log", "0x0 0x0\n0x0 " + evil + "\n");
  for (std::vector<std::string> words :
       std::vector<std::vector<std::string>>{{"list"},
                                             {"list", "--tsv"},
                                             {"show", "m"},
                                             {"show", "m", "--json"},
                                             {"dump", "--mock"},
                                             {"dump", "--mock", "--json"},
                                             {"decode", log},
                                             {"write", "0=0", "--mock"},
                                             {"show", "B" + evil},
                                             {"check", folder.path("no" + evil + ".svd")},
                                             {"read", "m", "--file", log + "x"},
                                             {"check", "--" + evil}}) {
    words.insert(words.begin() + 1, chip);
    words.insert(words.begin(), TILEHAL_CLI);
    const support::outcome run = support::run(words);
    const std::string all = run.output + run.errors;
    INFO(words[1], ' ', words.back());
    CHECK(all.find_first_of("\x9B\xAE") == all.npos);
    CHECK((all.find("\\xe2\\x80\\xae\\xc2\\x9b") != all.npos ||
           all.find("\\u202e\\u009b") != all.npos));
  }
}
