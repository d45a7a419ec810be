#include "sample.hpp"

#include <tilehal/description/limits.hpp>
#include <tilehal/description/regs_reader.hpp>

using namespace sample;

TEST_CASE("a faulty field costs no more than itself") {
  const std::string flag = tag("modifiedWriteValues", "oneToClear"),
                    ro = tag("access", "read-only");
  const auto range = [](int minimum, int maximum) {
    return tag("writeConstraint", tag("range", tag("minimum", minimum) + tag("maximum", maximum)));
  };
  const std::string cases[][3] = {
      {bits("A", "32:30"), "field-past-register", ", A 32:30 rw omitted"},
      {bits("A", "4:7"), "bad-bits", ", A 7:4 rw omitted"},
      {bits("A", "x:y"), "bad-bits", ""},
      {named("field", "A", ""), "bad-bits", ""},
      {named("field", "A", tag("bitOffset", 4) + tag("bitWidth", 0)), "bad-bits", ""},
      {bits("A", "7:4", tag("lsb", 4) + tag("msb", 6)), "bad-bits", ", A 6:4 rw omitted"},
      {bits("A", "7:4", tag("bitWidth", 8)), "bad-bits", ", A 7:4 rw omitted"},
      {bits("A", "7:4", tag("lsb", 5)), "bad-bits", ", A 7:4 rw omitted"},
      {bits("A", "7:4", tag("bitWidth", 4) + tag("msb", 7)), "", ", A 7:4 rw"},
      {named("field", "A", tag("bitOffset", 4) + tag("msb", 7)), "bad-bits", ", A 4:4 rw omitted"},
      {bits("A", "7:4", tag("bitRange", "[6:4]")), "element-repeated", ", A 7:4 rw omitted"},
      {bits("A", "4:4", ro + tag("access", "read-write")), "unknown-access element-repeated",
       ", A 4:4 ro locked"},
      {bits("A", "4:4", ro + ro), "", ", A 4:4 ro"},
      {bits("A", "4:4", tag("access", "write")), "odd-spelling", ", A 4:4 wo"},
      {bits("A", "4:4", tag("access", "read-writeonce")), "odd-spelling", ", A 4:4 rw once"},
      {bits("A", "4:4", tag("access", "rc_w1")), "unknown-access", ", A 4:4 wunknown"},
      {bits("A", "4:4", tag("modifiedWriteValues", "w1c")), "unknown-access", ", A 4:4 wunknown"},
      {bits("A", "4:4", tag("acess", "read-only")), "element-unknown", ", A 4:4 rw"},
      {bits("A<NOWHERE", "4:4"), "derived-from-unknown unknown-access", ", A 4:4 wunknown omitted"},
      {bits("A%s", "5:4", dim("2", 1)), "bad-array", ", A%s 5:4 rw omitted"},
      {bits("A", "5:4", range(1, 9)), "bad-range", ", A 5:4 rw"},
      {bits("A", "5:4", range(8, 9)), "bad-range", ", A 5:4 rw locked"},
      {bits("A", "5:4") + bits("B", "6:5"), "field-overlap", ", A 5:4 rw locked, B 6:5 rw locked"},
      {bits("A", "4:4") + bits("B", "5:5") + bits("C", "5:4"), "field-overlap",
       ", A 4:4 rw locked, B 5:5 rw locked, C 5:4 rw locked"},
      {bits("A", "5:4", ro) + bits("B", "5:4", tag("access", "write-only")), "field-overlap",
       ", A 5:4 ro, B 5:4 wo"},
      {bits("RESERVED", "31:4") + bits("B", "5:4", flag), "field-overlap",
       ", RESERVED 31:4 rw omitted, B 5:4 w1c"},
      {bits("A", "5:4") + bits("A", "5:4"), "field-overlap", ", A 5:4 rw, A 5:4 rw omitted"}};
  for (const auto& [fields, kinds, rest] : cases) {
    INFO(fields);
    const loaded chip = with_registers(reg("R", 0, bits("GOOD", "0:0") + fields));
    CHECK(chip.kinds() == kinds);
    CHECK(outline(chip.at(0)) == "GOOD 0:0 rw" + rest);
    CHECK_FALSE(chip.at(0).locked);
    CHECK_FALSE(chip.at(0).omitted);
    for (const diagnostic& each : chip.found) {
      CHECK(each.where.file == "d.svd");
      CHECK(each.where.line >= 5);
    }
  }
  CHECK(with_registers(reg("R", 0, bits("GOOD", "0:0") + named("field", "A", flag))).at(0).locked);
}

