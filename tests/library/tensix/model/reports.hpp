#pragma once

#include "sequences.hpp"

#include <doctest/doctest.h>

#include <string>

// How the tests break a sequence, and read what the model says of it.
namespace raw {

std::string report_of(auto action) {
  try {
    action();
  } catch (const tilehal::error& failure) {
    return failure.what();
  }
  return "no report";
}

inline bool says(const std::string& report, const char* text) {
  if (report.find(text) == std::string::npos)
    MESSAGE(report);
  return report.find(text) != std::string::npos;
}

/// `p` with the `nth` push of `word` replaced by other words.
inline program with(const program& p, uint32_t word, std::initializer_list<uint32_t> instead,
                    int nth = 0) {
  program changed;
  for (const step& next : p.steps)
    if (next.address == push_address && next.value == word && nth-- == 0)
      changed.push(instead);
    else
      changed.steps.push_back(next);
  REQUIRE(nth < 0);
  return changed;
}

}
