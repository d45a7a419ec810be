#include "command.hpp"

#include <sstream>

namespace {

using doctest::Contains;

support::outcome decode_log(const std::string& text, std::vector<std::string> options = {}) {
  const support::scratch_folder folder;
  options.push_back(folder.write("bus.log", text));
  return on_chip("decode", options);
}

support::outcome decode_csv(const std::string& text) {
  return decode_log(text, {"--format", "csv"});
}

/// The direction, address and value of each line that a run printed, with `;` after each.
std::string accesses(const support::outcome& run) {
  std::istringstream lines{run.output};
  std::string all;
  for (std::string line; std::getline(lines, line);) {
    const std::size_t address = line.find("0x");
    all += (address == 0 ? "" : line.substr(0, 1) + ' ') +
           line.substr(address, line.find("  ", address) - address) + ';';
  }
  return all;
}

}

TEST_CASE("a log reads the same however it was saved") {
  const std::string expected = "write 0x2580 0x00001201  node[1,1].STATE Mode=1 (RUN) Count=18\n"
                               "read  0x1008 0x00000141  uart0.RX Data=65 Valid=1\n";
  for (const std::string& log : {
           expected,
           std::string{"W 0x2580 0x1201\nR 0x1008 0x141"},
           std::string{"Capture of 2024-01-02\nWR 0x2580 -> 0x1201\nRD,0x1008,0x141\n"},
           std::string{
               "\xEF\xBB\xBFw 0X2580: 0X1201\r\n\r\n# a note\r\nr\t0x1008\xC2\xA0= 0x141\r\n"},
           std::string{"\x1b[1mW\x1b[0m \x1b[1;32m0x2580\x1b[0m 0x1201\x1b[K\nR 0x1008 0x141"},
           utf16_file("W 0x2580 0x1201\r\nR 0x1008 0x141\r\n"),
       })
    CHECK(decode_log(log).output == expected);
  CHECK(decode_log("W 00002580 00001201\nR 00001008 00000141\n", {"--radix", "16"}).output ==
        expected);
  CHECK(decode_log("W 9600 4609\nR 0x1008 321\n", {"--radix", "10"}).output == expected);
  CHECK(decode_log("0x4 0x1\nW 0x1008 7\n").output ==
        "0x4 0x1  (no register)\nwrite 0x1008 0x00000007  uart0.TX\n");
}

TEST_CASE("only the numbers of a trace's line are read, and its digits give the width") {
  CHECK(out(decode_log("write 0x2580 0x00001201  node[1,1].STATE DATA=3 ADDR=5\nbarrier\n")) ==
        "write 0x2580 0x00001201  node[1,1].STATE Mode=1 (RUN) Count=18\n");
  for (const char* log : {"write 0x2580 0x01  node[1,1].STATE Mode=1 (RUN)\n",
                          "write 0x2580 0x00000001 mask 0x00000003  node[1,1].STATE\n"})
    CHECK(out(decode_log(log)) == "write 0x2580 0x00000001  node[1,1].STATE Mode=1 (RUN)\n");
}

TEST_CASE("a log that could be read two ways is refused at its line") {
  CHECK(failed_with(decode_log("0x1000 0x1\n0x1000 10\n"), 1, "bus.log:2: '10' could be decimal"));
  CHECK(failed_with(decode_log("0x1000 0x1 0x2\n"), 1, "bus.log:1: it is not just an address and"));
  CHECK(failed_with(decode_log("0x1000 0x1\n0x1000\n"), 1, "bus.log:2:"));
  CHECK(failed_with(decode_log("0x1000 -1\n"), 1, "'-1' is no unsigned number"));
  CHECK(failed_with(decode_log("0x1020 0x10000\n"), 1, "bus.log:1: 0x10000 does not fit"));
  CHECK(failed_with(decode_log(std::string{"0\0x\0", 4}), 1, "null byte"));
  CHECK(failed_with(decode_log(""), 1, "no line with an address and a value"));
  CHECK(failed_with(decode_log("booting\n0x1000 0x1\n"), 0, "bus.log:1: warning"));
}

