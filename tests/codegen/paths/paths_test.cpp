// Where systems differ: the characters of a path, and the bytes of the standard streams.
#include "support/files.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <string>
#include <vector>

namespace {

const std::string uart = "tilehal 1\n"
                         "module uart at 0x1000\n"
                         "  register CTL at 0 \"Wait 5 µs\"\n"
                         "    0 ENABLE rw\n";
const std::string renaming = "tilehal overlay 1\nrename uart.CTL CONTROL\n";

bool contains(const std::string& text, const std::string& part) {
  return text.find(part) != text.npos;
}

/// The output of a run that must succeed.
std::string output_of(std::vector<std::string> words, const support::surroundings& given = {}) {
  words.insert(words.begin(), TILEHAL_CLI);
  const support::outcome result = support::run(words, given);
  REQUIRE_MESSAGE(result.status == 0, result.errors);
  return result.output;
}

/// Uses `name` in an input, an overlay, an included file, the outputs and the current folder.
void check_paths_named(const std::string& name) {
  CAPTURE(name);
  const support::scratch_folder folder;
  const std::string input = folder.write(name + "/" + name + ".regs", uart);
  const std::string overlay = folder.write(name + ".overlay", renaming);
  const std::string out = folder.path(name + " out"), rule = folder.path(name + ".d");

  output_of({"generate", folder.path(name), "--overlay", overlay, "--name", "chip", "-o", out,
             "--depfile", rule});
  CHECK(contains(support::read_file(out + "/chip/uart.hpp"), "control"));
  CHECK(contains(support::read_file(rule), name.substr(name.find(' ') + 1) + ".regs"));

  output_of({"convert", name + ".regs", "-o", name + ".svd"}, {.folder = folder.path(name)});
  CHECK(output_of({"list", folder.path(name + "/" + name + ".svd")}) == output_of({"list", input}));

  folder.write(name + " types/" + name + ".rdl", "reg word { field {} ready; };");
  const std::string design =
      folder.write("top.rdl", "`include \"" + name + ".rdl\"\naddrmap top { word status; };");
  CHECK(contains(output_of({"list", design, "-I", folder.path(name + " types")}), "ready"));

  const support::outcome refused =
      support::run({TILEHAL_CLI, "check", folder.write(name + ".regs", uart + "nonsense\n")});
  CHECK(contains(refused.errors, name + ".regs:5"));
}

}

TEST_CASE("every kind of path may hold spaces and any script") {
  for (const char* name : {"two words", "größe", "регистры", "寄存器", "🔧"})
    check_paths_named(name);
}

TEST_CASE("a path may hold backslashes") {
  // They separate folders on Windows, and are part of a name elsewhere.
  const support::scratch_folder folder;
  folder.write("in\\new.regs", uart);
  output_of({"generate", "in\\new.regs", "--name", "chip", "-o", "out\\x"},
            {.folder = folder.path()});
  CHECK(contains(support::read_file(folder.path("out\\x/chip.hpp")), "#include \"chip/uart.hpp\""));
}

#ifdef _WIN32
TEST_CASE("a path gives the same headers with either kind of slash") {
  const support::scratch_folder folder;
  const std::string forward = folder.write("my files/uart.regs", uart);
  std::string backward = forward, out = folder.path("second/");
  std::ranges::replace(backward, '/', '\\');
  std::ranges::replace(out, '/', '\\');
  output_of({"generate", forward, "--name", "chip", "-o", folder.path("first")});
  output_of({"generate", backward, "--name", "chip", "-o", out});
  for (const std::string header : {"/chip.hpp", "/chip/uart.hpp"})
    CHECK(support::read_file(folder.path("first") + header) ==
          support::read_file(folder.path("second") + header));
}
#endif

TEST_CASE("output is UTF-8, and its lines end in a line feed alone") {
  const support::scratch_folder folder;
  const std::string input = folder.write("uart.regs", uart);
  const std::string printed = output_of({"convert", input});
  CHECK(contains(printed, "5 µs"));
  CHECK_FALSE(contains(printed, "\r"));
  output_of({"convert", input, "-o", folder.path("again.regs")});
  CHECK(support::read_file(folder.path("again.regs")) == printed);
  CHECK_FALSE(contains(support::run({TILEHAL_CLI, "list", "absent.regs"}).errors, "\r"));
}

TEST_CASE("Ctrl-Z does not end the standard input") {
  const support::scratch_folder folder;
  const support::outcome decoded =
      support::run({TILEHAL_CLI, "decode", folder.write("uart.regs", uart), "-"},
                   {.input = "\x1A\r\n0x1000 0x1\r\n"});
  CHECK(contains(decoded.output, "ENABLE"));
}
