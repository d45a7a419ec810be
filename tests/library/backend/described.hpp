#pragma once

#include <tilehal/core/error.hpp>
#include <tilehal/core/spec.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace tilehal::inline TILEHAL_ABI::description {
class tables;
}

/// The tables of a `.regs` text without its first two lines. They last as long as the program.
const tilehal::description::tables& tables_of(std::string_view modules);

/// The modules among `tables_of(modules)`.
const std::vector<tilehal::module_spec>& described(std::string_view modules);

/// The message with which `action` fails; empty if it does not.
template <class Action> std::string failure_of(Action action) {
  try {
    action();
  } catch (const tilehal::error& error) {
    return error.what();
  }
  return "";
}

#define FAILURE(...) failure_of([&] { static_cast<void>(__VA_ARGS__); })

/// The message with which an expression fails, as doctest's `Contains` takes it.
#define MESSAGE_OF(...) doctest::String(FAILURE(__VA_ARGS__).c_str())
