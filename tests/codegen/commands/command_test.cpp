#include "../bringup/command.hpp"

#include <tilehal/description/limits.hpp>

#include <doctest/doctest.h>

#ifndef _WIN32
#include <sys/stat.h>
#endif

#include <filesystem>
#include <sstream>

namespace fs = std::filesystem;

namespace {

support::outcome command(std::vector<std::string> words, const support::surroundings& given = {}) {
  words.insert(words.begin(), TILEHAL_CLI);
  return support::run(words, given);
}

int occurrences(const std::string& text, const std::string& part) {
  int count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != text.npos; ++at)
    ++count;
  return count;
}

std::string regs(const std::string& body) { return "tilehal 1\n" + body; }

const std::string one_register = regs("module M at 16\n register R at 0\n");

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
  std::istringstream lines{help.output.substr(help.output.find("  generate "))};
  int subcommands = 0;
  for (std::string line; std::getline(lines, line) && !line.empty(); ++subcommands) {
    if (line.starts_with("   ")) // Later versions of CLI11 wrap a description.
      continue;
    const std::string name = line.substr(2, line.find(' ', 2) - 2);
    const support::outcome own = command({name, "--help"});
    CHECK(own.status == 0);
    const std::size_t example = own.output.find("Example:\n");
    CHECK_MESSAGE(own.output.find("tilehal " + name + " ", example) != std::string::npos, name);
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
  fs::resize_file(huge, tilehal::description::limits::file_bytes + 1);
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
  std::string report = command({"check", input}).output;
  for (std::size_t at = 0; (at = report.find("\n# set ", at)) != report.npos;)
    report.erase(at + 1, 2);
  const std::string overlay = folder.write("d.overlay", report);
  const std::string table = command({"list", input, "--overlay", overlay, "--tsv"}).output;
  CHECK(occurrences(table, "\tw1") == 6);
  CHECK(occurrences(table, "\trw\tP.B\n") == 1);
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

TEST_CASE("no output replaces an input by any path") {
  const support::scratch_folder folder;
  const std::string input = folder.write("in/v.svd", svd({"A"}));
  const std::string overlay = folder.write("fix.regs", "tilehal overlay 1\n");
  std::vector<std::string> outputs{input, folder.path("in/../in/v.svd"), overlay};
#ifndef _WIN32
  fs::create_symlink(input, outputs.emplace_back(folder.path("soft.regs")));
  fs::create_hard_link(input, outputs.emplace_back(folder.path("hard.regs")));
#endif
  for (const std::string& output : outputs) {
    for (const support::outcome& result :
         {command({"convert", folder.path("in"), "--overlay", overlay, "-o", output, "--force"}),
          command({"generate", input, "--overlay", overlay, "--name", "v", "-o", folder.path("out"),
                   "--depfile", output})}) {
      CHECK(result.status == 1);
      CHECK(occurrences(result.errors, "would destroy the input") == 1);
    }
  }
  CHECK(support::read_file(input) == svd({"A"}));
}

TEST_CASE("no subcommand replaces a file that tilehal did not write, even with --force") {
  const support::scratch_folder folder;
  const std::string input = folder.write("u.regs", one_register);
  const std::string users = "int main() {}\n";
  const auto survives = [&](const std::string& name, const std::string& content,
                            std::vector<std::string> words) {
    folder.write(name, content);
    words.insert(words.begin() + 1, input);
    const int status = command(words, {.folder = folder.path()}).status;
    const bool whole = support::read_file(folder.path(name)) == content;
    fs::remove(folder.path(name));
    return status != 0 && whole;
  };
  for (const char* name : {"main.c", "Makefile", "x.h", "x.svd", "x.html"}) {
    CAPTURE(name);
    CHECK(survives(name, users, {"convert", "-o", name, "--force"}));
    for (const char* format : {"regs", "h", "svd", "html"})
      CHECK(survives(name, users, {"convert", "-o", name, "--format", format, "--force"}));
  }
  for (const char* name : {"n.hpp", "n/m.hpp", "n.stamp"})
    CHECK(survives(name, users, {"generate", "--name", "n", "-o", ".", "--stamp"}));
  const std::vector<std::string> with_depfile{"generate", "--name",    "n",  "-o",
                                              "gen",      "--depfile", "n.d"};
  for (const char* content :
       {"int main() {}\n", "main.o: \\\n  main.c\nmain.c:\n", "gen/n.hpp: u.regs\n",
        "gen/n.hpp: \\\n  u.regs\n\ttilehal generate", "gen/n.o: \\\n  gen/n.cpp gen/n.hpp\n",
        "gen/n:\n", "gen/n.hpp: \\\n  u.regs\nCC = gcc", "gen/n.hpp: \\\n  u.regs\nall:\n",
        "gen/n.hpp:\n  tilehal generate\n"})
    CHECK(survives("n.d", content, with_depfile));
  for (const char* own : {"gen/n.hpp: \\\n  old.svd\nold.svd:\n", "./gen/n.stamp:\n"})
    CHECK_FALSE(survives("n.d", own, with_depfile));
  // Only the start of a long file is read, and that ends within one of these empty rules.
  const std::string long_name(30'000, 'x');
  CHECK_FALSE(survives("n.d",
                       "gen/n.hpp: \\\n  a" + long_name + " \\\n  b" + long_name + "\na" +
                           long_name + ":\nb" + long_name + ":\n",
                       with_depfile));
}

TEST_CASE("a .regs file that differs is replaced only with --force") {
  const support::scratch_folder folder;
  const std::string edited = one_register + "# checked on the board\n";
  const std::string input = folder.write("u.regs", edited);
  for (const std::string& output : {folder.write("other.regs", edited), input}) {
    const support::outcome refused = command({"convert", input, "-o", output});
    CHECK(refused.status == 1);
    CHECK(occurrences(refused.errors, "--force") == 1);
    CHECK(support::read_file(output) == edited);
    CHECK(command({"convert", input, "-o", output, "--force"}).status == 0);
    CHECK(occurrences(support::read_file(output), "module M at 0x10") == 1);
    CHECK(command({"convert", input, "-o", output}).status == 0);
  }
  CHECK(command({"convert", input, "-o", folder.path("new.hpp")}).status == 2);
  CHECK_FALSE(fs::exists(folder.path("new.hpp")));
}

TEST_CASE("every format is read from UTF-16, and after a byte-order mark") {
  const support::scratch_folder folder;
  const std::pair<std::string, std::string> files[] = {
      {"a.regs", one_register},
      {"b.svd", svd({"A"})},
      {"c.rdl", "`include \"c.inc\"\naddrmap soc { cell r0 @ 0x100; };"},
      {"c.inc", "reg cell { field {} f; };"},
      {"d.overlay", "tilehal overlay 1\nset M.R wo\n"}};
  const auto listed = [&](std::string (*saved)(const std::string&)) {
    for (const auto& [name, text] : files)
      folder.write(name, saved(text));
    return command({"list", "a.regs", "b.svd", "c.rdl", "--overlay", "d.overlay"},
                   {.folder = folder.path()})
        .output;
  };
  const std::string clean = listed([](const std::string& text) { return text; });
  CHECK(occurrences(clean, "\n") == 4);
  CHECK(listed([](const std::string& text) { return "\xEF\xBB\xBF" + text; }) == clean);
  CHECK(listed(utf16_file) == clean);
}

TEST_CASE("paths may have spaces, brackets and any script") {
  const support::scratch_folder folder;
  folder.write("[x,y]/寄存器 ü.regs", one_register);
  const support::outcome result =
      command({"generate", "[x,y]", "--name", "n", "-o", "вывод 1", "--depfile", "ü.d"},
              {.folder = folder.path()});
  CHECK(result.errors == "");
  CHECK(occurrences(support::read_file(folder.path("вывод 1/n/m.hpp")), "\r") == 0);
  CHECK(occurrences(support::read_file(folder.path("ü.d")), "\n[x,y]/寄存器\\ ü.regs:\n") == 1);
}

#ifdef _WIN32
TEST_CASE("paths may have backslashes") {
  const support::scratch_folder folder;
  folder.write("in/a.regs", one_register);
  command({"generate", "in\\a.regs", "--name", "n", "-o", "out\\gen", "--depfile", "out\\n.d"},
          {.folder = folder.path()});
  CHECK(support::read_file(folder.path("out/n.d")) ==
        "out/gen/n.hpp: \\\n  in/a.regs\nin/a.regs:\n");
}
#else
TEST_CASE("a pipe in a folder is passed over") {
  const support::scratch_folder folder;
  folder.write("a.svd", svd({"A"}));
  for (const char* pipe : {"x.txt", "x.xml"})
    REQUIRE(mkfifo(folder.path(pipe).c_str(), 0600) == 0);
  const support::outcome result = command({"check", folder.path(), "--strict"});
  CHECK(result.output == "ok: 1 module, 1 register, 0 fields\n");
  CHECK(occurrences(result.errors, "which is no regular file") == 2);
}

TEST_CASE("a descriptor that the shell opened is appended to") {
  const support::scratch_folder folder;
  const std::string converted = command({"convert", folder.write("u.regs", one_register)}).output;
  for (const std::string output : {"/dev/stdout >> log", "/dev/fd/3 3>> log"}) {
    const std::string log = folder.write("log", "earlier\n");
    support::run({"sh", "-c", "\"$0\" convert u.regs -o " + output, TILEHAL_CLI},
                 {.folder = folder.path()});
    CHECK(support::read_file(log) == "earlier\n" + converted);
  }
}

TEST_CASE("a depfile names each folder, file and overlay, escaped as Make needs") {
  const support::scratch_folder folder;
  folder.write("my #1/$a.svd", svd({"A"}));
  folder.write("c:d.overlay", "tilehal overlay 1\n");
  REQUIRE(command({"generate", "my #1", "--overlay", "c:d.overlay", "--name", "n", "-o", "out",
                   "--depfile", "out/n.d"},
                  {.folder = folder.path()})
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

TEST_CASE("a depfile spells a folder so that Make does not take it for an archive's member") {
  const support::scratch_folder folder;
  folder.write("chip(2)/u.regs", one_register);
  REQUIRE(command({"generate", "chip(2)", "--name", "n", "-o", "out", "--depfile", "n.d"},
                  {.folder = folder.path()})
              .status == 0);
  CHECK(support::read_file(folder.path("n.d")) == R"make(out/n.hpp: \
  chip(2)/. \
  chip(2)/u.regs
chip(2)/.:
chip(2)/u.regs:
)make");
}

TEST_CASE("a path that Make would misread is spelt from the current folder, or refused") {
  const support::scratch_folder folder;
  for (const std::string name : {"a=b", "a;b", "a|b", "a'b", "a&b"}) {
    CAPTURE(name);
    const std::string input = folder.write(name + "/u.regs", one_register);
    const std::vector<std::string> words{"generate", input, "--name",    "n",
                                         "-o",       "out", "--depfile", "n.d"};
    CHECK(command(words, {.folder = folder.path(name)}).status == 0);
    CHECK(support::read_file(folder.path(name + "/n.d")) == "out/n.hpp: \\\n  u.regs\nu.regs:\n");
    const bool make_reads_it = name == "a'b" || name == "a&b";
    CHECK(command(words, {.folder = folder.path()}).status == (make_reads_it ? 0 : 1));
  }
}
#endif
