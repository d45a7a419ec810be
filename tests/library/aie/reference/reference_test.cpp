// Runs recorded scenarios through the public API, and compares every bus access with the one that
// AMD's aie-rt driver made.
#include "differences.hpp"
#include "operations.hpp"

#include <support/files.hpp>
#include <tilehal/aie/aie1.hpp>
#include <tilehal/aie/aie2p.hpp>
#include <tilehal/aie/aieml.hpp>

#include <doctest/doctest.h>

#include <map>
#include <string>
#include <vector>

namespace {

using namespace reference;

/// The rows of each step of one scenario.
using scenario_rows = std::map<std::size_t, bus_rows>;

std::map<std::string, scenario_rows> read_traces(const std::string& path) {
  std::map<std::string, scenario_rows> traces;
  for (const support::row& row : support::parse_tsv(support::read_file(path))) {
    const auto word = [&](const char* column) {
      const std::string& text = row.at(column);
      return text == "-" ? 0 : static_cast<std::uint32_t>(std::stoul(text, nullptr, 16));
    };
    traces[row.at("scenario")][std::stoul(row.at("step"))].push_back(
        {row.at("op") == "block_write" ? "write" : row.at("op"),
         std::stoull(row.at("address"), nullptr, 16), word("mask"), word("value")});
  }
  return traces;
}

/// An NPU's base is the recording's own choice. The array takes the 256 MiB above it.
std::uint64_t base_of(const std::string& generation, const scenario_rows& rows) {
  if (generation != "aie2p" || rows.empty())
    return 0x200'0000'0000;
  return rows.begin()->second.front().address & ~std::uint64_t{0xFFF'FFFF};
}

bus_rows run_step(step& input, const std::string& generation, std::uint64_t base) {
  recorder bus;
  const bool known = generation == "aie1" ? run(input, bus, aie::vc1902{})
                     : generation == "aieml"
                         ? run(input, bus, aie::ve2802{})
                         : generation == "aie2p" && run(input, bus, aie::npu2{base});
  if (!known)
    throw std::runtime_error{"the runner cannot run " + input.text("/op") + " on " + generation};
  input.finish();
  return bus.rows;
}

/// Notes each of `rows` that `others` lacks, as "<label> <its number>".
void note_missing(const bus_rows& rows, const bus_rows& others, const std::string& label,
                  std::string& notes) {
  for (std::size_t i = 0; i < rows.size(); ++i)
    if (std::find(others.begin(), others.end(), rows[i]) == others.end())
      notes += label + ' ' + std::to_string(i + 1) + '\n';
}

/// Checks the recording in `folder`, and gives the rows in which tilehal differs on purpose.
std::string check_recording(const std::string& folder) {
  auto traces = read_traces(folder + "/traces.tsv");
  const auto scenarios = nlohmann::json::parse(support::read_file(folder + "/scenarios.json"));
  REQUIRE(!scenarios.empty());
  std::string notes;
  for (const nlohmann::json& scenario : scenarios) {
    const auto name = scenario.at("name").get<std::string>();
    const auto generation = scenario.at("gen").get<std::string>();
    scenario_rows rows = traces[name];
    traces.erase(name);
    const std::uint64_t base = base_of(generation, rows);
    for (std::size_t number = 1; number <= scenario.at("steps").size(); ++number) {
      const std::string label = name + " step " + std::to_string(number);
      INFO(label);
      step input{scenario.at("steps").at(number - 1)};
      bus_rows ours;
      if (is_refused(input, generation))
        CHECK_THROWS_AS(run_step(input, generation, base), tilehal::error);
      else
        CHECK_NOTHROW(ours = run_step(input, generation, base));
      const bus_rows& theirs = rows[number];
      CHECK(text_of(ours) == text_of(with_differences(theirs, input, generation, base)));
      note_missing(theirs, ours, label + ": without aie-rt's row", notes);
      note_missing(ours, theirs, label + ": with our row", notes);
      rows.erase(number);
    }
    CHECK_MESSAGE(rows.empty(), name, " has rows for a step that it lacks");
  }
  CHECK_MESSAGE(traces.empty(), "there are rows for a scenario that is not listed");
  return notes;
}

}

TEST_CASE("the reference scenarios give aie-rt's accesses") {
  check_recording(support::reference_path("ai-engine"));
}

TEST_CASE("random operations on every kind of tile give aie-rt's accesses") {
  check_recording(support::source_path("tests/library/aie/recording"));
}

TEST_CASE("a recording that uses a NoC module which the device lacks differs, and still runs") {
  const support::scratch_folder folder;
  folder.write("scenarios.json", R"([{"name": "a", "gen": "aie1", "steps": [
    {"op": "lock_release", "col": 14, "row": 0, "id": 4, "value": 1}]}])");
  folder.write("traces.tsv", "scenario\tstep\top\taddress\tmask\tvalue\n"
                             "a\t1\tmask_poll\t0x20007014230\t0x1\t0x1\n");
  CHECK(check_recording(folder.path()) == "a step 1: without aie-rt's row 1\n");
}

// a26 is not here: its masked write gives 0 to the other write-1-to-clear flag, as `modify` does.
TEST_CASE("the project's scenarios differ from aie-rt in these rows alone") {
  CHECK(check_recording(support::source_path("tests/reference/ai-engine")) ==
        // Disables the input that NORTH 0 still needs.
        "a20 step 3: without aie-rt's row 2\n"
        // Gate the tiles above row 3.
        "a29 step 1: without aie-rt's row 2\n"
        "a29 step 1: without aie-rt's row 3\n"
        "a29 step 1: without aie-rt's row 4\n"
        "a29 step 1: without aie-rt's row 5\n"
        "a29 step 1: without aie-rt's row 6\n"
        // Pass the clock through rows 1 and 2, which aie-rt takes to be as a reset left them.
        "a29 step 1: with our row 2\n"
        "a29 step 1: with our row 3\n"
        // The column and rows 1 and 2, which aie-rt remembers from step 1.
        "a29 step 2: with our row 1\n"
        "a29 step 2: with our row 2\n"
        "a29 step 2: with our row 3\n");
}
