// Feeds any bytes to READER, which HEADER declares. What it accepts is repaired as a vendor's file
// is, and then goes on to the writer and the tables.

#include HEADER

#include "defects/repair.hpp"
#include "require.hpp"
#include "write/regs/writer.hpp"

#include <tilehal/description/check.hpp>
#include <tilehal/description/regs_reader.hpp>
#include <tilehal/description/tables.hpp>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace tilehal::description;
  reading read = READER({reinterpret_cast<const char*>(data), size}, "input");
  for (const diagnostic& each : read.found)
    require(each.where.line >= 1 && each.where.line <= size + 1, "a diagnostic names a line");
  if (read.ok())
    codegen::repair_defects(read.result, {"input"}, read.found);
  if (!read.ok())
    return 0;
  require(check(read.result).empty(), "what was repaired passes the checks");

  const std::string converted = codegen::write_regs(read.result);
  const reading again = read_regs(converted);
  require(again.ok(), "what was converted can be read");
  require(codegen::write_regs(again.result) == converted, "converting loses nothing");

  const tables built{read.result};
  require(built.modules().size() <= read.result.modules.size(), "the tables add no module");
  return 0;
}
