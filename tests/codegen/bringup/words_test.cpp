// The commands obey the words that describe keys, aliases, byte orders, families and folds.

#include "command.hpp"

namespace {

using doctest::Contains;

/// A description, and a file that stands for its address space.
class rig {
public:
  explicit rig(const std::string& regs, const std::string& overlay = "")
      : chip_{folder_.write("chip.regs", "tilehal 1\n" + regs)},
        overlay_{folder_.write("chip.overlay", "tilehal overlay 1\n" + overlay)} {}

  support::outcome run(const std::string& subcommand, std::vector<std::string> words) const {
    words.insert(words.begin(), {TILEHAL_CLI, subcommand, chip_, "--overlay", overlay_});
    return support::run(words);
  }

  /// What `write` prints on a mock.
  doctest::String write(std::vector<std::string> words) const {
    words.emplace_back("--mock");
    return out(run("write", std::move(words)));
  }

  std::string file(const std::string& content) const { return folder_.write("memory", content); }

private:
  support::scratch_folder folder_;
  std::string chip_, overlay_;
};

}

TEST_CASE("every store carries a key, fires no pulse again, and spares what is not described") {
  const rig chip{R"(module m at 0
  register KEYED at 0 reset 0xFA05_0000
    2 Reset
    10:8 Group
    31:16 Key always 0x05FA
  register GO at 4 reset 1
    0 Start singlepulse
    1 Mode
  register FLAGS at 8
    0 Watch
    1 Odd wunknown
)"};
  CHECK(chip.write({"Group=3"}) == Contains("write 0x0 0x05fa0300"));
  CHECK(chip.write({"Reset=1", "--no-read"}) == Contains("write 0x0 0x05fa0004"));
  CHECK(chip.write({"Key=1"}) == Contains("it is always written as 0x5fa"));
  CHECK(chip.write({"KEYED=4"}) == Contains("did you mean 0x5fa0004?"));
  CHECK(chip.write({"Mode=1"}) == Contains("write 0x4 0x00000002"));
  for (const char* assignment : {"Watch=1", "Odd=1", "FLAGS=1"})
    CHECK(chip.write({assignment}) == Contains("such as with 'set m.FLAGS.Odd w1c'"));
  CHECK(out(chip.run("show", {"m"})) == Contains("rw always 0x5fa"));
  CHECK(out(chip.run("show", {"Start", "--json"})) == Contains(R"("singlepulse":true)"));
}

TEST_CASE("bits are set, cleared and toggled through an alias, or else by a read") {
  const std::string regs =
      "module m at 0x1000\n register R at 4 reset 0x31\n  0 A\n  7:4 B\n  8 F w1c\n";
  const rig plain{regs}, aliased{regs, "set m aliases set 0x200 clear 0x300 toggle 0x100\n"};
  CHECK(aliased.write({"R", "A", "B=0b0010", "--clear"}) ==
        "write 0x1304 0x00000021  m.R (clear alias) A=1 B=2\n");
  CHECK(aliased.write({"R=0x10", "--toggle"}) ==
        "write 0x1104 0x00000010  m.R (toggle alias) B=1\n");
  CHECK(aliased.write({"0x1204=0x80"}) == "write 0x1204 0x00000080  m.R (set alias) B=8\n");
  CHECK(out(aliased.run("decode", {"0x1304", "1"})) ==
        Contains("m.R (clear alias) = 0x00000001\n        0  A = 1\n"));
  CHECK(out(aliased.run("show", {"R"})) ==
        Contains("aliases  set 0x1204, clear 0x1304, toggle 0x1104"));
  CHECK(out(aliased.run("read", {"0x1304", "--mock"})) == Contains("(clear alias) is write-only"));

  CHECK(plain.write({"B", "--set"}) == Contains("write 0x1004 0x000000f1"));
  CHECK(plain.write({"A", "--clear"}) == Contains("write 0x1004 0x00000030"));
  CHECK(plain.write({"B=6", "--toggle"}) == Contains("write 0x1004 0x00000051"));
  CHECK(plain.write({"A", "--toggle", "--dry-run"}) ==
        Contains("(read & 0xfffffeff) ^ 0x00000001"));
  CHECK(plain.write({"B=1", "--from-zero"}) == "write 0x1004 0x00000010  m.R A=0 B=1 F=0\n");
  for (const rig* each : {&plain, &aliased}) {
    CHECK(each->write({"F", "--set"}) == Contains("only a plain read-write field"));
    CHECK(each->write({"R=2", "--set"}) == Contains("no field has the bits 0x2"));
    CHECK(each->write({"R", "--set"}) == Contains("has no bits"));
  }
}

