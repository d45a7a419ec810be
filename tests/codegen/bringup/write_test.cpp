#include "command.hpp"

#include <doctest/doctest.h>

TEST_CASE("write keeps the other fields, and takes enumerators, signs and actual values") {
  const memory_file memory;
  memory.set(0x1100, 0x4300'0001);
  const auto run = memory.run("write", {"uart1.CTRL", "parity=odd", "Stop=actual(16)", "Trim=-8"});
  CHECK(memory.get(0x1100) == 0x4308'0F21);
  CHECK(run.output.starts_with("read  0x1100 0x43000001  uart1.CTRL Enable=1 Parity=0 (NONE)"));
  CHECK(run.output.ends_with("\nwrite 0x1100 0x43080f21  uart1.CTRL Enable=1 Parity=2 (ODD) "
                             "Stop=15 (actual 16) Trim=-8 Level=3\n"));
}

TEST_CASE("a number that is also the name of another value is refused") {
  const support::scratch_folder folder;
  const std::string chip = folder.write("chip.regs", R"(tilehal 1
module clock at 0
  register CFG at 0
    3:0 DIV
      1 "0001"
      2 "0010"
)");
  const auto write = [&](const char* assignment) {
    return support::run({TILEHAL_CLI, "write", chip, assignment, "--mock"});
  };
  CHECK(failed_with(write("DIV=0010"), 1, "also the name of the value 0x2"));
  CHECK(write("DIV=0b0010").output.ends_with("DIV=2 (0010)\n"));
  CHECK(write("DIV=0001").output.ends_with("DIV=1 (0001)\n"));
}

TEST_CASE("write spares flags of both kinds") {
  const memory_file memory;
  memory.set(0x1004, 0b0010);
  memory.run("write", {"uart0.STATUS.Mask=1"});
  CHECK(memory.get(0x1004) == 0x104);
}

TEST_CASE("--no-read and a whole value store without reading") {
  const memory_file memory;
  memory.set(0x1000, 0x30);
  CHECK(memory.run("write", {"uart0.CTRL.Enable=1", "--no-read"}).output.starts_with("write"));
  CHECK(memory.get(0x1000) == 0x8000'0101);
  CHECK(memory.run("write", {"0x1000", "0x21"}).output.starts_with("write"));
  CHECK(memory.get(0x1000) == 0x21);
}

TEST_CASE("write reaches narrow and wide registers, views, windows and rectangles of tiles") {
  const memory_file memory;
  memory.set(0x1020, 0xFFFF'FFFF);
  REQUIRE(memory
              .run("write", {"uart0.PIN[1]=5", "uart0.KEY=0x200000001", "0x1008=9",
                             "node[3,2].RAM+0x3c=7", "node[0..1,2].STATE.Mode=RUN"})
              .status == 0);
  CHECK(memory.get(0x1020) == 0x0005'FFFF);
  CHECK(memory.get(0x1018) == 1);
  CHECK(memory.get(0x101C) == 2);
  CHECK(memory.get(0x1008) == 9);
  CHECK(memory.get(0x2E3C) == 7);
  CHECK(memory.get(0x2280) == 1);
  CHECK(memory.get(0x2680) == 1);
  CHECK(memory.get(0x2180) == 0);
}

TEST_CASE("a dry run needs no backend, and touches none") {
  const memory_file memory;
  const std::string plan =
      "write 0x1000 0x00000010 | (read & 0xffffffcf)  uart0.CTRL Parity=1 (EVEN)\n";
  CHECK(on_chip("write", {"uart0.CTRL.Parity=EVEN", "--dry-run"}).output == plan);
  CHECK(memory.run("write", {"uart0.CTRL.Parity=EVEN", "--dry-run"}).output == plan);
  CHECK(memory.get(0x1000) == 0);
}

TEST_CASE("what the library would refuse is refused before the first store") {
  const memory_file memory;
  const std::pair<const char*, const char*> mistakes[] = {
      {"uart0.CTRL.Stop=16", "uart0.CTRL.Stop: 16 is outside 0..15"},
      {"uart0.CTRL.Stop=actual(0)", "0 is outside 1..16"},
      {"uart0.CTRL.Enable=-1", "-1 is outside 0..1"},
      {"uart0.CTRL.Enable=0x10000000000000001", "is outside 0..1"},
      {"uart0.CTRL.Trim=8", "8 is outside -8..7"},
      {"uart0.CTRL.Trim=-9", "-9 is outside -8..7"},
      {"uart0.CTRL.Level=0", "0 is outside 1..9"},
      {"uart0.CTRL.Parity=EVN", "did you mean EVEN?"},
      {"uart0.CTRL.Parity=", "neither a number nor"},
      {"uart0.CTRL=0x100000000", "no number of at most 32 bits"},
      {"uart0.STATUS.Ready=1", "it is read-only"},
      {"uart0.RX=1", "it is read-only"},
      {"uart0.EVENTS.Armed=1", "EVENTS.Seen: a read has a side effect"},
      {"uart1.GO=1", "given twice"},
      {"uart0.G*=1", "not a pattern"},
      {"node[0,1].RAM=1", "name a word of it"},
      {"node[0,1].RAM+2=1", "no word at offset 0x2"},
  };
  for (const auto& each : mistakes) {
    const auto run = memory.run("write", {"uart1.GO=1", each.first});
    INFO(run.errors);
    CHECK(failed_with(run, 1, each.second));
  }
  CHECK(failed_with(memory.run("write", {"uart1.GO=1", "uart0.GO=1", "uart1.GO=2"}), 1,
                    "next to each other"));
  CHECK(failed_with(memory.run("write", {"uart1.GO=1", "STATE.Mode=1"}), 2, "choose with --tile"));
  CHECK(failed_with(memory.run("write", {"uart1.GO"}), 2, "has no value"));
  CHECK(failed_with(memory.run("write", {"node[0,1].STATE=1", "uart1.GO=1", "--origin", "0x2000"}),
                    1, "before the file"));
  CHECK(memory.bytes() == std::string(0x3000, '\0'));
}

TEST_CASE("a name that gets no value is not passed over") {
  const memory_file memory;
  for (const char* name : {"uart0.GO", "uart1"})
    CHECK(failed_with(memory.run("write", {name, "uart0.CTRL.Enable=1"}), 2, "has no value"));
  CHECK(memory.get(0x1000) == 0);
}

TEST_CASE("an address stands for the register of the fields after it") {
  const memory_file memory;
  CHECK(memory.run("write", {"0x2580", "Mode=RUN", "Count=2"}).status == 0);
  CHECK(memory.get(0x2580) == 0x201);
  CHECK(failed_with(memory.run("write", {"0x2581", "Mode=RUN"}), 1, "1 bytes into"));
}

TEST_CASE("a word that is padded like a hexadecimal dump needs 0x or a radix") {
  for (const auto& words : std::vector<std::vector<std::string>>{{"uart0.CTRL=00000105"},
                                                                 {"uart0.KEY=0000000000000105"},
                                                                 {"node[0,1].STATE.Count=00000012"},
                                                                 {"00004096", "1"},
                                                                 {"node[0,1].RAM+00000010", "1"}}) {
    CHECK(failed_with(memory_file{}.run("write", words), 2, "could be decimal or hexadecimal"));
    CHECK(failed_with(on_chip("decode", words), 2, "could be decimal or hexadecimal"));
  }
  const auto stored = [](std::vector<std::string> words) {
    const memory_file memory;
    memory.run("write", std::move(words));
    return memory.get(0x1000);
  };
  CHECK(stored({"uart0.CTRL=00000105", "--radix", "16"}) == 0x105);
  CHECK(stored({"uart0.CTRL=00000105", "--radix", "10"}) == 105);
  CHECK(stored({"00001000", "0b000001", "--radix", "16"}) == 0x0B00'0001);
  CHECK(stored({"uart0.CTRL", "Stop=c", "Parity=ODD", "--radix", "16"}) == 0xC20);
  CHECK(stored({"uart0.CTRL=00000005"}) == 5);
}

TEST_CASE("write reads no address where another register's read has an effect, unless told to") {
  const auto write = [](std::vector<std::string> words) {
    words.emplace_back("--mock");
    return on_regs("module port at 0x40\n register FIFO at 0 ro rexternal\n  7:0 Data\n"
                   " register SETUP at 0 alternate\n  3:0 Rate\n  4 On\n",
                   "write", std::move(words));
  };
  for (const auto& words :
       std::vector<std::vector<std::string>>{{"SETUP.Rate=3"},
                                             {"0x40", "Rate=3"},
                                             {"SETUP", "On", "--set"},
                                             {"SETUP.Rate=3", "--mode", "FIFO"},
                                             {"SETUP.Rate=3", "--mode", "port"}})
    CHECK(failed_with(write(words), 1, "choose this one with --mode"));
  CHECK(write({"SETUP.Rate=3", "--mode", "SETUP"}).output.starts_with("read  0x40 "));
  CHECK(write({"SETUP", "Rate=3", "On=1"}).output.starts_with("write 0x40 0x00000013"));
  CHECK(write({"SETUP.Rate=3", "--no-read"}).output.starts_with("write 0x40 0x00000003"));
}
