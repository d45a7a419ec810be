#include "sample.hpp"
#include "support/text_decoder.hpp"

#include "read/svd/number.hpp"

using namespace sample;
using tilehal::register_bits;
using tilehal::write_limit;

TEST_CASE("every spelling of a number") {
  const auto read = [](const char* spelling) { return codegen::svd::parse_number(spelling); };
  for (const char* ten : {"10", "+10", "010", "0xA", "0Xa", "#1010", "0b1010"})
    CHECK(read(ten).value().narrow() == 10);
  CHECK(read("4k").value().narrow() == 4096);
  CHECK(read("0x10M").value().narrow() == 16 << 20);
  CHECK(read("1G").value().narrow() == 1 << 30);
  CHECK(read("2t").value().narrow() == 1ULL << 41);
  CHECK(read("#1x0X").value() == codegen::svd::number{8, 5});
  CHECK(read("18446744073709551616").value().value == register_bits{0, 1});
  for (const char* bad : {"", "0x", "k", "-1", "FF", "#12", "1.5", "1 0", "0x1x", "#xk"})
    CHECK_FALSE(read(bad));
  CHECK_FALSE(read(("0x1" + std::string(64, '0')).c_str()));
}

TEST_CASE("size, access and reset are inherited from the nearest level") {
  const loaded chip{file(
      peripheral("P", 0,
                 reg("A", 0) +
                     cluster("C", 8, tag("access", "write-only") + reg("B", 0, tag("size", 8))),
                 tag("resetMask", "0x00ff")),
      tag("size", 16) + tag("access", "read-only") + tag("resetValue", "0x21"))};
  CHECK(chip.kinds() == "");
  CHECK(chip.at(0).width == 16);
  CHECK(access_words(chip.at(0).access).view() == "ro");
  CHECK(chip.at(0).reset == 0x21);
  CHECK(chip.at(0).reset_unknown == 0xff00);
  const member& inner = chip.at(1).members.at(0);
  CHECK(inner.width == 8);
  CHECK(access_words(inner.access).view() == "wo");
  CHECK(inner.reset_unknown == 0);
  CHECK(with_registers(reg("A", 0)).at(0).access_evidence == evidence::unknown);
}

TEST_CASE("a register of more than 64 bits goes in words of the device's width") {
  const loaded chip{
      file(peripheral("P", 0,
                      reg("KEY", 0, tag("size", 128) + tag("resetValue", "0x20000000000000001"))),
           tag("width", 16))};
  CHECK(chip.kinds() == "");
  CHECK(chip.at(0).access_width == 16);
  CHECK(chip.at(0).reset == register_bits{1, 2});
}

TEST_CASE("the three ways to give bits") {
  const loaded chip =
      with_registers(reg("R", 0,
                         bits("A", "3:1") + named("field", "B", tag("lsb", 4) + tag("msb", 9)) +
                             named("field", "C", tag("bitOffset", 12) + tag("bitWidth", 4)) +
                             named("field", "D", tag("bitOffset", 31))));
  CHECK(outline(chip.at(0)) == "A 3:1 rw, B 9:4 rw, C 15:12 rw, D 31:31 rw");
}

TEST_CASE("every access word and side effect, on a register or a field") {
  const char* const cases[][3] = {{"access", "read-write", "rw"},
                                  {"access", "read-only", "ro"},
                                  {"access", "write-only", "wo"},
                                  {"access", "writeOnce", "wo once"},
                                  {"access", "read-writeOnce", "rw once"},
                                  {"modifiedWriteValues", "oneToClear", "w1c"},
                                  {"modifiedWriteValues", "oneToSet", "w1s"},
                                  {"modifiedWriteValues", "oneToToggle", "w1t"},
                                  {"modifiedWriteValues", "zeroToClear", "w0c"},
                                  {"modifiedWriteValues", "zeroToSet", "w0s"},
                                  {"modifiedWriteValues", "zeroToToggle", "w0t"},
                                  {"modifiedWriteValues", "clear", "wclear"},
                                  {"modifiedWriteValues", "set", "wset"},
                                  {"modifiedWriteValues", "modify", "rw"},
                                  {"readAction", "clear", "rw rclear"},
                                  {"readAction", "set", "rw rset"},
                                  {"readAction", "modify", "rw rmodify"},
                                  {"readAction", "modifyExternal", "rw rexternal"}};
  for (const auto& [name, word, expected] : cases) {
    const loaded chip = with_registers(reg("A", 0, bits("F", "0:0", tag(name, word))) +
                                       reg("B", 4, tag(name, word) + bits("F", "0:0")));
    CHECK(chip.kinds() == "");
    CHECK(outline(chip.at(0)) == std::string{"F 0:0 "} + expected);
    CHECK(outline(chip.at(1)) == outline(chip.at(0)));
  }
}