TEST_CASE("words and bytes lie in the order that the description gives") {
  const rig chip{R"(module m at 0
  register BE at 0 width 32 access-width 16 big-endian
    7:0 Low
    31:24 High
  register HI at 4 width 16
  register LO at 6 width 16
)",
                 "join m.LO HI into TIME\nset m.TIME counter\n"};
  const std::string memory = chip.file("\x11\x22\x33\x44\x01\x02\x03\x04");
  CHECK(out(chip.run("read", {"BE", "TIME", "--file", memory})) ==
        "0x0  m.BE = 0x11223344\n      7:0  Low  = 68\n    31:24  High = 17\n0x4  m.TIME = "
        "0x02010403\n");
  const std::string trace =
      chip.run("write", {"Low=0x55", "TIME=0x61626364", "--file", memory}).output;
  CHECK(support::read_file(memory) == "\x11\x22\x33\x55"
                                      "badc");
  CHECK(trace.starts_with("read  0x0 0x2211  m.BE High=17\nread  0x2 0x4433  m.BE+0x2 Low=68\n"));
  CHECK(chip.run("decode", {chip.file(trace)}).output == trace);
  CHECK(out(chip.run("show", {"TIME"})) == Contains("32, in 16-bit words, counter high-first"));
}

TEST_CASE("addresses may count registers, which no mapping reaches") {
  const rig chip{"module m at 0\n register A at 1 width 16 word-addressed reset 7\n"
                 " register B at 2 width 16 word-addressed reset 9\n  11:8 F\n"};
  CHECK(out(chip.run("dump", {"--mock"})) ==
        "0x1  m.A = 0x0007\n0x2  m.B = 0x0009\n     11:8  F = 0\n");
  CHECK(chip.write({"F=3"}) == Contains("write 0x2 0x0309"));
  CHECK(out(chip.run("decode", {chip.file("0x1 0x5\nread 0x2 0x0300  m.B\n")})) ==
        "0x1 0x0005  m.A\nread  0x2 0x0300  m.B F=3\n");
  CHECK(
      failed_with(chip.run("read", {"A", "--file", chip.file("12345678")}), 2, "counts registers"));
}

TEST_CASE("a name from a family or a fold leads to the member's own register") {
  const rig chip{R"(module GPIOA at 0x100
  register MODER at 0 reset 0xA000
    1:0 MODE
  register AFRL at 4 width 8
    3:0 AFRL{0..1} stride 4
  register AFRH at 5 width 8
    3:0 AFRH{2..3} stride 4
module GPIOB at 0x200
  register MODER at 0 reset 0xB000
    1:0 MODE
module DMA at 0x300
  register CH0_CTRL at 0
    0 EN
  register CH0_COUNT at 4
  register CH1_CTRL at 8 reset 0x10
    0 EN
  register CH1_COUNT at 12
  register ISER0 at 0x20 w1s
  register ISER1 at 0x24 w1s
)",
                 R"(family PORT GPIO?
fold GPIOA.AFRL|AFRH.* into AFR.AFSEL{0..3}
fold DMA.CH{0..1}_* into CH
fold DMA.ISER?.* into ISER.SETENA{0..63} bits 1
)"};
  CHECK(out(chip.run("dump", {"PORT", "--mock"})) == out(chip.run("dump", {"MODER", "--mock"})));
  CHECK(chip.write({"PORT.MODER.MODE=1"}) == Contains("stands for 2 registers"));
  CHECK(chip.write({"DMA.CH[1].CTRL", "EN=1", "--no-read"}) ==
        "write 0x308 0x00000011  DMA.CH1_CTRL EN=1\n");
  CHECK(out(chip.run("dump", {"DMA.CH1", "--mock"})) == out(chip.run("dump", {"CH1_*", "--mock"})));
  CHECK(chip.write({"AFR.AFSEL3=7"}) == Contains("write 0x105 0x70  GPIOA.AFRH"));
  CHECK(chip.write({"SETENA[37]=1"}) == "write 0x324 0x00000020  DMA.ISER1\n");
  CHECK(out(chip.run("decode", {"SETENA37", "0x20"})) == Contains("5  SETENA37 = 1\n"));
  CHECK(chip.write({"SETENA64=1"}) == Contains("no register or field is named"));
}

