// Applies any bytes as an overlay. What it accepts goes through the checks, `.regs` and the
// emitter. Bytes before a form feed are the description; without one, it is a fixed chip.

#include "overlay/overlay.hpp"

#include "defects/likely_sharing.hpp"
#include "require.hpp"
#include "support/sharing.hpp"
#include "write/cpp/headers.hpp"
#include "write/regs/writer.hpp"

#include <tilehal/description/check.hpp>
#include <tilehal/description/regs_reader.hpp>

namespace {

constexpr std::string_view fixed_chip = R"(tilehal 1
module A at 0x1000
  register SR at 0 reset 1
    0 F0 w1c
    1 F1 w1c
    5:4 M
      0 OFF
  register L at 4
  register H at 8
  register C0_X at 0x10
    3:0 P0
    7:4 P1
  register C0_Y at 0x14 ro
  register C1_X at 0x18 reset 2
    3:0 P2
    7:4 P3
  register C1_Y at 0x1C ro
  cluster G{0..1} at 0x40 stride 8
    register GO at 0 wo
module B at 0x2000 like A
module C at 0x3000
  register SR at 0
    0 F0
  register L at 4 width 16
)";

}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace tilehal::description;
  const std::string_view input{reinterpret_cast<const char*>(data), size};
  const std::size_t split = input.find('\f');
  reading read = read_regs(split == input.npos ? fixed_chip : input.substr(0, split), "chip");
  if (read.ok())
    codegen::apply_overlay(read.result, input.substr(split + 1), "overlay", read.found);
  for (const diagnostic& each : read.found)
    require(each.where.line >= 1 && each.where.line <= size + 1, "a diagnostic names a line");
  if (!read.ok() || !check(read.result).empty())
    return 0;

  const std::string converted = codegen::write_regs(read.result);
  const reading again = read_regs(converted);
  require(again.ok(), "what was converted can be read");
  require(codegen::write_regs(again.result) == converted, "converting loses nothing");

  codegen::copy_with_shared_parts(read.result, read.found);
  if (!read.ok())
    return 0;
  codegen::emit_headers(read.result, "chip", read.found);
  codegen::suggest_families(read.result);
  codegen::suggest_folds(read.result);
  return 0;
}