TEST_CASE("a field's write constraint replaces its register's") {
  const auto constraint = [](const std::string& body) { return tag("writeConstraint", body); };
  const loaded chip = with_registers(reg(
      "R", 0,
      constraint(tag("useEnumeratedValues", "true")) +
          bits("A", "3:0", constraint(tag("range", tag("minimum", 2) + tag("maximum", 4)))) +
          bits("B", "4:4", constraint(tag("writeAsRead", 1))) +
          bits("C", "5:5", values(value("ON", "1"))) +
          bits("D", "6:6", constraint(tag("writeAsRead", "false")) + values(value("ON", "1")))));
  const auto& fields = chip.at(0).fields;
  CHECK(fields.at(0).limit == write_limit::range);
  CHECK(fields.at(0).minimum == 2);
  CHECK(fields.at(0).maximum == 4);
  CHECK(fields.at(1).limit == write_limit::as_read);
  CHECK(fields.at(2).limit == write_limit::enumerated);
  CHECK(fields.at(3).limit == write_limit::none);
}

TEST_CASE("dim lists, ranges and arrays") {
  const auto last_name = [](const std::string& name, const std::string& index) {
    const loaded chip = with_registers(reg(name, 0, dim("3", 4, index)));
    CHECK(chip.kinds() == "");
    return std::string{element_name(chip.at(0).name, chip.at(0).array, 2).view()};
  };
  CHECK(last_name("R[%s]", "") == "R[2]");
  CHECK(last_name("R%s", "3-5") == "R5");
  CHECK(last_name("%s_R", "B-D") == "D_R");
  CHECK(last_name("R_%s_X", "RX, TX,\n ALL") == "R_ALL_X");
  CHECK(last_name("R%s", "1,2,4") == "R4");
  CHECK(last_name("R%s", "00,01,02") == "R02");
  CHECK(with_registers(reg("R%s", 0, dim("3", 4, "1,2,3"))).at(0).array.first == 1);
}

TEST_CASE("dimArrayIndex becomes an enum of the device") {
  const loaded chip = with_registers(
      reg("R[%s]", 0,
          dim("2", 4) + tag("dimArrayIndex", tag("headerEnumName", "PORT") + value("LEFT", "0") +
                                                 value("RIGHT", "1"))));
  CHECK(chip.result.enumerations.at(0).name == "PORT");
  CHECK(outline(chip.result.enumerations.at(0).enumerators) == "LEFT=0 RIGHT=1");
}

