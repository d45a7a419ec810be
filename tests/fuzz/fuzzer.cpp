// Feeds any bytes to READER, then what it accepts to the writer, the checks and the tables.

#include "write/regs/writer.hpp"

#include <tilehal/description/check.hpp>
#include <tilehal/description/page_reader.hpp>
#include <tilehal/description/regs_reader.hpp>
#include <tilehal/description/tables.hpp>

#include <cstdio>
#include <cstdlib>

namespace {

void require(bool holds, const char* what) {
  if (holds)
    return;
  std::fprintf(stderr, "does not hold: %s\n", what);
  std::abort();
}

}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace tilehal::description;
  const reading read = READER({reinterpret_cast<const char*>(data), size}, "input");
  for (const diagnostic& each : read.found)
    require(each.where.line >= 1 && each.where.line <= size + 1, "a diagnostic names a line");
  if (!read.ok())
    return 0;

  const std::string converted = codegen::write_regs(read.result);
  const reading again = read_regs(converted);
  require(again.ok(), "what was converted can be read");
  require(codegen::write_regs(again.result) == converted, "converting loses nothing");

  if (check(read.result).empty()) {
    const tables built{read.result};
    require(built.modules().size() <= read.result.modules.size(), "the tables add no module");
  }
  return 0;
}
