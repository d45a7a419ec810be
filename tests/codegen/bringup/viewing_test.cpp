#include "command.hpp"

#include <doctest/doctest.h>

namespace {

using doctest::Contains;

doctest::String out(const support::outcome& run) { return (run.output + run.errors).c_str(); }

support::outcome decode_log(const std::string& text, std::vector<std::string> options = {}) {
  const support::scratch_folder folder;
  options.push_back(folder.write("bus.log", text));
  return on_chip("decode", options);
}

}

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

TEST_CASE("a log reads the same however it was saved") {
  const std::string expected = "write 0x2580 0x00001201  node[1,1].STATE Mode=1 (RUN) Count=18\n"
                               "read  0x1008 0x00000141  uart0.RX Data=65 Valid=1\n";
  for (const std::string& log : {
           expected,
           std::string{"W 0x2580 0x1201\nR 0x1008 0x141"},
           std::string{"0x2580,0x1201,W\n0x1008,R,0x141\n"},
           std::string{
               "\xEF\xBB\xBFw 0X2580: 0X1201\r\n\r\n# a note\r\nr\t0x1008\xC2\xA0= 0x141\r\n"},
           std::string{"op;value;address\n\"write\";0x1201;0x2580\nread;0x141;0x1008\n"},
           std::string{
               "Capture of 2024-01-02\n[ 1.25] WR 0x2580 -> 0x1201\n17 RD 0x1008 <- 0x141\n"},
           std::string{"memory_region_ops_write cpu 0 mr 0x55d0 addr 0x2580 value 0x1201 size 4\n"
                       "memory_region_ops_read cpu 0 mr 0x55d0 addr 0x1008 value 0x141 size 4\n"},
       })
    CHECK(decode_log(log).output == expected);
  CHECK(decode_log("W 00002580 00001201\nR 00001008 00000141\n", {"--radix", "16"}).output ==
        expected);
  CHECK(decode_log("W 9600 4609\nR 0x1008 321\n", {"--radix", "10"}).output == expected);
  CHECK(decode_log("0x4 0x1\nW 0x1008 7\n").output ==
        "0x4 0x1  (no register)\nwrite 0x1008 0x00000007  uart0.TX\n");
}

TEST_CASE("fields called ADDR and DATA in a trace are not taken for labels") {
  for (const char* line : {"write 0x2580 0x00001201  node[1,1].STATE DATA=3 ADDR=5\n",
                           "[ 1.25] write 0x2580 0x1201  i2c.CMD Address=85 Value=3\n",
                           "0x8000 0x8004 1.25 write addr 0x2580 value 0x1201\n"})
    CHECK(decode_log(line).output ==
          "write 0x2580 0x00001201  node[1,1].STATE Mode=1 (RUN) Count=18\n");
}

TEST_CASE("an offset past a register does not reach its neighbour") {
  CHECK(failed_with(on_chip("decode", {"uart0.CTRL+4", "5"}), 1, "no word at offset 0x4"));
  CHECK(failed_with(on_chip("show", {"uart0.CTRL+4"}), 1, "no word at offset 0x4"));
}

TEST_CASE("a log that could be read two ways is refused at its line") {
  CHECK(failed_with(decode_log("0x1000 0x1\n0x1000 10\n"), 1, "bus.log:2: '10' could be decimal"));
  CHECK(failed_with(decode_log("0x1000 0x1 0x2\n"), 1, "bus.log:1: it has more than two numbers"));
  CHECK(failed_with(decode_log("0x1000 0x1\n0x1000\n"), 1, "bus.log:2:"));
  CHECK(failed_with(decode_log("0x1000 -1\n"), 1, "'-1' is no unsigned number"));
  CHECK(failed_with(decode_log("0x1020 0x10000\n"), 1, "bus.log:1: 0x10000 does not fit"));
  CHECK(failed_with(decode_log(std::string{"0\0x\0", 4}), 1, "UTF-16"));
  CHECK(failed_with(decode_log(""), 1, "no line with an address and a value"));
  CHECK(failed_with(decode_log("booting\n0x1000 0x1\n"), 0, "bus.log:1: warning"));
}

TEST_CASE("a log's direction is found after its numbers, and among colour codes") {
  for (const char* log : {"1.25,0x1008,0x7,W\n", "cpu0 0x1008 W 0x7\n", "addr 0x1008 val 0x7 W\n",
                          "\x1b[1mW\x1b[0m \x1b[1;32m0x1008\x1b[0m 0x7\x1b[K\n"})
    CHECK(out(decode_log(log)) == "write 0x1008 0x00000007  uart0.TX\n");
  for (const char* log : {"0x1008 0x7 uart0.RX Op=1 (WRITE)\n", "0x1008 0x7 RX Op=0 W=1\n"})
    CHECK(decode_log(log).output.starts_with("0x1008"));
}

TEST_CASE("a table's headings place its columns, however many there are") {
  for (const char* log : {"time,cpu,op,size,value,address\n1.5,0,W,4,0x1201,0x2580\n",
                          "Time [s];Bus address;Size;Data;Access type\n1,5;0x2580;4;0x1201;W\n",
                          "#,op,value,address\n1,W,0x1201,0x2580\n",
                          "| pc | address | value | op |\n| 0x8000 | 0x2580 | 0x1201 | W |\n"})
    CHECK(out(decode_log(log)) ==
          "write 0x2580 0x00001201  node[1,1].STATE Mode=1 (RUN) Count=18\n");
  for (const char* log :
       {"address,size,value\n0x2580,4,\n", "address,old value,new value\n0x2580,0x1,0x2\n"})
    CHECK(failed_with(decode_log(log), 1, "bus.log:2:"));
}

TEST_CASE("a narrow access tells nothing of the fields above it") {
  for (const char* log : {"memory_region_ops_write cpu 0 addr 0x2580 value 0x1 size 1 name 'x'\n",
                          "op,size,addr,value\nW,1,0x2580,0x1\n"})
    CHECK(out(decode_log(log)) == "write 0x2580 0x00000001  node[1,1].STATE Mode=1 (RUN)\n");
}

TEST_CASE("no part of a logged number, and no word, is taken for a value") {
  CHECK(out(decode_log("0x2580 0x0000'1201\n")) == Contains("Count=18"));
  CHECK(out(decode_log("('0x2580', '0x1201')\n")) == Contains("Count=18"));
  for (const char* log : {"0x2580 4 17\n", "0x2580 0x0000 1201\n"})
    CHECK(failed_with(decode_log(log), 1, "bus.log:1: it has more than two numbers"));
  for (const char* log : {"0x1000 a fault\n", "0x1000 <b>0x3</b>\n"})
    CHECK(failed_with(decode_log(log), 1, "bus.log:1:"));
}

TEST_CASE("decode ignores neither --radix nor --written") {
  CHECK(failed_with(on_chip("decode", {"uart0.CTRL", "10", "--radix", "16"}), 2, "--radix"));
  CHECK(out(decode_log("0x1008 0x7\nR 0x1008 0x7\n", {"--written"})) ==
        "write 0x1008 0x00000007  uart0.TX\nread  0x1008 0x00000007  uart0.RX Data=7 Valid=0\n");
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
    CHECK(failed_with(on_chip(subcommand, {"uart0.GO=1"}), 2, "name one backend"));
  CHECK(failed_with(memory_file{}.run("dump", {"--mock"}), 2, "name one backend"));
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

TEST_CASE("colour appears on a terminal alone") {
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
