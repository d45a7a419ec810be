// Everything in a file is used, or has no bearing on access, or gets a diagnostic.

#include "sample.hpp"
#include "support/texts.hpp"

using namespace sample;
using doctest::Contains;
using support::replaced;

namespace {

std::string access(const std::string& word) { return tag("access", word); }

std::string names(const std::vector<member>& members) {
  text all;
  for (const member& each : members)
    all << each.name << ' ';
  return std::string{all.view()};
}

}

TEST_CASE("a word that SVD lacks leaves the access unknown, until the warning's line settles it") {
  const std::string cases[][2] = {{access("read/clear"), "w1c"},
                                  {access("Read or Write 1 to Clear"), "w1c"},
                                  {access("rc_w0"), "w0c"},
                                  {access("special"), "rw"},
                                  {access("write-only") + access("read-write"), "wo"},
                                  {tag("modifiedWriteValues", "w1t"), "w1t"},
                                  {tag("modifiedWriteValue", "oneToSet"), "w1s"}};
  for (const auto& [stated, words] : cases) {
    INFO(stated);
    const std::string xml = file(peripheral(
        "P", 0,
        cluster("C%s", 0, dim("2", 4) + reg("R", 0, bits("A", "0:0") + bits("B", "1:1", stated)))));
    const loaded chip{xml};
    CHECK(chip.at(0).members.at(0).fields.at(1).access.on_write == tilehal::write_effect::unknown);
    CHECK(chip.overlay_line("unknown-access", "as in: ") == "set P.C{}.R.B " + words);

    const loaded freed{xml, chip.overlay_line("unknown-access", "as in: ")};
    CHECK(outline(freed.at(0).members.at(0)) == "A 0:0 rw, B 1:1 " + words);
    CHECK(freed.kinds().find("unknown-access") == std::string::npos);
  }
}

TEST_CASE("an unknown access is inherited, and a field's own access replaces it") {
  const loaded chip = with_registers(
      reg("R", 0, access("odd") + bits("A", "0:0") + bits("B", "1:1", access("read-write"))) +
      reg("S", 4, access("odd")));
  CHECK(chip.kinds() == "unknown-word unknown-access unknown-access");
  CHECK(outline(chip.at(0)) == "A 0:0 wunknown, B 1:1 rw");
  CHECK(chip.at(1).access.on_write == tilehal::write_effect::unknown);
  CHECK(with_registers(reg("R", 0, bits("A", "0:0") + named("field", "B", access("odd"))))
            .at(0)
            .locked);
}

TEST_CASE("a signed dataType signs a register, or its only field") {
  const auto typed = [](const std::string& type, const std::string& fields = "") {
    return with_registers(reg("R", 0, tag("dataType", type) + fields) + reg("COPY<R", 4));
  };
  CHECK(typed("int32_t").kinds() == "");
  CHECK(typed("int32_t").at(0).is_signed);
  CHECK(typed("int32_t").at(1).is_signed);
  CHECK(
      typed("int16_t", bits("F", "11:0") + bits("RESERVED", "31:12")).at(0).fields.at(0).is_signed);
  for (const char* type : {"uint32_t", "int32_t *"}) {
    CHECK_FALSE(typed(type).at(0).is_signed);
    CHECK(typed(type).kinds() == "");
  }
  CHECK(typed("float").kinds().starts_with("data-type?"));
  const loaded two = typed("int32_t", bits("A", "7:0") + bits("B", "15:8"));
  CHECK(two.kinds().starts_with("data-type?"));
  CHECK_FALSE(two.at(0).fields.at(0).is_signed);
}

TEST_CASE("a derived part keeps what it inherits in the other direction") {
  const std::string ro = access("read-only"), wo = access("write-only");
  const loaded chip{file(peripheral("A", 0, reg("RX", 0, ro) + reg("CTRL", 4)) +
                         peripheral("B<A", 16, reg("TX", 0, bits("D", "7:0", wo))) +
                         peripheral("C<B", 32, reg("RX2", 0, ro) + reg("MODE", 4)))};
  CHECK(names(chip.result.modules.at(1).members) == "RX CTRL TX ");
  CHECK(names(chip.result.modules.at(2).members) == "TX RX2 MODE ");
  CHECK(chip.kinds() == "derived-replaces? derived-replaces?");

  const loaded fields = with_registers(reg("A", 0, bits("RX", "7:0", ro) + bits("OLD", "8:8")) +
                                       reg("B<A", 4, bits("TX", "7:0", wo) + bits("NEW", "8:8")) +
                                       reg("C<B", 8, bits("MORE", "9:9")));
  CHECK(fields.kinds() == "");
  CHECK(outline(fields.at(2)) == "RX 7:0 ro, TX 7:0 wo, NEW 8:8 rw, MORE 9:9 rw");

  const auto in_group = [](const char* group) { return reg("M", 0, tag("alternateGroup", group)); };
  const loaded groups{
      file(peripheral("A", 0, in_group("X")) + peripheral("B<A", 16, in_group("Y")))};
  CHECK(names(groups.result.modules.at(1).members) == "M M ");
}

TEST_CASE("a register wider than the bus gets a note, whose line makes it words") {
  for (const auto& [bus, size] : {std::pair{32, 64}, {32, 40}, {16, 32}}) {
    const std::string xml =
        file(peripheral("P", 0, reg("R", 0, tag("size", size))), tag("width", bus));
    const loaded chip{xml};
    CHECK(chip.kinds() == "wider-than-bus?");
    const loaded mended{xml, chip.overlay_line("wider-than-bus", "says: ")};
    CHECK(mended.kinds() == "");
    CHECK(word_bits(mended.at(0)) == static_cast<unsigned>(bus));
  }
  CHECK(loaded{file(peripheral("P", 0, reg("R", 0, tag("size", 64))), tag("width", 64))}.kinds() ==
        "");
}