TEST_CASE("an msb0 field takes and shows values, and holds them reversed") {
  const rig chip{R"(module m at 0
  register CTRL at 0 width 16 reset 0xC008
    3:0 Mode msb0
      1 SLOW
      2 FAST
    15:8 Count msb0
)"};
  CHECK(chip.write({"CTRL", "Count=1", "--no-read"}) ==
        "write 0x0 0x8008  m.CTRL Mode=1 (SLOW) Count=1\n");
  CHECK(chip.write({"CTRL", "Mode=FAST", "Count=0", "--no-read"}) == Contains("write 0x0 0x0004 "));
  CHECK(chip.write({"CTRL.Count=1", "--clear"}) == Contains("write 0x0 0x4008 "));
  CHECK(out(chip.run("read", {"Count", "--mock"})) == Contains("Count = 3\n"));
  CHECK(out(chip.run("decode", {"CTRL", "0x8004"})) == Contains("= 2 (FAST)\n"));
  CHECK(out(chip.run("show", {"Count"})) == Contains("rw msb0  reset 3\n"));
}

TEST_CASE("a register has only its own bits, though its bus word has more") {
  const rig chip{"module m at 0\n register T at 0 width 24\n"};
  const std::string memory = chip.file("\xFF\xFF\xFF\xFF");
  for (const char* subcommand : {"read", "dump"})
    CHECK(out(chip.run(subcommand, {"T", "--file", memory})) == "0x0  m.T = 0xffffff\n");
  CHECK(out(chip.run("decode", {"T", "0xFFFFFFFF"})) == "0x0  m.T = 0xffffff\n");
  CHECK(chip.write({"T=1"}) == "write 0x0 0x00000001  m.T\n");
}

TEST_CASE("write prints each access that it makes") {
  const rig chip{R"(module m at 0
  register PERIOD at 0 access-width 8 width 32 reset 0x0403_0201
    7:0 Low
    31:8 High
)"};
  CHECK(chip.write({"Low=9"}) == "read  0x0 0x01  m.PERIOD Low=1\nread  0x1 0x02  m.PERIOD+0x1\n"
                                 "read  0x2 0x03  m.PERIOD+0x2\nread  0x3 0x04  m.PERIOD+0x3\n"
                                 "write 0x0 0x09  m.PERIOD Low=9\nwrite 0x1 0x02  m.PERIOD+0x1\n"
                                 "write 0x2 0x03  m.PERIOD+0x2\nwrite 0x3 0x04  m.PERIOD+0x3\n");
  CHECK(out(chip.run("write", {"Low=9", "--dry-run"})) ==
        Contains("Low=9\nwrite 0x1 0x00 | (read & 0xff)  m.PERIOD+0x1\n"));
}

