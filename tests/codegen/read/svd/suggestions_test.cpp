#include "sample.hpp"

#include "defects/suggest.hpp"

#include <sstream>

using namespace sample;

namespace {

/// The rules that `check` suggests, without their comments, each followed by ";".
std::string suggested(const loaded& chip) {
  std::istringstream overlay{codegen::suggest_overlay(chip.result)};
  std::string rules;
  for (std::string line; std::getline(overlay, line);)
    if (line.starts_with("set "))
      rules += line.substr(0, line.find("  #")) + ';';
  return rules;
}

std::string suggested(const std::string& registers) { return suggested(with_registers(registers)); }

const std::string two_flags = bits("A", "0:0") + bits("B", "1:1");

}

TEST_CASE("a field that takes one value is suggested as a key") {
  const auto only = [](int number) {
    return tag("writeConstraint", tag("range", tag("minimum", number) + tag("maximum", number)));
  };
  const std::string listed = tag("writeConstraint", tag("useEnumeratedValues", "true"));
  CHECK(suggested(reg("R", 0, bits("KEY", "31:16", only(0x5A5A)) + two_flags)) ==
        "set P.R.KEY always 0x5a5a;");
  CHECK(suggested(reg("R", 0, bits("KEY", "15:8", listed + values(value("GO", "0xA5"))))) ==
        "set P.R.KEY always 0xa5;");
  for (const std::string& other :
       {bits("F", "1:0", listed + values(value("A", "1") + value("B", "2"))),
        bits("F", "0:0", only(1) + tag("modifiedWriteValues", "oneToClear")),
        bits("F", "0:0", only(1) + tag("access", "write-only"))})
    CHECK(suggested(reg("R", 0, other)) == "");
}

TEST_CASE("Raspberry Pi's aliases are suggested for the blocks that have them") {
  loaded chip{file(peripheral("RESETS", 0x4000C000, reg("R", 0)) +
                   peripheral("DPRAM", 0x50100000, reg("R", 0)) +
                   peripheral("OTP_DATA", 0x40130000, reg("R", 0)) +
                   peripheral("PIO0", 0x50200000, reg("R", 0)) +
                   named("peripheral", "SIO", tag("baseAddress", "0xD0000000") + reg("R", 0)))};
  CHECK(suggested(chip) == "");
  chip.result.name = "RP2040";
  CHECK(suggested(chip).starts_with("set RESETS|OTP_DATA|PIO0 aliases"));
  chip.result.name = "RP2350";
  CHECK(suggested(chip) == "set RESETS|PIO0 aliases set 0x2000 clear 0x3000 toggle 0x1000;");
}
