#pragma once

#include <tilehal/ckernel/engine.hpp>

#include <cstdint>

/// An engine with no Dst, which only remembers what it was asked. It keeps formats as they are, but
/// for Float32, which it can also narrow to Float16_b.
struct logging_engine {
  int calls = 0;
  int jobs = 0;
  ckernel::format_pair formats;
  ckernel::tilize_job last{};

  static ckernel::memory_limits memory() { return {0x100, 0x20000, 16}; }

  static std::uint32_t max_block(ckernel::format_pair pair) {
    using enum ckernel::data_format;
    return pair.input == pair.output || pair == ckernel::format_pair{Float32, Float16_b} ? 8 : 0;
  }

  void begin_tilize(ckernel::format_pair pair, std::uint32_t /*block*/) {
    ++calls;
    formats = pair;
  }

  void tilize(const ckernel::tilize_job& job) {
    ++calls;
    ++jobs;
    last = job;
  }

  void end_tilize(ckernel::format_pair next) {
    ++calls;
    formats = next;
  }
};

/// Each tilizes once, through an engine that its own file fixes at compile time, and gives that
/// engine's last job.
ckernel::tilize_job tilize_on_first(std::uint32_t block);
ckernel::tilize_job tilize_on_second(std::uint32_t block);