TEST_CASE("a read-only view of some bits locks nothing") {
  const std::string counter = bits("CNT", "31:0"),
                    flag = bits("WRAP", "31:31", access("read-only"));
  CHECK(outline(with_registers(reg("R", 0, counter + flag)).at(0)) == "CNT 31:0 rw, WRAP 31:31 ro");
  CHECK(outline(with_registers(reg("R", 0, flag + counter)).at(0)) == "WRAP 31:31 ro, CNT 31:0 rw");
}

TEST_CASE("the CPU's byte order is that of every register") {
  const auto with_cpu = [](const std::string& body) {
    return loaded{file(peripheral("P", 0, cluster("C", 0, reg("R", 0))),
                       tag("cpu", tag("name", "other") + tag("revision", "r0p0") + body))};
  };
  CHECK(with_cpu(tag("endian", "big")).kinds() == "");
  CHECK(with_cpu(tag("endian", "big")).at(0).members.at(0).big_endian);
  CHECK_FALSE(with_cpu(tag("endian", "little")).at(0).members.at(0).big_endian);
  CHECK(with_cpu(tag("endian", "selectable")).kinds() == "endian?");
  CHECK(with_cpu(tag("endian", "middle")).kinds() == "unknown-word");
  CHECK(with_cpu(tag("Endian", "big")).message(0) == Contains("did you mean <endian>?"));
}

TEST_CASE("a file is read in the encoding that it declares") {
  const std::string xml = file(peripheral("P", 0, reg("R", 0, tag("description", "5 \xB5s \x80"))));
  const auto declared = [&](const std::string& name) {
    return loaded{"<?xml version='1.0' encoding='" + name + "'?>" + xml};
  };
  CHECK(declared("windows-1252").kinds() == "");
  CHECK(declared("windows-1252").at(0).summary == "5 µs €");
  CHECK(declared("windows-1251").kinds() == "encoding");
  const loaded misfit = declared("utf-8");
  CHECK(misfit.kinds() == "encoding");
  CHECK(misfit.found.at(0).where.line == 3);
  CHECK(misfit.at(0).summary == "5 \uFFFDs \uFFFD");
  CHECK(declared("no-such-code").kinds() == "encoding");

  const std::string utf8 = replaced(xml, "\xB5s \x80", "µs");
  CHECK(loaded{"<!-- \xA9 -->" + utf8}.kinds() == "encoding?");
  const loaded saved_again{"<?xml version='1.0' encoding='UTF-16'?>" + utf8};
  CHECK(saved_again.kinds() == "");
  CHECK(saved_again.at(0).summary == "5 µs");
  CHECK(loaded{replaced(utf8, "\n", "\r")}.at(0).where.line == 3);
}

TEST_CASE("a fault in the first byte of a line is reported on that line") {
  const loaded chip{"<!--\n\xA9 the vendor -->" + file(peripheral("P", 0, reg("R", 0)))};
  REQUIRE(chip.kinds() == "encoding?");
  CHECK(chip.found.at(0).where.line == 2);
}

TEST_CASE("what SVD does not have is reported, with the nearest name") {
  const std::string cases[][4] = {
      {"<register>", "<register derivedfrom='A'>", "attribute-unknown",
       "did you mean derivedFrom?"},
      {"<register>", "<register size='8'>", "attribute-unknown", "the element <size>?"},
      {"<registers>", "<registers derivedFrom='Q'>", "attribute-unknown", "derivedFrom='Q'"},
      {"<addressOffset>", "<addressOffset unit='words'>", "attribute-unknown?", "unit='words'"},
      {"<register>", "<register><resetvalue>1</resetvalue>", "element-unknown", "<resetValue>?"},
      {"<register>", "<register>16 bits", "text-ignored?", "'16 bits'"},
      {"<register>", "<register><size><n>32</n></size>", "element-unknown?", "within <size>"},
      {"<register>", "<register><dimIncrement>4</dimIncrement>", "bad-dim?", "no <dim>"},
      {"<registers>", "<addressBlock><register/></addressBlock><registers>", "element-unknown",
       "<register>"},
      {"<register>",
       "<register>" + tag("writeConstraint", tag("range", tag("minimum", 1) + tag("maximum", 9))),
       "constraint-unused?", "add P.R VALUE bits 31:0 range 1..9"}};
  const std::string clean = file(peripheral("P", 0, reg("R", 0)));
  for (const auto& [from, to, kinds, words] : cases) {
    INFO(to);
    const loaded chip{replaced(clean, from, to)};
    REQUIRE(chip.kinds() == kinds);
    CHECK(chip.message(0) == Contains(words.c_str()));
  }
  CHECK(loaded{replaced(clean, "<device>",
                        "<device schemaVersion='1.3' xmlns:xs='x' "
                        "xs:noNamespaceSchemaLocation='y'>")}
            .kinds() == "");
}

TEST_CASE("a device that is left with no peripheral says why") {
  const loaded chip{file(named("peripheral", "P", '\n' + tag("baseAddress", "0x4000UL")))};
  CHECK(chip.kinds() == "bad-number no-peripherals!");
  CHECK(chip.message(0) == Contains("'0x4000UL' is no number, since SVD has no suffix"));
  CHECK(chip.found.at(0).where.line == 3);
}