TEST_CASE("a read that has or may have an effect is made only by name") {
  const rig chip{R"(module m at 0
  register RX at 0 rsuspect
  register POP at 4
    0 Data rexternal
  register OLD at 8
    0 Plain
    1 Gone ro rclear omitted
  register SR at 12
    0 Done suspect
)"};
  CHECK(out(chip.run("dump", {"--mock"})) ==
        "0x0  m.RX skipped: reading it may have a side effect (rsuspect)\n"
        "0x4  m.POP skipped: reading it has a side effect\n"
        "0x8  m.OLD skipped: reading it has a side effect\n"
        "0xc  m.SR = 0x00000000\n        0  Done = 0\n");
  CHECK(out(chip.run("read", {"R?", "--mock"})) == Contains("skipped"));
  CHECK(out(chip.run("read", {"RX", "--mock"})) == "0x0  m.RX = 0x00000000\n");
  CHECK(out(chip.run("show", {"SR"})) == Contains("Done  suspect"));
  CHECK(out(chip.run("list", {"--tsv"})) == Contains("\tsuspect\tm.SR.Done\n"));
}

TEST_CASE("an address means the register of the mode that is given, or that a trace names") {
  const rig chip{R"(module sercom at 0
  cluster I2C at 0
    register CTRL at 0 reset 1
      0 Stretch
  cluster USART at 0 alternate
    register CTRL at 0 reset 2
      1 Parity
)"};
  const std::string usart = "write 0x0 0x00000002  sercom.USART.CTRL Parity=1\n";
  CHECK(out(chip.run("decode", {chip.file("W 0x0 0x2")})) == Contains("I2C.CTRL"));
  CHECK(chip.run("decode", {chip.file("W 0x0 0x2"), "--mode", "usart"}).output == usart);
  CHECK(chip.run("decode", {chip.file(usart)}).output == usart);
  CHECK(out(chip.run("decode", {"0x0", "2", "--mode", "USART"})) == Contains("Parity = 1"));
  CHECK(out(chip.run("read", {"USART.CTRL", "--mock"})) == Contains("Parity = 1"));
  CHECK(failed_with(chip.run("decode", {"0x0", "2", "--mode", "SPI"}), 2, "--mode SPI"));
  CHECK(failed_with(chip.run("write", {"0x0=1", "--set", "--mock"}), 1, "choose with --mode"));
  CHECK(chip.write({"0x0", "Parity=0", "--mode", "USART"}) == Contains("USART.CTRL Parity=0\n"));
}

TEST_CASE("write refuses to leave a suspect unnamed, until its overlay line settles it") {
  const std::string regs = R"(module first at 0
  cluster CH{0..1} at 0 stride 4
    register SR at 0
      0 Done suspect
      1 Lost suspect
      8 Mask
module second at 0x100 like first
)";
  const rig chip{regs};
  for (const char* mode : {"--json", "--no-read", "--from-zero", "--set"})
    CHECK(failed_with(chip.run("write", {"second.CH1.SR.Mask=1", mode, "--mock"}), 1,
                      "SR.{Done, Lost}: "));
  CHECK(failed_with(chip.run("write", {"second.CH1.SR.Done", "--clear", "--mock"}), 1, "w0c"));
  CHECK(chip.write({"second.CH1.SR", "Done=1", "Lost=0", "--no-read"}) ==
        Contains("write 0x104 0x00000001 "));
  CHECK(chip.write({"second.CH1.SR=3"}) == Contains("write 0x104 0x00000003 "));

  const std::string line = "set first.CH{}.SR.Done|Lost";
  CHECK(failed_with(chip.run("write", {"second.CH1.SR.Done=0", "--mock"}), 1, line + " w1c"));
  CHECK(rig{regs, line + " w0c\n"}.write({"second.CH1.SR.Done=0"}) ==
        Contains("write 0x104 0x00000002 "));
}

