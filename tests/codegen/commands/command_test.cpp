#include "support/files.hpp"

#include <tilehal/description/limits.hpp>

#include <doctest/doctest.h>

#include <sys/stat.h>
#include <unistd.h>

#include <sstream>

namespace {

support::outcome command(std::vector<std::string> words) {
  words.insert(words.begin(), TILEHAL_COMMAND_PATH);
  return support::run(words);
}

int occurrences(const std::string& text, const std::string& part) {
  int count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != text.npos; ++at)
    ++count;
  return count;
}

std::string regs(const std::string& body) { return "tilehal 1\n" + body; }

/// An SVD file with a register on each line from the second, of 8 bits and with this reset value.
std::string svd(const std::vector<std::string>& names, const std::string& reset = "0") {
  std::string xml = "<device><name>D</name><size>8</size><resetValue>" + reset +
                    "</resetValue><peripherals><peripheral><name>P</name>"
                    "<baseAddress>0</baseAddress><registers>";
  for (std::size_t i = 0; i < names.size(); ++i)
    xml += "\n<register><name>" + names[i] + "</name><addressOffset>" + std::to_string(i) +
           "</addressOffset></register>";
  return xml + "</registers></peripheral></peripherals></device>";
}

}

TEST_CASE("the version, and an example in the help of every subcommand") {
  CHECK(command({"--version"}).output.starts_with("tilehal 0."));
  const support::outcome help = command({"--help"});
  CHECK(help.status == 0);
  std::istringstream lines{help.output.substr(help.output.find("Subcommands:\n") + 13)};
  int subcommands = 0;
  for (std::string line; std::getline(lines, line) && !line.empty(); ++subcommands) {
    const std::string name = line.substr(2, line.find(' ', 2) - 2);
    const support::outcome own = command({name, "--help"});
    CHECK(own.status == 0);
    CHECK_MESSAGE(occurrences(own.output, "Example:\n  tilehal " + name + " ") == 1, name);
  }
  CHECK(subcommands >= 2);
}

TEST_CASE("bad usage gives status 2") {
  for (const std::vector<std::string>& words : std::vector<std::vector<std::string>>{
           {}, {"lsit"}, {"list"}, {"list", "aie1", "--csv"}, {"list", "aie1", "--overlay"}}) {
    const support::outcome result = command(words);
    CHECK(result.status == 2);
    CHECK(result.output.empty());
    CHECK(occurrences(result.errors, "--help") == 1);
  }
}

TEST_CASE("an option that no input obeys is refused, but may serve one input or one side") {
  const support::scratch_folder folder;
  const std::string chip = folder.write("chip.svd", svd({"A"}));
  const std::string design = folder.write(
      "soc.rdl", "addrmap soc #(longint unsigned W = 1) { reg { field {} f[W]; } r0 @ 0x100; };");
  for (const std::string option : {"--top=soc", "--top-address=0x4000", "--parameter=W=2"}) {
    CAPTURE(option);
    const support::outcome refused = command({"list", chip, option});
    CHECK(refused.status == 2);
    CHECK(occurrences(refused.errors, option.substr(0, option.find('=')) + " is for") == 1);
    CHECK(command({"list", chip, design, option}).status == 0);
    CHECK(command({"diff", chip, design, option}).status == 0);
  }
}

TEST_CASE("an input that cannot be read gives status 1 and the cause") {
  const support::scratch_folder folder;
  const std::string huge = folder.write("huge.svd", "");
  REQUIRE(truncate(huge.c_str(), tilehal::description::limits::file_bytes + 1) == 0);
  folder.write("empty/notes.md", "");
  const std::pair<std::string, std::string> cases[] = {
      {folder.path("absent.svd"), "absent.svd: No such file"},
      {"aie9", "the built-in devices are: aie1"},
      {folder.write("chip.svd.xz", "x"), "unpack"},
      {folder.path("empty"), "holds no .regs"},
      {huge, "past the limit"},
      {folder.write("cut.svd", "<device>\n<name>"), "cut.svd:2: error:"},
      {folder.write("bad.regs", regs("module m at 0\n  register r at 2\n")),
       "bad.regs:3:12: error:"}};
  for (const auto& [input, cause] : cases) {
    const support::outcome result = command({"list", input});
    CHECK(result.status == 1);
    CHECK(result.output.empty());
    CHECK_MESSAGE(occurrences(result.errors, cause) == 1, result.errors);
  }
}