TEST_CASE("a table's columns are chosen by their headings") {
  for (const char* log : {"time,cpu,op,size,value,address\n1.5,0,W,4,0x1201,0x2580\n",
                          "Time [s];Bus address;Size;Data;Access type\n1,5;0x2580;4;0x1201;W\n",
                          "#,R/W,reg_value,reg_addr\n1,W,0x1201,0x2580\n",
                          "unit,address,reset value,value,dir\nR,0x2580,0x0,0x1201,W\n",
                          "data,address,value,dir\n0x0,0x2580,0x1201,W\n",
                          "| pc | address | value | op |\n| 0x8000 | 0x2580 | 0x1201 | W |\n"})
    CHECK(out(decode_csv(log)) ==
          "write 0x2580 0x00001201  node[1,1].STATE Mode=1 (RUN) Count=18\n");
  CHECK(accesses(decode_csv("port,address,value\nW,0x2580,0x1\n")) == "0x2580 0x00000001;");
  CHECK(failed_with(decode_csv("address,size,value\n0x2580,4,\n"), 1,
                    "2: its value is no whole number"));
  CHECK(failed_with(decode_csv("address,value,op\n0x2580,0x1,X\n"), 1, "'x' is no direction"));
  for (const std::string headings :
       {"address,reset value,note", "address,read data,write data", "address,value,byte mask"}) {
    const auto run = decode_csv("address,value,note\n" + headings + "\n0x2580,0x1,0x2\n");
    CHECK(run.output.empty());
    CHECK(failed_with(run, 1, "the heading '"));
  }
}

TEST_CASE("a column that changes what an access means is obeyed or refused") {
  for (const std::string table :
       {"cmd\n0x1008,0x7,WR\n0x1008,0x7,RD", "we\n0x1008,0x7,1\n0x1008,0x7,0",
        "Write\n0x1008,0x7,TRUE\n0x1008,0x7,FALSE"})
    CHECK(accesses(decode_csv("address,value," + table)) ==
          "w 0x1008 0x00000007;r 0x1008 0x00000007;");
  CHECK(accesses(decode_csv("address,write data\n0x1008,0x7")) == "w 0x1008 0x00000007;");
  for (const char* table :
       {"address,read data,dir\n0x1008,0x7,w", "address,value,dir,we\n0x1008,0x7,r,1"})
    CHECK(failed_with(decode_csv(table), 1, "2: one column makes it a read, and another a write"));
  const std::pair<std::string, std::string> unclear[] = {
      {"s_axi_wstrb", "mask"}, {"Strobe", "mask"},   {"byte enable", "mask"},
      {"HSIZE", "bytes"},      {"wdata", "value"},   {"read data", "value"},
      {"we_n", "direction"},   {"/WE", "direction"}, {"rnw", "direction"}};
  for (const auto& [heading, instead] : unclear) {
    const auto run = decode_csv("address,value," + heading + "\n0x1008,0x7,1\n");
    CHECK(run.output.empty());
    CHECK(failed_with(run, 1, "under the heading '" + instead + "' instead"));
  }
}

TEST_CASE("no operator is dropped from a value or a direction") {
  for (const std::string between :
       {"&= ~", "|= ", "!= ", "^= ", "+= ", "-= ", "= ~", "<<= ", "> ", "\xE2\x89\xA0 "})
    CHECK(failed_with(decode_log("0x1000 " + between + "0x4\n"), 1, "1: it has an operator"));
  for (const char* line :
       {"*0x1000 = 0x4;", "[0x1000] <- 0x4", "| 0x1000 | 0x4 |", "@0x1000 => 0x4"})
    CHECK(accesses(decode_log(line)) == "0x1000 0x00000004;");
  for (const std::string cell : {"~0x4", "<0x4", "|=0x4", "4%"})
    CHECK(failed_with(decode_csv("address,value\n0x1000," + cell), 1, "its value has an operator"));
  for (const std::string cell : {"R/W", "read-modify-write", "read_modify_write", "!write"})
    CHECK(failed_with(decode_csv("address,value,op\n0x1000,0x4," + cell), 1, "such as r, w"));
}

TEST_CASE("a decimal dump of GDB is not taken for OpenOCD's bytes") {
  for (const char* log : {"0x1000:\t21\t34\n", "0x1000:  21      34\n"}) {
    CHECK(decode_log(log).errors.find("openocd") == std::string::npos);
    CHECK(failed_with(decode_log(log, {"--format", "openocd"}), 1, "1: it is not of this form"));
  }
}