TEST_CASE("derived peripherals share a layout, unless they change it") {
  const std::string irq = named("interrupt", "U0", tag("value", 7));
  const loaded chip{file(peripheral("EARLY<U0", 0x100) +
                         peripheral("U0", 0x200, reg("A", 0) + reg("B", 4) + reg("C", 8), irq) +
                         peripheral("U%s<EARLY", 0x300, "", dim("2", 0x100, "1-2")) +
                         peripheral("HALF<U0", 0x500, "", tag("size", 16)) +
                         peripheral("HALF2<HALF", 0x600) +
                         peripheral("MORE<U0", 0x700, reg("A", 12) + reg("NEW", 4)))};
  CHECK(chip.kinds() == "derived-replaces?");
  std::string layouts;
  for (const module& each : chip.result.modules)
    layouts +=
        text{each.name, '@', hex{each.place.address}, ':', each.like, each.interrupts.size(), ' '}
            .view();
  CHECK(layouts == "EARLY@0x100:U00 U0@0x200:1 U1@0x300:U00 U2@0x400:U00 HALF@0x500:0 "
                   "HALF2@0x600:HALF0 MORE@0x700:0 ");
  CHECK(chip.result.modules[1].interrupts.at(0).number == 7);
  CHECK(chip.at(0, 4).width == 16);
  std::string merged;
  for (const member& each : chip.result.modules[6].members)
    merged += text{each.name, each.offset, ' '}.view();
  CHECK(merged == "C8 A12 NEW4 ");
}

TEST_CASE("derivedFrom by name and by path, at every level") {
  const std::string source = cluster(
      "CH[%s]", 0,
      dim("2", 16) + cluster("IN", 0,
                             reg("R", 0,
                                 tag("size", 16) + bits("F", "5:2", tag("access", "read-only")) +
                                     bits("G", "8:8"))));
  for (const std::string array : {"CH[%s]", "CH", "CH[1]", "CH1"}) {
    const loaded chip{file(peripheral("A", 0, source) + peripheral("B<A", 0x100) +
                           peripheral("C", 0x200,
                                      cluster("ONE<B." + array, 0) +
                                          reg("R<A." + array + ".IN.R", 32, bits("H", "9:8")) +
                                          reg("S", 36,
                                              named("field", "F<R.F", tag("bitOffset", 8)) +
                                                  named("field", "G<F", tag("bitOffset", 16)))))};
    CHECK(chip.kinds() == "");
    CHECK(chip.at(0, 2).array.count == 0);
    CHECK(chip.at(0, 2).members.at(0).members.at(0).name == "R");
    CHECK(chip.at(1, 2).width == 16);
    CHECK(outline(chip.at(1, 2)) == "F 5:2 ro, H 9:8 rw");
    CHECK(outline(chip.at(2, 2)) == "F 11:8 ro, G 19:16 ro");
  }
}

TEST_CASE("a set of values is found by as much of its path as is given, nearest first") {
  const auto set = [](const std::string& name) {
    return named("enumeratedValues", "E", value(name, "1"));
  };
  const auto derived = [&](const std::string& path) {
    const loaded chip{file(
        peripheral("A", 0, reg("R", 0, bits("F", "0:0", set("FAR")))) +
        peripheral(
            "B", 16,
            reg("S", 0, bits("G", "0:0", set("NEAR"))) +
                reg("T", 4, bits("H", "0:0", "<enumeratedValues derivedFrom='" + path + "'/>"))))};
    return outline(chip.at(1, 1).fields.at(0).enumerators);
  };
  for (const char* path : {"E", "G.E", "S.G.E"})
    CHECK(derived(path) == "NEAR=1");
  for (const char* path : {"F.E", "R.F.E", "A.R.F.E"})
    CHECK(derived(path) == "FAR=1");
}

TEST_CASE("defaults, don't-care bits, and read and write sets") {
  const auto read = [](const std::string& sets) {
    const loaded chip = with_registers(reg("R", 0, bits("F", "2:0", sets)));
    CHECK(chip.kinds() == "");
    return outline(chip.at(0).fields.at(0).enumerators);
  };
  CHECK(read(values(value("REST", "default") + value("LOW", "#0xx") + value("FOUR", "4"))) ==
        "REST=5 LOW=0 FOUR=4");
  CHECK(read(values(value("EVEN", "#xx0") + value("ODD", "#xx1") + value("NONE", "default"))) ==
        "EVEN=0 ODD=1");
  CHECK(read(values(tag("usage", "read") + value("OFF", "0") + value("ON", "1")) +
             values(tag("usage", "write") + value("OFF", "0") + value("ON", "2"))) ==
        "OFF=0 ON=1r ON_write=2w");
}

