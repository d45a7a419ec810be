#include "machines.hpp"

#include "case_kernel.hpp"

#include <support/files.hpp>
#include <tilehal/tensix/engine.hpp>
#include <tilehal/tensix/host.hpp>
#include <tilehal/tensix/mock_tile.hpp>
#include <tilehal/tensix/simulator.hpp>

#include <cstdio>
#include <cstdlib>
#include <span>
#include <stdexcept>

#include <sys/wait.h>
#include <unistd.h>

namespace tensix = tilehal::tensix;

void trial::place(data_format input_format, data_format output_format, std::size_t output_bytes,
                  std::uint32_t chunks) {
  const auto size = static_cast<std::uint32_t>(input.size());
  kernel.operand = {0x10000, static_cast<std::uint32_t>(operand.size()), 1, input_format};
  kernel.input = {0x14000, size / chunks, chunks, input_format};
  kernel.output = {0x14000 + size, static_cast<std::uint32_t>(output_bytes), 1, output_format};
}

namespace {

std::vector<std::string> run_on_model(auto chip, const std::vector<trial>& trials) {
  tensix::mock_tile tile{chip};
  std::vector<std::string> outputs;
  for (const trial& each : trials) {
    tensix::engine engine{tile.bus, chip};
    const scoped_engine bound{engine};
    const kernel_case& c = each.kernel;
    std::string& output = outputs.emplace_back(c.output.page_bytes, '?');
    tile.coprocessor.write_l1(c.output.address, output.data(), output.size());
    tile.coprocessor.write_l1(c.input.address, each.input.data(), each.input.size());
    tile.coprocessor.write_l1(c.operand.address, each.operand.data(), each.operand.size());
    run_case(engine, c);
    tile.coprocessor.read_l1(c.output.address, output.data(), output.size());
    tile.coprocessor.require_idle();
  }
  return outputs;
}

void run_on_tile(const auto& tile, const char* chip, const std::vector<trial>& trials,
                 const support::scratch_folder& folder) {
  const std::string image = support::read_file(std::string{CASE_FIRMWARE} + chip + ".bin");
  for (std::size_t i = 0; i < trials.size(); ++i) {
    const kernel_case& c = trials[i].kernel;
    std::string output(c.output.page_bytes, '?');
    case_report report{};
    tensix::load(tile, c.output.address, std::as_bytes(std::span{output}));
    tensix::load(tile, c.input.address, std::as_bytes(std::span{trials[i].input}));
    tensix::load(tile, c.operand.address, std::as_bytes(std::span{trials[i].operand}));
    tensix::load(tile, case_address, std::as_bytes(std::span{&c, 1}));
    tensix::load(tile, report_address, std::as_bytes(std::span{&report, 1}));
    tensix::start(tile, std::as_bytes(std::span{image}));
    if (!tensix::wait_for_word(tile, tilehal::attempts{2000}, report_address))
      tilehal::fail("firmware", "it did not end");
    tensix::read_back(tile, report_address, std::as_writable_bytes(std::span{&report, 1}));
    tilehal::require(report.failure[0] == '\0', "firmware", report.failure);
    tensix::read_back(tile, c.output.address, std::as_writable_bytes(std::span{output}));
    folder.write(std::to_string(i), output);
  }
}

void simulate(bool is_blackhole, const char* library, const std::vector<trial>& trials,
              const support::scratch_folder& folder) {
  if (is_blackhole) {
    tensix::simulator chip{library, tensix::blackhole_a0{}};
    tensix::noc noc{chip, tensix::blackhole_a0{}};
    return run_on_tile(tilehal::open(noc, blackhole::tensix, {.column = 16, .row = 11}),
                       "blackhole", trials, folder);
  }
  tensix::simulator chip{library, tensix::wormhole_b0{}};
  tensix::noc noc{chip, tensix::wormhole_b0{}};
  tilehal::require(tensix::allow_cores_to_run(noc, tilehal::attempts{10}).met, "ARC", "no answer");
  run_on_tile(tilehal::open(noc, wormhole::translated, {.column = 18, .row = 18}), "wormhole",
              trials, folder);
}

}

std::vector<std::string> machine::operator()(const std::vector<trial>& trials) const {
  if (!is_simulator)
    return is_blackhole ? run_on_model(tensix::blackhole_a0{}, trials)
                        : run_on_model(tensix::wormhole_b0{}, trials);
  const char* variable = is_blackhole ? "TILEHAL_TTSIM_BLACKHOLE" : "TILEHAL_TTSIM";
  const char* library = std::getenv(variable);
  if (library == nullptr || *library == '\0') {
    std::printf("skipped: %s does not name a libttsim.so\n", variable);
    std::exit(77);
  }
  const support::scratch_folder folder;
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) {
    try {
      simulate(is_blackhole, library, trials, folder);
    } catch (const std::exception& failed) {
      std::fprintf(stderr, "%s\n", failed.what());
      _exit(1);
    }
    _exit(0);
  }
  int status = -1;
  if (child < 0 || waitpid(child, &status, 0) != child || status != 0)
    throw std::runtime_error{"the simulator's process failed; its message is above"};

  std::vector<std::string> outputs(trials.size());
  for (std::size_t i = 0; i < trials.size(); ++i)
    outputs[i] = support::read_file(folder.path(std::to_string(i)));
  return outputs;
}