TEST_CASE("the default form reads no table whose columns it would mistake") {
  for (const char* log : {"value,address\n0x105,0x1000\n", "address,value,mask\n0x1000,0x105,\n"}) {
    CHECK(decode_log(log).output.empty());
    CHECK(failed_with(decode_log(log), 1, "--format csv reads it"));
  }
  CHECK(failed_with(decode_log("Value Address\n0x105 0x1000\n"), 1, "--pattern"));
  CHECK(accesses(decode_log("address,value\n0x1000,0x105\n")) == "0x1000 0x00000105;");
}

TEST_CASE("a narrow or masked access tells nothing of the other fields") {
  const char* const low_byte = "write 0x2580 0x00000001  node[1,1].STATE Mode=1 (RUN)\n";
  for (const std::string table : {"size\nW,0x2580,0x1,1", "bits\nW,0x2580,0x1,8",
                                  "size (bits)\nW,0x2580,0x1,8", "mask\nW,0x2580,0x1,0x3"})
    CHECK(out(decode_csv("op,addr,value," + table)) == low_byte);
  CHECK(out(decode_log("memory_region_ops_write cpu 0 mr 0x5 addr 0x2580 value 0x1 size 1\n",
                       {"--format", "qemu"})) == low_byte);
  CHECK(decode_log("Write at address 0x2580 (0x7f0000): 0x01, readback 0x01\n",
                   {"--format", "devmem2"})
            .output ==
        std::string{low_byte} + "read  0x2580 0x00000001  node[1,1].STATE Mode=1 (RUN)\n");
}

TEST_CASE("a value that devmem2 padded with zeros has the width of its digits") {
  const auto fields = [](const std::string& value) {
    const std::string line =
        decode_log("Value at address 0x1000 (0x7f0000): " + value + '\n', {"--format", "devmem2"})
            .output;
    return line.substr(line.find("uart0.CTRL"));
  };
  const std::string low_byte = "uart0.CTRL Enable=1 Parity=0 (NONE)";
  CHECK(fields("0x01") == low_byte + '\n');
  CHECK(fields("0x0001") == low_byte + " Stop=0 (actual 1)\n");
  CHECK(fields("0x00000001").starts_with(low_byte + " Stop=0 (actual 1) Trim=0 Level=0"));
  CHECK(fields("0x1") == fields("0x00000001"));
}

TEST_CASE("a column of sizes has one unit") {
  const auto sized = [](const std::string& heading, const std::vector<int>& sizes) {
    std::string log = "address,value," + heading + '\n';
    for (const int each : sizes)
      log += "0x1000,0x1," + std::to_string(each) + '\n';
    return decode_csv(log);
  };
  const std::string one = "0x1000 0x00000001;", next = "0x1004 0x00000000;";
  CHECK(accesses(sized("size", {32, 8})) == one + one);
  CHECK(accesses(sized("size", {4, 8})) == one + one + next);
  CHECK(accesses(sized("bytes", {8})) == one + next);
  CHECK(accesses(sized("size", {8, 16})) == one);
  CHECK(failed_with(sized("size", {8, 16}), 1, "2: a size of 8 could count bits or bytes"));
  CHECK(failed_with(sized("size", {4, 32}), 1, "3: its column counts bytes"));
  CHECK(failed_with(sized("size", {32, 4}), 1, "3: its column counts bits"));
}

TEST_CASE("no part of a logged number, and no word, is taken for a value") {
  CHECK(out(decode_log("0x2580 0x0000'1201\n")) == Contains("Count=18"));
  CHECK(out(decode_log("('0x2580', '0x1201')\n")) == Contains("Count=18"));
  for (const char* log : {"0x2580 4 17\n", "0x2580 0x0000 1201\n"})
    CHECK(failed_with(decode_log(log), 1, "bus.log:1: it is not just an address and"));
  for (const char* log : {"0x1000 a fault\n", "0x1000 <b>0x3</b>\n"})
    CHECK(failed_with(decode_log(log), 1, "bus.log:1:"));
}

TEST_CASE("decode ignores neither --radix nor --written") {
  CHECK(on_chip("decode", {"1000", "10", "--radix", "16"})
            .output.starts_with("0x1000  uart0.CTRL = 0x00000010\n"));
  CHECK(out(decode_log("0x1008 0x7\nR 0x1008 0x7\n", {"--written"})) ==
        "write 0x1008 0x00000007  uart0.TX\nread  0x1008 0x00000007  uart0.RX Data=7 Valid=0\n");
}