TEST_CASE("a file reads the same however it was saved, and its lines are right") {
  const std::string xml = file(
      peripheral("P", 0,
                 reg(" A\t", 0,
                     tag("description",
                         "caf\xE9 \xE9\xE9\xE9\xE9\xE9\xE9\n\n &lt;b<![CDATA[>]]> x<!-- y -->z")) +
                     "\n<x/>\n"));
  std::string utf8 = "\xEF\xBB\xBF", little = "\xFF\xFE", big = "\xFE\xFF";
  for (const char each : xml) {
    utf8 += each == '\n' ? "\r\n" : each == '\xE9' ? "é" : std::string{each};
    little += {each, '\0'};
    big += {'\0', each};
  }
  for (const std::string& saved :
       {utf8, little, big, "<?xml version='1.0' encoding='ISO-8859-1'?>" + xml}) {
    const loaded chip{std::string{codegen::text_decoder{}.decode(saved, true)}};
    CHECK(chip.at(0).name == "A");
    CHECK(chip.at(0).summary == "café éééééé <b> xz");
    CHECK(chip.at(0).where.line == 3);
    CHECK(chip.found.at(0).where.line == 6);
  }
}

TEST_CASE("a reset value is unknown unless some level states it and the mask covers it") {
  const auto unknown = [](const std::string& own, const std::string& inherited = "") {
    return loaded{file(peripheral("P", 0, reg("R", 0, own)), inherited)}.at(0).reset_unknown;
  };
  const std::string five = tag("resetValue", 5);
  CHECK(unknown("") == 0xFFFF'FFFF);
  CHECK(unknown(tag("resetMask", "0xFFFFFFFF")) == 0xFFFF'FFFF);
  CHECK(unknown(five + tag("resetMask", 0)) == 0xFFFF'FFFF);
  CHECK(unknown(five + tag("resetMask", "0xFF")) == 0xFFFF'FF00);
  CHECK(unknown(five) == 0);
  CHECK(unknown("", five) == 0);
  for (const std::string& faulty : {tag("resetValue", "0x1Q"), tag("resetvalue", 1),
                                    tag("resetMask", "all"), five + tag("resetValue", 6)})
    CHECK_MESSAGE(unknown(faulty, five) == 0xFFFF'FFFF, faulty);
}

TEST_CASE("a derived register takes its base's defaults only where its own place has none") {
  const auto derived = [](const std::string& own_defaults) {
    const loaded chip{
        file(peripheral("A", 0, reg("R", 0), tag("size", 16) + tag("access", "read-only")) +
             peripheral("B", 16, reg("S<A.R", 0), own_defaults))};
    const member& heir = chip.result.modules.at(1).members.at(0);
    return std::pair{heir.width, heir.access.writable};
  };
  CHECK(derived("") == std::pair{16U, false});
  CHECK(derived(tag("size", 8) + tag("access", "read-write")) == std::pair{8U, true});
}

TEST_CASE("a 64-bit register on a 4-byte boundary is kept, in words") {
  const loaded chip{
      file(peripheral("P", 0, reg("A", 4, tag("size", 64)) + reg("B", 16, tag("size", 64))))};
  CHECK((!chip.at(0).omitted && word_bits(chip.at(0)) == 32));
  CHECK(word_bits(chip.at(1)) == 64);
}

TEST_CASE("offsets that count a wider unit are not taken for bytes") {
  const auto with_offset = [](int second) {
    return loaded{
        file(peripheral("P", 0, reg("A", 0) + reg("B", second)), tag("addressUnitBits", 32))};
  };
  CHECK(with_offset(4).ok());
  CHECK(with_offset(4).kinds() == "address-unit");
  CHECK_FALSE(with_offset(1).ok());
}

TEST_CASE("a line break that a description spells with a backslash becomes a space") {
  const loaded chip{file(peripheral("P", 0, reg("R", 0, tag("description", "One\\n two\\n"))))};
  CHECK(chip.at(0).summary == "One two");
}
