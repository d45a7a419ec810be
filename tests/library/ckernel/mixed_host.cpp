// Built with exceptions. It prints the failure of a kernel that was built without them.
#include "logging_engine.hpp"

#include <tilehal/ckernel/ckernel.hpp>

#include <cstdio>
#include <cstdlib>

void kernel_without_exceptions();

int main() {
  tilehal::set_failure_handler([](const tilehal::failure& cause) {
    std::puts(cause.problem);
    std::exit(0);
  });
  logging_engine engine;
  const ckernel::scoped_engine bound{engine};
  kernel_without_exceptions();
  return 1;
}
