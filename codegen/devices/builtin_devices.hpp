#pragma once

#include <string_view>
#include <vector>

namespace codegen {

/// One of `codegen/devices/*.regs`, compiled into the command.
struct builtin_device {
  std::string_view name;
  std::string_view text;
};

/// Every built-in device, in the order of their names.
std::vector<builtin_device> builtin_devices();

}