TEST_CASE("a writable field in a read-only register stays writable") {
  const loaded chip =
      with_registers(reg("R", 0,
                         tag("access", "read-only") +
                             bits("A", "0:0", tag("access", "read-write")) + bits("B", "1:1")));
  CHECK(chip.kinds() == "writable-in-read-only");
  CHECK(outline(chip.at(0)) == "A 0:0 rw, B 1:1 ro");
}

TEST_CASE("a faulty enumerator costs no more than itself") {
  const std::string cases[][3] = {
      {value("BIG", "4"), "enumerator-too-wide", ""},
      {value("BIG", "#x00"), "enumerator-too-wide", ""},
      {value("WORD", "one"), "bad-number", ""},
      {named("enumeratedValue", "NONE", ""), "element-missing", ""},
      {value("OFF", "0"), "repeated-name", ""},
      {value("Off", "1") + value("OFF_2", "2"), "repeated-name", " off_3=1 OFF_2=2"},
      {value("IDLE", "0"), "", " IDLE=0"}};
  for (const auto& [more, kinds, rest] : cases) {
    const loaded chip =
        with_registers(reg("R", 0, bits("F", "1:0", values(value("OFF", "0") + more))));
    CHECK(chip.kinds() == kinds);
    CHECK(outline(chip.at(0).fields.at(0).enumerators) == "OFF=0" + rest);
  }
}

TEST_CASE("a faulty register costs no more than itself") {
  const std::string cases[][3] = {
      {reg("B", 6), "misaligned", "omitted"},
      {reg("B", 4, tag("size", 0)), "bad-width", "omitted"},
      {reg("B", 4, tag("size", 512)), "bad-width", "omitted"},
      {reg("B", 4, tag("size", "wide")), "bad-number", "omitted"},
      {reg("B", 4, tag("addressOffset", 8)), "element-repeated", "omitted"},
      {reg("B", 4, tag("addressOffset", "0x04")), "", ""},
      {named("register", "B", ""), "element-missing", "absent"},
      {reg("B<C", 4), "derived-from-unknown", "omitted"},
      {reg("B%s", 4), "element-missing", "omitted"},
      {reg("B%s", 4, dim("0", 4)), "bad-dim", "omitted"},
      {reg("B%s", 4, dim("2", 0)), "register-overlap", "omitted"},
      {reg("B%s", 4, dim("2", 4, "X,Y,Z")), "bad-dim", "omitted"},
      {reg("B", 4, dim("2", 4)), "bad-dim", ""},
      {reg("B", 0), "register-overlap", "alternate"},
      {reg("B", 0, tag("alternateRegister", "A0")), "", "alternate"},
      {reg("A0", 0, tag("alternateGroup", "G")), "", "alternate A0_G"},
      {reg("A0", 4), "repeated-name", " a0_2"},
      {reg("A%s", 4, dim("2", 4)), "repeated-name", " a"},
      {reg("B", 5, tag("size", 1)), "", ""}};
  for (const auto& [second, kinds, fate] : cases) {
    INFO(second);
    const loaded chip = with_registers(reg("A0", 0) + second);
    CHECK(chip.kinds() == kinds);
    CHECK_FALSE(chip.at(0).omitted);
    const auto& members = chip.result.modules.at(0).members;
    const member& last = members.back();
    CHECK(text{members.size() == 1 ? "absent" : "", last.omitted ? "omitted" : "",
               last.alternate ? "alternate" : "", last.identifier.empty() ? "" : " ",
               last.identifier}
              .view() == fate);
  }
}

