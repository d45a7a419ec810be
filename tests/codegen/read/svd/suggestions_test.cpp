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

std::string about(const std::string& words) { return tag("description", words); }

const std::string two_flags = bits("A", "0:0") + bits("B", "1:1");

}

TEST_CASE("set, clear and toggle registers are found by their neighbours' names") {
  const std::string pins = bits("PINS", "29:0");
  CHECK(suggested(reg("OUT", 0, pins) + reg("OUT_SET", 4, pins) + reg("OUT_XOR", 8, pins)) ==
        "set P.OUT_SET w1s;set P.OUT_XOR w1t;");
  CHECK(suggested(reg("IFS", 0, two_flags) + reg("IFC", 4, two_flags)) ==
        "set P.IFS w1s;set P.IFC w1c;");
  const std::string mixed = bits("MODE", "3:0") + bits("ON", "31:31");
  CHECK(suggested(reg("CTRL", 0, mixed) + reg("CTRL_SET", 4, mixed) + reg("CTRL_CLR", 8, mixed)) ==
        "set P.CTRL_SET w1s;set P.CTRL_CLR w1c;");
}

TEST_CASE("a register that holds a setting gets no suggestion, whatever its name") {
  for (const std::string& fields :
       {bits("CHANNEL", "7:0") + bits("ON", "31:31"), bits("CHANNEL", "7:0"),
        bits("ROUTE", "31:0", values(value("LEFT", "3")))})
    CHECK(suggested(reg("ROUTE_SET", 0, fields) + reg("ROUTE_CLR", 4, fields)) == "");
  const std::string seconds = bits("SECONDS", "31:0");
  CHECK(suggested(reg("TIME", 0, seconds) + reg("TIME_SET", 4, seconds)) == "");
}

TEST_CASE("a flag is found by its own description") {
  const auto described = [](const std::string& words) {
    return suggested(reg("STATUS", 0, bits("ON", "0:0") + bits("DONE", "1:1", about(words))));
  };
  for (const char* words : {"Done. Write 1 to clear.", "It is cleared by writing a '1' to it",
                            "Writing a logic one to this bit will clear the interrupt"})
    CHECK(described(words) == "set P.STATUS.DONE w1c;");
  for (const char* words : {"Write 0 to clear", "Write 1 to start", "Write 10 to clear",
                            "To start, write 1. Cleared by hardware"})
    CHECK(described(words) == "");
}

TEST_CASE("a register that clears flags is found by its own name") {
  for (const std::string name : {"ICR", "IFCR", "LIFCR", "RCC_ICR", "INTFLAG", "CHINTFLAG"})
    for (const std::string& access : {tag("access", "read-write"), tag("access", "write-only")})
      CHECK(suggested(reg(name, 0, access + two_flags)) == "set P." + name + " w1c;");
  CHECK(suggested(reg("SCR", 0, about("Status clear register") + two_flags)) == "set P.SCR w1c;");
  for (const std::string& other :
       {reg("ICR", 0, about("Input capture register") + two_flags),
        reg("ICR", 0, bits("N", "15:0")), reg("EXTICR1", 0, two_flags),
        reg("SCR", 0, about("System control") + two_flags),
        reg("ICR", 0, tag("access", "read-only") + two_flags),
        reg("ICR", 0, tag("modifiedWriteValues", "zeroToClear") + two_flags)})
    CHECK(suggested(other) == "");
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

TEST_CASE("the RP2040's aliases are suggested for the blocks that have them") {
  loaded chip{file(peripheral("RESETS", 0x4000C000, reg("R", 0)) +
                   peripheral("DPRAM", 0x50100000, reg("R", 0)) +
                   peripheral("PIO0", 0x50200000, reg("R", 0)) +
                   named("peripheral", "SIO", tag("baseAddress", "0xD0000000") + reg("R", 0)))};
  CHECK(suggested(chip) == "");
  chip.result.name = "RP2040";
  CHECK(suggested(chip) == "set RESETS|PIO0 aliases set 0x2000 clear 0x3000 toggle 0x1000;");
}