TEST_CASE("write refuses what the library cannot know") {
  const rig chip{R"(module m at 0
  register CFG at 0 reset-unknown 0xF0
    0 On
    7:4 Trim
  register DATA at 4 rsuspect
    7:0 Byte
    8 Ninth
  register EP at 8
    1:0 State w1t
      1 STALL
  register A at 12
    0 X
  register B at 12 alternate
    1 Y
)"};
  const auto refused = [&](std::vector<std::string> words, const std::string& text) {
    words.emplace_back("--mock");
    return failed_with(chip.run("write", words), 1, text);
  };
  CHECK(refused({"On=1", "--no-read"}, "m.CFG.Trim: the reset value is unknown"));
  CHECK(refused({"On=1", "--no-read"}, "set m.CFG reset N"));
  CHECK(chip.write({"On=1", "--from-zero"}) == Contains("write 0x0 0x00000001 "));
  CHECK(refused({"Ninth=1"}, "set m.DATA rnone"));
  CHECK(refused({"State=STALL"}, "need not reach the state"));
  CHECK(chip.write({"State=1"}) == Contains("write 0x8 0x00000001 "));
  CHECK(refused({"A.X=1", "B.Y=1", "--no-read"}, "could undo the other"));
  CHECK(failed_with(on_chip("write", {"node[0..1,2].STATE.Mode=RUN", "node[1,2].STATE.Count=1",
                                      "--no-read", "--mock"}),
                    1, "for the same tiles"));
}

TEST_CASE("write needs no read once every field is named") {
  const rig chip{R"(module m at 0
  register KEY at 0 reset 0x10000
    15:0 Key wo
  register DATA at 4 rsuspect
    7:0 Byte
  register POP at 8 rclear
    7:0 Word
    8 Lost w0c
  register ODD at 12 wo
    0 Go
    1 Broken locked
  register PLAIN at 16
    0 On
)"};
  CHECK(chip.write({"m.KEY", "Key=0xAAAA"}) == Contains("write 0x0 0x0001aaaa "));
  CHECK(chip.write({"Byte=65"}) == "write 0x4 0x00000041  m.DATA Byte=65\n");
  CHECK(chip.write({"Word=1"}) == Contains("write 0x8 0x00000101 "));
  CHECK(chip.write({"Go=1"}) == Contains("it has reserved or locked bits"));
  CHECK(chip.write({"On=1"}) == Contains("read "));
}

TEST_CASE("a name may have C's arrow") {
  const rig chip{"module RCC at 0\n  register CR at 4\n    1 ON\n"};
  CHECK(out(chip.run("show", {"RCC->CR"})) == out(chip.run("show", {"RCC.CR"})));
  CHECK(chip.run("read", {"RCC->CR", "--mock"}).status == 0);
  CHECK(chip.write({"RCC->CR", "ON=1"}) == Contains("write 0x4 0x00000002 "));
}

TEST_CASE("bits change through a twin, but never through an alias that is another register") {
  const rig port{R"(module m at 0
  register OUT at 0
    7:0 Pins ro
  register OUTSET at 4 sets OUT
    7:0 Pins
)"};
  CHECK(port.write({"OUT.Pins=0x21", "--set"}) == "write 0x4 0x00000021  m.OUTSET Pins=33\n");
  CHECK(port.write({"OUT.Pins=0x21", "--clear"}) == Contains("read-only"));

  const rig channels{
      "module m at 0\n register CH0 at 0x10\n  0 EN\n register CH1 at 0x20\n  0 EN\n",
      "set m aliases set 0x10\n"};
  CHECK(failed_with(channels.run("write", {"CH0.EN", "--set", "--mock"}), 1, "another register"));
  CHECK(channels.write({"CH1.EN", "--set"}) == Contains("write 0x30 0x00000001 "));
  CHECK(channels.run("show", {"CH0"}).output.find("aliases") == std::string::npos);
}

TEST_CASE("a shadowed register gets each store twice, and a counter's upper word is read twice") {
  const rig chip{R"(module m at 0
  register TWICE at 0 shadowed
  register TICKS at 8 width 64 access-width 32 counter
    0 Low
    63:1 High
)"};
  CHECK(chip.write({"TWICE=5"}) ==
        "write 0x0 0x00000005  m.TWICE\nwrite 0x0 0x00000005  m.TWICE\n");
  CHECK(chip.write({"Low=1"}) ==
        Contains(
            "read  0xc 0x00000000  m.TICKS+0x4\nread  0x8 0x00000000  m.TICKS Low=0\nread  0xc "));
}