TEST_CASE("each tool's form is read whole, and is named when it is not chosen") {
  const std::string two_words = "r 0x1000 0x00000105;r 0x1004 0xdeadbeef;";
  const std::tuple<std::string, std::string, std::string> cases[] = {
      {"gdb", "(gdb) x/2xw 0x1000\n0x1000:\t0x00000105\t0xdeadbeef\n", two_words},
      {"gdb", "0x1000 <uart<0>>:\t0x00000105\n0x1004 <uart0+4>:\t0xdeadbeef\n", two_words},
      {"gdb", "0x1000 <uart0>:\t0xdeadbeef00000105\n", two_words},
      {"gdb", "0x1020:\t0x0001\t0x0002\n", "r 0x1020 0x0001;r 0x1022 0x0002;"},
      {"openocd", "> mdw 0x1000 2\r\n0x00001000: 00000105 deadbeef \r\n", two_words},
      {"openocd", "0x00001020: 00020001\n", "r 0x1020 0x0001;r 0x1022 0x0002;"},
      {"uboot", "=> md.l 1000 2\n00001000: 00000105 deadbeef    1234 678\n", two_words},
      {"uboot", "U-Boot# md 0x1000 2\n00001000: 00000105 deadbeef    ....\nMX6 U-Boot > md 0x0\n",
       two_words},
      {"gdb", "pwndbg> x/2xw 0x1000\n0x1000:\t0x00000105\t0xdeadbeef\n", two_words},
      {"devmem2", "Read at address  0x1000 (0x7f0000): 0xdeadbeef00000105\n", two_words},
      {"devmem2",
       "/dev/mem opened.\nMemory mapped at address 0xb6f4d000.\n"
       "Value at address 0x1004 (0xb6f4d004): 0x3\nWritten 0x102; readback 0x101\n",
       "r 0x1004 0x00000003;w 0x1004 0x00000102;r 0x1004 0x00000101;"},
      {"devmem2", "Write at address 0x1004 (0xb6f4d004): 0x2, readback 0x1\n",
       "w 0x1004 0x00000002;r 0x1004 0x00000001;"},
      {"mmiotrace", "MAP 12.3 1 0x1000 0xffffc900 0x1000 0x0 0\nW 4 12.345 1 0x1000 0x105 0x0 0\n",
       "w 0x1000 0x00000105;"},
  };
  for (const auto& each : cases) {
    const std::string &form = std::get<0>(each), &log = std::get<1>(each);
    INFO(log);
    const support::outcome chosen = decode_log(log, {"--format", form});
    CHECK(accesses(chosen) == std::get<2>(each));
    CHECK(chosen.errors.empty());
    CHECK(out(decode_log(log)) == Contains(("--format " + form + " reads this line").c_str()));
  }
  CHECK(accesses(decode_log(
            "7@1.5:memory_region_ops_read cpu -1 mr 0x55d0 addr 0x1000 value 0x5 size 4 name 'a'\n",
            {"--format", "QEMU"})) == "r 0x1000 0x00000005;");
  CHECK(decode_log("0x2580: 01 12\n", {"--format", "openocd"}).output ==
        "read  0x2580 0x00000001  node[1,1].STATE Mode=1 (RUN)\n"
        "read  0x2581 0x12  node[1,1].STATE+0x1 Count=18\n");
  CHECK(failed_with(decode_log("0x1000: 00000105 0003\n", {"--format", "openocd"}), 1,
                    "bus.log:1: its words"));
  CHECK(failed_with(decode_log("Written 0x1; readback 0x1\n", {"--format", "devmem2"}), 1,
                    "it has no address"));
  CHECK(failed_with(decode_log("", {"--format", "gbd"}), 2, "plain,csv"));
}

TEST_CASE("a cell may hold a separator in quotes, or a # that starts no comment") {
  for (const char* log :
       {"time,address,value\n#N/A,0x1000,0x105\n", "note,address,value\nrun #2,0x1000,0x105\n",
        "note,address,old,value\n\"init, \"\"first\"\"\",0x1000,0x10,0x105\n",
        "value;address;;\n0x105;0x1000;;\n;;;\n"})
    CHECK(out(decode_csv(log)) == out(decode_log("0x1000 0x105")));

  const auto broken = decode_log("note,address,value\n\"two\nlines\",0x1000,0x1\n0x1004,0x2\n",
                                 {"--format", "csv"});
  CHECK(accesses(broken) == "0x1000 0x00000001;");
  CHECK(failed_with(broken, 1, "bus.log:4: it has 2 cells under 3 headings"));
  CHECK(failed_with(decode_csv("address,size,value\n0x1000,4\n"), 1, "2 cells under 3 headings"));
}