TEST_CASE("a faulty peripheral does not cost those derived from it") {
  const std::string registers = reg("WORD", 0) + reg("BYTE", 4, tag("size", 8));
  const loaded twice{
      file(peripheral("A", 0, registers, tag("baseAddress", 16)) + peripheral("B<A", 32))};
  CHECK(twice.kinds() == "element-repeated");
  CHECK(twice.result.modules.at(0).omitted);
  CHECK_FALSE(twice.result.modules.at(1).omitted);
  CHECK(twice.at(0, 1).name == "WORD");

  const loaded odd{file(peripheral("A", 1, registers) + peripheral("B<A", 32))};
  CHECK(odd.ok());
  CHECK(odd.at(0, 0).omitted);
  CHECK_FALSE(odd.at(1, 0).omitted);
  CHECK_FALSE(odd.at(0, 1).omitted);

  const loaded same{file(peripheral("A", 0, registers) + peripheral("B<A", 0) +
                         peripheral("A", 32, reg("OWN", 0)))};
  CHECK(same.kinds() == "repeated-name module-overlap");
  CHECK(same.result.modules.at(1).alternate);
  CHECK(same.result.modules.at(2).identifier == "a_2");
}

TEST_CASE("in .regs the same faults are errors") {
  reading regs =
      read_regs("tilehal 1\nmodule m at 0\n  register r at 0\n    1:0 a\n    1 b\n", "d.regs");
  codegen::repair_defects(regs.result, {"d.svd"}, regs.found);
  REQUIRE_FALSE(regs.ok());
  CHECK(regs.found.at(0).kind == "field-overlap");
}

TEST_CASE("what is no SVD is refused, with the line") {
  const std::string whole = file(peripheral("P", 0, reg("A", 0) + reg("B", 4)));
  const loaded cut{whole.substr(0, whole.size() - 50)};
  CHECK(cut.kinds() == "xml!");
  CHECK(cut.found.at(0).where.line == 4);
  CHECK(loaded{std::string{whole}.insert(30, 1, '\0')}.found.at(0).message.view().starts_with(
      "the file has a null byte"));
  CHECK(loaded{""}.kinds() == "xml!");
  CHECK(loaded{whole + whole}.kinds() == "xml!");
  CHECK(loaded{"<html><body/></html>"}.kinds() == "not-svd!");
  CHECK(loaded{file("")}.kinds() == "no-peripherals!");
}

TEST_CASE("a derivedFrom cycle is refused at every level") {
  CHECK(loaded{file(peripheral("A<B", 0) + peripheral("B<A", 4))}.kinds() == "derived-from-cycle!");
  CHECK(with_registers(reg("A<A", 0)).kinds() == "derived-from-cycle!");
  CHECK(with_registers(reg("A<P.A", 0)).kinds() == "derived-from-cycle!");
  CHECK(with_registers(cluster("A<P.B", 0) + cluster("B<A", 4)).kinds() == "derived-from-cycle!");
  CHECK(with_registers(reg("R", 0, bits("A<B", "0:0") + bits("B<A", "1:1"))).kinds() ==
        "derived-from-cycle!");
  CHECK(with_registers(reg("R", 0,
                           bits("A", "0:0", named("enumeratedValues", "X<Y", "")) +
                               bits("B", "1:1", named("enumeratedValues", "Y<X", ""))))
            .kinds() == "derived-from-cycle!");
  CHECK(with_registers(cluster("A", 0, cluster("B<P.A", 0))).kinds() == "limit!");
}

