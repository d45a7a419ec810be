#include "output.hpp"

#include "support/files.hpp"

#include <doctest/doctest.h>

#include <filesystem>

namespace fs = std::filesystem;
using support::read_file;

namespace {

std::string header(const std::string& body) { return std::string{codegen::generated_mark} + body; }

std::ptrdiff_t entries(const std::string& folder) {
  return std::distance(fs::recursive_directory_iterator{folder}, {});
}

}

TEST_CASE("a second run leaves unchanged files alone, and removes only its own stale headers") {
  const support::scratch_folder folder;
  codegen::write_headers(
      folder.path("out"), "n",
      {{"n.hpp", header("1")}, {"n/same.hpp", header("")}, {"n/stale.hpp", header("")}});
  const std::string users = folder.write("out/n/mine.hpp", "// written by a user");
  const std::string other = folder.write("out/other.hpp", header(""));
  const std::string same = folder.path("out/n/same.hpp");
  fs::last_write_time(same, fs::last_write_time(same) - std::chrono::hours{1});
  const auto written = fs::last_write_time(same);

  codegen::write_headers(folder.path("out"), "n",
                         {{"n.hpp", header("2")}, {"n/same.hpp", header("")}});
  CHECK(read_file(folder.path("out/n.hpp")) == header("2"));
  CHECK((fs::last_write_time(same) == written));
  CHECK_FALSE(fs::exists(folder.path("out/n/stale.hpp")));
  CHECK(fs::exists(users));
  CHECK(fs::exists(other));
}

TEST_CASE("a failed run leaves earlier output whole, and nothing else behind") {
  const support::scratch_folder folder;
  const std::string out = folder.path("out");
  codegen::write_headers(out, "n", {{"n.hpp", header("old")}, {"n/a.hpp", header("old")}});
  fs::create_directory(folder.path("out/n/folder.hpp"));
  const auto before = entries(folder.path());
  for (const std::string& bad :
       {std::string{"n/folder.hpp"}, std::string{"n/a.hpp/x.hpp"}, std::string{"n/../../x.hpp"},
        folder.path("x.hpp"), "n/" + std::string(300, 'x')}) {
    CHECK_THROWS(codegen::write_headers(out, "n", {{"n.hpp", header("new")}, {bad, ""}}));
    CHECK(read_file(out + "/n.hpp") == header("old"));
    CHECK(read_file(out + "/n/a.hpp") == header("old"));
    CHECK(entries(folder.path()) == before);
  }
}

TEST_CASE("a file is written through a link") {
  const support::scratch_folder folder;
  const std::string real = folder.write("real.regs", "old");
  fs::create_symlink(real, folder.path("link.regs"));
  codegen::write_file(folder.path("link.regs"), "new");
  CHECK(fs::is_symlink(folder.path("link.regs")));
  CHECK(read_file(real) == "new");
}
