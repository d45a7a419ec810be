// What needs no browser. steps.js tests the page in use.

#include <support/files.hpp>

#include <doctest/doctest.h>

namespace {

const std::string& chip() {
  static const std::string path = support::source_path("tests/codegen/write/html/chip.regs");
  return path;
}

}

TEST_CASE("the reference is the same each time, and replaces only a reference") {
  const support::scratch_folder folder;
  const std::string file = folder.path("chip.HTML"),
                    users = folder.write("index.html", "<!DOCTYPE html>\n<p>");
  REQUIRE(support::run({TILEHAL_CLI, "convert", "wormhole", "-o", file}).status == 0);
  REQUIRE(support::run({TILEHAL_CLI, "convert", chip(), "-o", file}).status == 0);
  CHECK(support::read_file(file) ==
        support::run({TILEHAL_CLI, "convert", chip(), "--format", "html"}).output);
  CHECK(support::run({TILEHAL_CLI, "convert", chip(), "-o", users}).status == 1);
  CHECK(support::read_file(users) == "<!DOCTYPE html>\n<p>");
}

TEST_CASE("no text of a description is markup, and the page names nothing to load") {
  const std::string html =
      support::run({TILEHAL_CLI, "convert", chip(), "--format", "html"}).output;
  CHECK(html.find(R"(\u003c/script>\u003cimg src=x)") != html.npos);
  for (const char* part : {"<img", "<b>text", "http:", "https:", "{{main.js}}"})
    CHECK_MESSAGE(html.find(part) == html.npos, part);
}

TEST_CASE("grids and arrays do not make the file grow") {
  const support::scratch_folder folder;
  const std::string grid = folder.write("grid.regs", R"(tilehal 1
module m at 0
  columns 0..1023 stride 0x4000_0000
  rows 0..1023 stride 0x10_0000
  register R{0..65535} at 0 stride 4
)");
  const support::outcome run = support::run({TILEHAL_CLI, "convert", grid, "--format", "html"});
  CHECK(run.status == 0);
  CHECK(run.output.size() < 100'000);
}