TEST_CASE("a file past a limit is refused before it is expanded") {
  for (const char* huge : {"65537", "4G", "0xFFFFFFFFFFFFFFFFFF"})
    CHECK(with_registers(reg("R%s", 0, dim(huge, 4))).kinds() == "limit!");
  CHECK(with_registers(cluster("C%s", 0, dim("64k", 1 << 18) + reg("R%s", 0, dim("64k", 4))))
            .kinds() == "limit!");
  CHECK(loaded{file(peripheral("P%s", 0, reg("R", 0), dim("20000", 4)))}.kinds() == "limit!");

  std::string fields;
  for (unsigned count = 0; count <= limits::fields_per_register; ++count)
    fields += bits("F", "0:0");
  CHECK(with_registers(reg("R", 0, fields)).kinds() == "limit!");

  std::string nested = reg("R", 0);
  for (unsigned depth = 0; depth < limits::cluster_depth; ++depth)
    nested = cluster("C", 0, nested);
  CHECK(with_registers(nested).kinds() == "");
  CHECK(with_registers(cluster("C", 0, nested)).kinds() == "limit!");

  std::string chain = reg("R0", 0);
  for (int link = 1; link <= int{limits::derivation_depth}; ++link)
    chain += reg(std::string{text{'R', link, "<R", link - 1}.view()}, 4 * link);
  CHECK(with_registers(chain).kinds() == "");
  CHECK(with_registers(chain + reg("LAST<R256", 0x1000)).kinds() == "limit!");

  // Each cluster holds ten copies of the one before it: 10^12 registers from 10 kB.
  std::string copies = cluster("L0", 0, reg("R", 0));
  for (int level = 1; level <= 12; ++level) {
    std::string inside;
    for (int copy = 0; copy < 10; ++copy)
      inside += cluster(std::string{text{'C', copy, "<P.L", level - 1}.view()}, 0);
    copies += cluster(std::string{text{'L', level}.view()}, 0, inside);
  }
  CHECK(with_registers(copies).kinds() == "limit!");
}

TEST_CASE("a property that has no effect where it stands is reported") {
  for (const std::string& registers :
       {reg("R", 0, bits("A", "3:0", tag("resetMask", 5))),
        reg("R", 0, bits("A", "3:0", tag("size", 8))), reg("R", 0, tag("bitWidth", 16)),
        reg("R", 0, bits("A", "3:0", tag("usage", "read"))),
        reg("R", 0, bits("A", "3:0", values(value("X", "1") + tag("access", "read-only")))),
        cluster("C", 0, tag("baseAddress", 64) + reg("R", 0)),
        tag("addressOffset", 64) + reg("R", 0)})
    CHECK(with_registers(registers).kinds() == "element-unknown");
}

TEST_CASE("a field's reset value is used, unless its register states one") {
  const std::string fields = bits("A", "7:4", tag("resetValue", 3)) +
                             bits("B%s", "8:8", dim("2", 2) + tag("resetValue", 1));
  const loaded alone = with_registers(reg("R", 0, fields));
  CHECK(alone.kinds() == "field-reset field-reset");
  CHECK(alone.at(0).reset == 0x530);
  CHECK(alone.at(0).reset_unknown == 0xFFFF'FA0F);
  CHECK(
      loaded{file(peripheral("P", 0, reg("R", 0, fields)), tag("resetValue", 0xFF))}.at(0).reset ==
      0x53F);

  const loaded both = with_registers(reg("R", 0, tag("resetValue", 0x100) + fields));
  CHECK(both.kinds() == "field-reset field-reset");
  CHECK(both.at(0).reset == 0x100);
  CHECK(both.at(0).reset_unknown == 0x4F0); // where the two disagree

  const loaded wide = with_registers(reg("R", 0, bits("A", "7:4", tag("resetValue", 0x30))));
  CHECK(wide.kinds() == "bad-number");
  CHECK(wide.at(0).reset == 0);
}