TEST_CASE("list has a row for each field of each instance and tile") {
  const support::scratch_folder folder;
  const std::string input = folder.write("d.regs", regs(R"(
module Grid at 0x1000
  columns 0,2 stride 0x100
  rows 1 stride 0x10
  register Mem at 0 window 8
module A at 0x40
  cluster CH{L,R} at 0 stride 4
    register CSR at 0 width 16
      1:0 Flag{0..1} w1c stride 2
      40 "Too\x09far" ro rclear omitted
module B at base+0x80 like A
)"));
  const support::outcome tsv = command({"list", input, "--tsv"});
  CHECK(tsv.output.starts_with("address\twidth\tlsb\tbits\taccess\tname\n"
                               "0x1010\t32\t0\t32\trw\tGrid[0,1].Mem\n"
                               "0x1210\t32\t0\t32\trw\tGrid[2,1].Mem\n"
                               "0x40\t16\t0\t2\tw1c\tA.CHL.CSR.Flag0\n"
                               "0x40\t16\t2\t2\tw1c\tA.CHL.CSR.Flag1\n"
                               "0x40\t16\t40\t1\tro rclear\tA.CHL.CSR.Too\\x09far\n"
                               "0x44\t16\t0\t2\tw1c\tA.CHR.CSR.Flag0\n"));
  CHECK(occurrences(tsv.output, "\n") == 15);
  CHECK(occurrences(tsv.output, "\n0x84\t16\t2\t2\tw1c\tB.CHR.CSR.Flag1\n") == 1);
  const std::string table = command({"list", input}).output;
  CHECK(occurrences(table, "\n0x1210         32  window   rw            Grid[2,1].Mem\n") == 1);
  CHECK(occurrences(table, "\nbase+0x84      16  3:2      w1c           B.CHR.CSR.Flag1\n") == 1);
}

TEST_CASE("a folder's files are merged, each once, whatever their format") {
  const support::scratch_folder folder;
  const std::string first = folder.write("my chip/A.SVD", svd({"R"}));
  folder.write("my chip/b.regs", regs("module Q at 0x10\n  register S at 0\n"));
  folder.write("my chip/._b.regs", "resource fork");
  folder.write("my chip/page.html", "");
  const support::outcome result = command({"check", folder.path("my chip"), first, "--strict"});
  CHECK(result.status == 0);
  CHECK(result.output == "ok: 2 modules, 2 registers, 0 fields\n");
  CHECK(occurrences(result.errors, "page.html") == 1);
}

TEST_CASE("repeated warnings are summed up, and --strict makes them errors") {
  const support::scratch_folder folder;
  const std::string input = folder.write("d.svd", svd({"A", "B", "C", "D", "E"}, "0x100"));
  const support::outcome lenient = command({"check", input});
  CHECK(lenient.status == 0);
  CHECK(lenient.errors.starts_with(input + ":2: warning: "));
  CHECK(occurrences(lenient.errors, "[reset-too-wide]\n") == 4);
  CHECK(occurrences(lenient.errors, "2 more of this kind") == 1);
  CHECK(occurrences(command({"check", input, "--all-warnings"}).errors, input) == 5);
  const support::outcome strict = command({"list", "--strict", input});
  CHECK(strict.status == 1);
  CHECK(strict.output.empty());
  CHECK(strict.errors.starts_with(input + ":2: error: "));
}

TEST_CASE("the overlay that check suggests reaches names with a path's own marks in them") {
  const support::scratch_folder folder;
  const std::string input =
      folder.write("d.svd", svd({"A.SET", "A.CLR", "B", "B|XSET", "B|XCLR", "C{SET}", "C{CLR}"}));
  const std::string report = command({"check", input}).output;
  const std::string overlay = folder.write("d.overlay", report.substr(report.find('\n')));
  const std::string table = command({"list", input, "--overlay", overlay, "--tsv"}).output;
  CHECK(occurrences(table, "\tw1") == 6);
  CHECK(occurrences(table, "\trw\tP.B\n") == 1);
}

TEST_CASE("check suggests an overlay for set, clear and toggle registers") {
  const support::scratch_folder folder;
  const std::string input =
      folder.write("d.svd", svd({"OUT", "OUTSET", "OUTCLR", "OUT_TGL", "OFF", "OFFSET", "RESET",
                                 "ISER0", "ICER0", "INTCLR"}));
  const std::string report = command({"check", input}).output;
  CHECK(occurrences(report, "\nset ") == 5);
  for (const std::string line :
       {"OUTSET w1s", "OUTCLR w1c", "OUT_TGL w1t", "ISER0 w1s", "ICER0 w1c"})
    CHECK(occurrences(report, "\nset P." + line) == 1);

  const std::string overlay = folder.write("d.overlay", report.substr(report.find('\n')));
  CHECK(command({"check", "--overlay", overlay, input}).output ==
        "ok: 1 module, 10 registers, 0 fields\n");
  CHECK(occurrences(command({"list", input, "--overlay", overlay, "--tsv"}).output,
                    "w1c\tP.OUTCLR") == 1);
}

TEST_CASE("check remarks on unknown reset values and repeated names, until an overlay mends them") {
  const support::scratch_folder folder;
  const std::string input = folder.write("d.regs", regs(R"(module UART at 0
  register BAUD at 0 reset-unknown 0xFF
    7:0 UART_BAUD_DIV
  register CTL at 4 reset-unknown 0x300
    0 UART_CTL_EN
    8 UART_CTL_TXE
)"));
  const std::string report = command({"check", input}).output;
  CHECK(occurrences(report, "# The reset value of UART.CTL is not known") == 1);
  CHECK(occurrences(report, "'shorten *'") == 1);
  const std::string overlay =
      folder.write("d.overlay", "tilehal overlay 1\nshorten *\nset UART.CTL reset 0x300\n");
  CHECK(command({"check", input, "--overlay", overlay, "--all-folds"}).output ==
        "ok: 1 module, 2 registers, 3 fields\n");
}

TEST_CASE("an overlay corrects a defect before it is repaired") {
  const support::scratch_folder folder;
  const std::string input = folder.write("d.svd", svd({"A"}, "0x100"));
  const std::string overlay = folder.write("d.overlay", "tilehal overlay 1\nset P.A width 16\n");
  const support::outcome result = command({"check", input, "--overlay", overlay, "--strict"});
  CHECK(result.status == 0);
  CHECK(result.errors == "");
}

TEST_CASE(
    "a name in an SVD file cannot leave the output folder, and a refused file changes nothing") {
  const support::scratch_folder folder;
  std::string xml = svd({"A"});
  xml.replace(xml.find(">P<"), 3, ">../../x<");
  const std::vector<std::string> generate{"generate", folder.write("d.svd", xml), "--name", "d",
                                          "-o",       folder.path("out")};
  REQUIRE(command(generate).status == 0);
  const std::string header = support::read_file(folder.path("out/d/x.hpp"));
  folder.write("d.svd", xml.substr(0, xml.size() / 2));
  CHECK(command(generate).status == 1);
  CHECK(support::read_file(folder.path("out/d/x.hpp")) == header);
}

TEST_CASE("a header's comments say which bits of a reset value are unknown") {
  const support::scratch_folder folder;
  const std::string input = folder.write("d.regs", regs(R"(module M at 0
  register R at 0 reset 1 reset-unknown 2
    0 KNOWN
    1 OPEN
)"));
  REQUIRE(command({"generate", input, "--name", "d", "-o", folder.path()}).status == 0);
  const std::string header = support::read_file(folder.path("d/m.hpp"));
  CHECK(occurrences(header, "32 bits, reset 1 but unknown in 2.") == 1);
  CHECK(occurrences(header, "KNOWN: bit 0, rw, reset 1.") == 1);
  CHECK(occurrences(header, "OPEN: bit 1, rw, reset unknown.") == 1);
}

TEST_CASE("a built-in device is read by its name") {
  CHECK(occurrences(command({"check", "aie1", "--strict"}).output, " 1095 registers") == 1);
}

TEST_CASE("list --resets gives a field's reset value only where all its bits are known") {
  const support::scratch_folder folder;
  const std::string input = folder.write("d.regs", regs(R"(module M at 0
  register R at 0 reset 0xA5 reset-unknown 0x200
    3:0 N{0..1} stride 4
    9:8 OPEN
  register W at 0x10 width 128 access-width 32 reset 0x1_0000_0000_0000_0002
)"));
  CHECK(command({"list", input, "--tsv", "--resets"}).output ==
        "address\twidth\tlsb\tbits\taccess\tname\treset\n"
        "0x0\t32\t0\t4\trw\tM.R.N0\t0x5\n"
        "0x0\t32\t4\t4\trw\tM.R.N1\t0xa\n"
        "0x0\t32\t8\t2\trw\tM.R.OPEN\t\n"
        "0x10\t128\t0\t128\trw\tM.W\t0x10000000000000002\n");
}

TEST_CASE("no output replaces an input by any path, but a .regs file may be rewritten") {
  const support::scratch_folder folder;
  const std::string input = folder.write("in/v.svd", svd({"A"}));
  const std::string overlay = folder.write("fix.regs", "tilehal overlay 1\n");
  REQUIRE(symlink(input.c_str(), folder.path("soft.regs").c_str()) == 0);
  REQUIRE(link(input.c_str(), folder.path("hard.regs").c_str()) == 0);
  for (const std::string& output : {input, folder.path("in/../in/v.svd"), folder.path("soft.regs"),
                                    folder.path("hard.regs"), overlay}) {
    for (const support::outcome& result :
         {command({"convert", folder.path("in"), "--overlay", overlay, "-o", output}),
          command({"generate", input, "--overlay", overlay, "--name", "v", "-o", folder.path("out"),
                   "--depfile", output})}) {
      CHECK(result.status == 1);
      CHECK(occurrences(result.errors, "would destroy the input") == 1);
    }
  }
  CHECK(support::read_file(input) == svd({"A"}));

  const std::string own = folder.write("own.regs", regs("module M at 16\n register R at 0\n"));
  CHECK(command({"convert", own, "-o", own}).status == 0);
  CHECK(occurrences(support::read_file(own), "module M at 0x10") == 1);
}

TEST_CASE("a pipe in a folder is passed over, and a folder's name is never a list") {
  const support::scratch_folder folder;
  folder.write("[x,y]/a.svd", svd({"A"}));
  for (const char* pipe : {"[x,y]/x.txt", "[x,y]/x.xml"})
    REQUIRE(mkfifo(folder.path(pipe).c_str(), 0600) == 0);
  const support::outcome result = support::run(
      {"env", "-C", folder.path(), TILEHAL_COMMAND_PATH, "check", "[x,y]", "--strict"});
  CHECK(result.output == "ok: 1 module, 1 register, 0 fields\n");
  CHECK(occurrences(result.errors, "which is no regular file") == 2);
}

TEST_CASE("a depfile names each folder, file and overlay, escaped as Make needs") {
  const support::scratch_folder folder;
  folder.write("my #1/$a.svd", svd({"A"}));
  folder.write("c:d.overlay", "tilehal overlay 1\n");
  REQUIRE(
      support::run({"env", "-C", folder.path(), TILEHAL_COMMAND_PATH, "generate", "my #1",
                    "--overlay", "c:d.overlay", "--name", "n", "-o", "out", "--depfile", "out/n.d"})
          .status == 0);
  CHECK(support::read_file(folder.path("out/n.d")) == R"(out/n.hpp: \
  my\ \#1 \
  my\ \#1/$$a.svd \
  c\:d.overlay
my\ \#1:
my\ \#1/$$a.svd:
c\:d.overlay:
)");
}