TEST_CASE("a user's expression picks the accesses out of any log") {
  const char* const log = "[ 12.3] uart 1000.serial: write 0x00000105 to 0x1000\n"
                          "[ 12.4] Booting on CPU 0x0\n"
                          "[ 12.5] read 0x3 from 0x1004, read 0x4 from 0x1008\n";
  const auto run =
      decode_log(log, {"--pattern", R"((?<direction>\w+) (?<value>0x\w+) \w+ (?P<address>\w+))"});
  CHECK(accesses(run) == "w 0x1000 0x00000105;r 0x1004 0x00000003;r 0x1008 0x00000004;");
  CHECK(failed_with(run, 0, "bus.log:2: warning"));
  CHECK(failed_with(decode_log(log, {"--pattern", "(?<value>.)"}), 2, "needs the groups"));
  CHECK(failed_with(decode_log(log, {"--pattern", "(a"}), 2, "--pattern: missing closing"));
  CHECK(failed_with(decode_log(log, {"--format", "regex"}), 2, "--pattern"));
}

TEST_CASE("no line is half read, and none ends the log") {
  for (const std::string& line : {
           std::string{"addr=0x1000 val=0x105 addr=0x1004 val=0x3"},
           std::string{"addr=32'h1000 data=32'h00000105"},
           std::string{"addr 0x1000 data 0x1 0x2"},
           std::string{"W 0x1000 0x1 R 0x1004 0x2"},
           std::string{"CTRL 0x1000=0x1 STATUS 0x1004=0x2"},
           std::string{"0x1000 0x1 uart0.CTRL 0x1004 0x2"},
           std::string{"0x1000: 00000105 deadbeef"},
           std::string{"value 0x105 0x1000"},
           std::string{"0x1000 0x1 size 1"},
           std::string{"[ 0.000000] Booting Linux on physical CPU 0x0"},
           std::string{"0x1020 0x10000"},
           "0x1000 0x1" + std::string(1, '\0'),
           "0x1000 0x1" + std::string(70'000, ' ') + "0x2",
       }) {
    INFO(line.substr(0, 50));
    const auto run = decode_log("0x1008 0x1\n" + line + "\n0x1004 0x3\n", {"--radix", "16"});
    CHECK(accesses(run) == "0x1008 0x00000001;0x1004 0x00000003;");
    CHECK(failed_with(run, 1, "bus.log:2: "));
  }
  CHECK(decode_log("0x1\n0x1000 0x1\n", {"--json"}).output.ends_with("}\n]\n"));
}

TEST_CASE("a sentence about data and addresses is no row of headings") {
  for (const char* log : {"0x1000 0x105\nInvalid data at address\n0x1004 0x3\n",
                          "Invalid data at address\n0x1000 0x105\n0x1004 0x3\n",
                          "0x1000 0x105\nstale data, wrong address\n0x1004,0x3\n"}) {
    const auto run = decode_log(log);
    CHECK(accesses(run) == "0x1000 0x00000105;0x1004 0x00000003;");
    CHECK(failed_with(run, 0, "warning: no address and value"));
  }
  CHECK(decode_log("title\n0x1000 0x1\n", {"--strict"}).status == 1);
}

TEST_CASE("a long list of enumerators names values as a short one does") {
  std::string regs = "module m at 0\n register R at 0\n  7:0 F\n   0b1xxxxxx1 ODD\n";
  for (int value = 0; value < 200; value += 4)
    regs += "   " + std::to_string(value + 1) + " V" + std::to_string(value + 1) + '\n';
  CHECK(out(on_regs(regs, "decode", {"R", "197"})) == Contains("197 (V197)"));
  CHECK(out(on_regs(regs, "decode", {"R", "199"})) == Contains("199 (ODD)"));
  CHECK(out(on_regs(regs, "decode", {"R", "198"})) == Contains("= 198\n"));
}
