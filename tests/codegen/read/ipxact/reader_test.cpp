// The files in tests/reference/ipxact cover each edition's forms. These are the rest of the rules.
#include "codegen/read/outline.hpp"
#include "one_component.hpp"

namespace {

using outline::check_contains;
using tilehal::description::reading;

std::string tag(const std::string& name, const std::string& content) {
  return '<' + name + '>' + content + "</" + name.substr(0, name.find(' ')) + '>';
}

std::string field(const std::string& name, const std::string& more = "", int lsb = 0) {
  return tag("field", tag("name", name) + tag("bitOffset", std::to_string(lsb)) +
                          tag("bitWidth", "4") + more);
}

std::string reg(const std::string& name, const std::string& more = "",
                const std::string& offset = "0") {
  return tag("register",
             tag("name", name) + tag("addressOffset", offset) + tag("size", "32") + more);
}

std::string block(const std::string& content) {
  return tag("addressBlock",
             "<name>b</name><baseAddress>0</baseAddress><range>64</range><width>32</width>" +
                 content);
}

std::string parameter(const std::string& id, const std::string& value) {
  return tag("parameter parameterId='" + id + "'",
             tag("name", "name_of_" + id) + tag("value", value));
}

/// A component with one map, whose content starts on line 2.
reading component(const std::string& map, const std::string& rest = "",
                  const std::vector<std::string>& parameters = {}) {
  return read_one_component(
      tag("component xmlns='http://www.accellera.org/XMLSchema/IPXACT/1685-2022'",
          "<name>c</name>" + tag("memoryMaps", tag("memoryMap", "<name>m</name>\n" + map)) + rest),
      "c.xml", parameters);
}

/// A component whose only register has this offset.
reading at_offset(const std::string& offset, const std::string& parameters = "",
                  const std::vector<std::string>& overrides = {}) {
  return component(block(reg("r", "", "<![CDATA[" + offset + "]]>")), tag("parameters", parameters),
                   overrides);
}

std::uint64_t offset_in(const reading& read) {
  REQUIRE_MESSAGE(read.ok(), outline::diagnostics(read));
  return read.result.modules[0].members[0].members[0].offset;
}

}

TEST_CASE("numbers and expressions are signed, and do not wrap") {
  const std::pair<const char*, std::uint64_t> cases[] = {
      {"'h0C", 12},
      {"8'o17 + 'd1 + 4'b1_0", 18},
      {"32'h 10", 16},
      {"0xB50", 0xB50},
      {"#1F", 31},
      {"4k", 4096},
      {"0x2M", 2 << 20},
      {"1T", std::uint64_t{1} << 40},
      {"4*(2**30)", 0x1'0000'0000},
      {"4'hF + 4'h2", 17},
      {"(3 - 5) < 0 ? 1 : 2", 1},
      {"-7 / 2 + 10", 7},
      {"-7 % 4 + 10", 7},
      {"(-8 >>> 1) + 4'shF + 10", 5},
      {"$clog2(17) + $clog2(16) + $clog2(1)", 9},
      {"('hF0) / $pow(2,4) % $pow(2,64)", 15},
      {"(('hFF000000) >> 24) & {4{1'b1}}", 15},
      {"{1, 4'h2} + '0", 0x12},
      {"true + false", 1},
      {"longint'($pow(2, 33)) + int'(3)", 0x2'0000'0003}};
  for (const auto& each : cases)
    CHECK_MESSAGE(offset_in(at_offset(each.first)) == each.second, each.first);
}

TEST_CASE("parameters are found by ID, use each other, and can be overridden") {
  const std::string parameters =
      parameter("r", "level * 2") + parameter("level", "4") + parameter("unused", "6.67 ns");
  CHECK(offset_in(at_offset("r + level", parameters)) == 12);
  CHECK(offset_in(at_offset("r", parameters, {"level=8"})) == 16);
  CHECK(offset_in(at_offset("r", parameters, {"name_of_level='h10"})) == 32);
  check_contains(outline::diagnostics(at_offset("r", parameters, {"other=1"})),
                 "error parameter: --parameter other");
  check_contains(outline::diagnostics(at_offset("name_of_r", parameters)),
                 "name_of_r is the ID of no parameter; r is left out");
  check_contains(
      outline::diagnostics(at_offset("a", parameter("a", "b") + parameter("b", "a + 1"))),
      "a depends on itself");
  check_contains(outline::diagnostics(at_offset("-4")), "<addressOffset> is outside 0..");
}

TEST_CASE("constraints, enumerators, field arrays and byte order reach the model") {
  const auto device = [](const std::string& more) {
    return outline::device(component(block(reg("r", field("f", more)))));
  };
  const auto constraint = [](const std::string& content) {
    return tag("writeValueConstraint", content);
  };
  const std::string values = tag("enumeratedValues", tag("enumeratedValue usage='write'",
                                                         "<name>GO</name><value>'h2</value>"));
  check_contains(device(constraint("<minimum>1</minimum><maximum>9</maximum>")), "range 1..9");
  CHECK(device(constraint("<minimum>0</minimum><maximum>0</maximum>")) == device(""));
  check_contains(device(values + constraint(tag("useEnumeratedValues", "true"))),
                 "enumerated 2 GO write");
  check_contains(device(constraint(tag("writeAsRead", "true"))), "as-read");
  check_contains(device(tag("reserved", "1")), "as-read");
  check_contains(device(tag("access", "readOnly")), "f ro");
  check_contains(device("<array><dim>2</dim><bitStride>8</bitStride></"
                        "array><resets><reset><value>-1</value></reset></resets>"),
                 "reset 0xF0F 3:0 f[{0..1}]");
  CHECK(device("<dim/><access> </access><readAction/>") == device(""));
  const std::string bus =
      "<target><memoryMapRef memoryMapRef='m'/></target><endianness>big</endianness>";
  check_contains(
      outline::device(component(block(reg("r")), tag("busInterfaces", tag("busInterface", bus)))),
      "big-endian");
}

TEST_CASE("a parallel bank of equal memories is one wide window") {
  const std::string lane =
      tag("addressBlock", "<name>lane</name><range>16</range><width>8</width>");
  const reading read = component(tag("bank bankAlignment='parallel'",
                                     "<name>ram</name><baseAddress>8</baseAddress>" + lane + lane));
  REQUIRE(read.ok());
  const auto& ram = read.result.modules[0].members.at(0);
  CHECK((ram.offset == 8 && ram.window == 32 && ram.width == 16 && !ram.is_cluster));
}

TEST_CASE("a field of no bits is dropped, since .regs cannot spell one") {
  const reading read = component(block(
      reg("r", "<field><name>none</name><bitOffset>8</bitOffset><bitWidth>0</bitWidth></field>" +
                   field("f"))));
  check_contains(outline::diagnostics(read), "warning bad-field: none has no bits");
  const auto& fields = read.result.modules.at(0).members.at(0).members.at(0).fields;
  REQUIRE(fields.size() == 1);
  CHECK(fields[0].name == "f");
}

TEST_CASE("what is defective or not supported is named, and costs only its part") {
  const std::string policies = tag(
      "accessPolicies",
      tag("accessPolicy", "<modeRef>test</modeRef><access>read-only</access>") + "<accessPolicy/>");
  const std::string disabled =
      "<vendorExtensions><x:info "
      "xmlns:x='x'><x:isEnabled>false</x:isEnabled></x:info></vendorExtensions>";
  const std::pair<std::string, const char*> cases[] = {
      {block(reg("r", "<acess>read-only</acess>")), "warning element-ignored: <acess> in r"},
      {block(reg("r", "<size>8</size>")), "warning element-ignored: <size> in r"},
      {block(reg("r", "<x:dim xmlns:x='other'>8</x:dim>")), "warning element-ignored: <x:dim>"},
      {block(reg("r", field("f", tag("access", "sometimes")))),
       "warning bad-word: <access> is 'sometimes'"},
      {block(reg("r", "<field><name>f</name></field>")),
       "warning element-missing: f has no <bitOffset>; r is left out"},
      {block(reg("r", "<registerDefinitionRef>t</registerDefinitionRef>")),
       "warning unsupported: <registerDefinitionRef>"},
      {block(reg("r", policies)), "warning unsupported: r has access policies for modes"},
      {block(reg("r", field("f", "<resets><reset><value>16</value></reset></resets>"))),
       "warning reset-too-wide"},
      {block(reg(
           "r",
           field(
               "f",
               "<access>read-only</access><modifiedWriteValue>oneToToggle</modifiedWriteValue>"))),
       "warning contradictory-access: r.f"},
      {block(reg("r", field("RESERVED_1", "<readAction>modify</readAction>"))),
       "warning reserved-read-action"},
      {block(reg("r", field("f", "<access>no-access</access>") + field("g", "", 4))),
       "note no-access: f"},
      {block(reg("r", disabled)), "note disabled: r"},
      {block("<register><name>r</name><addressOffset>0</addressOffset></register>"),
       "warning element-missing: r has no <size>; 32"},
      {"<subspaceMap><name>boot</name></subspaceMap>",
       "warning unsupported: <subspaceMap> is not supported; boot"},
      {"<bank bankAlignment='parallel'><name>p</name><baseAddress>0</baseAddress></bank>",
       "warning unsupported: a parallel bank"},
  };
  for (const auto& [content, report] : cases) {
    const reading read = component(content + block(reg("kept")));
    check_contains(outline::diagnostics(read), std::string{"c.xml:2:0 "} + report);
    check_contains(outline::device(read), "register kept");
  }
}

TEST_CASE("a file that cannot be read, or is past a limit, is refused") {
  const auto refused = [](const reading& read, const char* why) {
    CHECK_FALSE(read.ok());
    check_contains(outline::diagnostics(read), why);
  };
  refused(read_one_component("<component xmlns='other'/>", "c.xml"), "not-ipxact");
  refused(read_one_component("<component>", "c.xml"), "error xml");
  refused(component(""), "no-registers");
  refused(component(block(reg("r")) + tag("addressUnitBits", "12")), "address-unit");
  refused(component(block(reg("r", "<dim>2**40</dim>"))), "limit on an array");
  refused(component(block(outline::repeated(
                              "<registerFile><name>f</name><addressOffset>0</addressOffset>", 40) +
                          outline::repeated("</registerFile>", 40))),
          "limit on clusters");
  refused(at_offset(outline::repeated("(", 1000)), "limit of 200 levels");
}

TEST_CASE("a chain of parameters may be of any length") {
  std::string chain = parameter("p5000", "0");
  for (int i = 0; i < 5000; ++i)
    chain += parameter('p' + std::to_string(i), 'p' + std::to_string(i + 1) + " + 4");
  CHECK(offset_in(at_offset("p0", chain)) == 20000);
}

TEST_CASE("a parameter has the width of its type") {
  const auto typed = [](const std::string& id, const std::string& type, const std::string& value,
                        const std::string& left = "") {
    const std::string vector = tag("vectors", tag("vector", tag("left", left) + tag("right", "0")));
    return tag("parameter parameterId='" + id + "' type='" + type + "'",
               tag("name", id) + (left.empty() ? "" : vector) + tag("value", value));
  };
  const std::string all = typed("PAGE", "bit", "'h01", "7") +
                          typed("SLOT", "bit", "'h20", "N - 1") + typed("N", "int", "8") +
                          typed("B", "byte", "4") + typed("ON", "bit", "1") +
                          typed("S", "shortint", "8") + typed("ONES", "bit", "-1", "3");
  const std::pair<const char*, std::uint64_t> cases[] = {
      {"{PAGE, SLOT}", 0x120}, {"{ON, B}", 0x104},           {"{ON, ON, S}", 0x3'0008},
      {"{2{SLOT}}", 0x2020},   {"{ON, ~SLOT >> 4}", 0x10D},  {"ONES * 4", 60},
      {"SLOT << 4", 0x200},    {"~PAGE == 8'hFE ? 4 : 8", 4}};
  for (const auto& each : cases)
    CHECK_MESSAGE(offset_in(at_offset(each.first, all)) == each.second, each.first);
  check_contains(outline::diagnostics(at_offset("PAGE", all, {"PAGE=256"})),
                 "does not fit the 8 bits");
}

TEST_CASE("2009 has octal numbers, and parameters that others depend on") {
  const auto of_2009 = [](const std::string& content,
                          const std::vector<std::string>& overrides = {}) {
    const std::string parameters =
        tag("parameter", "<name>W</name><value id='P.W'>8</value>") +
        tag("parameter", "<name>B</name><value id='P.B' dependency=\"id('P.W') div 4\">2</value>");
    return read_one_component(
        tag("component xmlns='http://www.spiritconsortium.org/XMLSchema/SPIRIT/1685-2009'",
            "<name>c</name>" +
                tag("memoryMaps", tag("memoryMap", "<name>m</name>" + block(content))) +
                tag("parameters", parameters)),
        "c.xml", overrides);
  };
  CHECK(offset_in(of_2009(reg("r", "", "020"))) == 16);
  CHECK(offset_in(of_2009(reg("r", "", "010k"))) == 8192);
  CHECK(offset_in(at_offset("020")) == 20);
  check_contains(outline::device(of_2009(reg("r", "<reset><value>017</value></reset>"))),
                 "reset 0xF ");

  const auto sized = [&](const std::string& xpath, const std::vector<std::string>& overrides) {
    return of_2009(reg("r", tag("field", "<name>f</name><bitOffset>010</bitOffset>" +
                                             tag("bitWidth dependency=\"" + xpath + '"', "8"))),
                   overrides);
  };
  check_contains(outline::device(sized("unknown(id('P.W'))", {})), "17:10 f");
  check_contains(outline::device(sized("spirit:decode(id('P.W'))", {"W=12"})), "21:10 f");
  check_contains(outline::device(sized("spirit:pow(2, id('P.B')) mod 5", {"P.W=12"})), "12:10 f");
  check_contains(outline::device(sized("ceiling(spirit:log(2,id('P.W')))", {"W=12"})), "13:10 f");
  check_contains(outline::diagnostics(sized("id('P.B')", {"W=13"})),
                 "does not give a whole number");
  check_contains(outline::diagnostics(sized("floor(id('P.W'))", {"W=12"})), "r is left out");
}

TEST_CASE("components whose maps share a name stay apart, in any order") {
  const auto named = [](const std::string& name, const std::string& content) {
    return tag("component xmlns='http://www.accellera.org/XMLSchema/IPXACT/1685-2014'",
               tag("name", name) +
                   tag("memoryMaps", tag("memoryMap", "<name>S_AXI</name>" + block(content))));
  };
  const auto both = [](const std::string& first, const std::string& second) {
    const codegen::source_text files[] = {{"a.xml", first}, {"b.xml", second}};
    return codegen::read_components(files);
  };
  const std::string pwm = named("pwm", reg("duty")), adc = named("adc", reg("sample"));
  const std::string device = outline::device(both(pwm, adc));
  check_contains(device, "module adc_S_AXI at base cluster b at 0x0 register sample");
  check_contains(device, "module pwm_S_AXI at base alternate cluster b at 0x0 register duty");
  CHECK(outline::device(both(adc, pwm)) == device);
  check_contains(outline::device(both(pwm, pwm)), "module S_AXI at base cluster");
  check_contains(outline::diagnostics(both(pwm, named("pwm", reg("other", "", "4")))),
                 "error merge-conflict");
}

TEST_CASE("a remap is a second view, and a side effect that depends on the mode is not relied on") {
  check_contains(
      outline::device(
          component(block(reg("r")) + tag("memoryRemap", "<name>boot</name>" + block(reg("rom"))))),
      "cluster boot at 0x0 alternate cluster b at 0x0 register rom");
  const auto with_policies = [](const std::string& in_test_mode) {
    return outline::device(component(block(reg(
        "r",
        field("f", tag("fieldAccessPolicies",
                       "<fieldAccessPolicy><access>read-write</access></fieldAccessPolicy>" +
                           tag("fieldAccessPolicy", "<modeRef>test</modeRef>" + in_test_mode)))))));
  };
  check_contains(with_policies(tag("modifiedWriteValue", "oneToClear")), "f wunknown");
  check_contains(with_policies(tag("readAction", "clear")), "f rw rmodify");
  check_contains(with_policies(tag("access", "read-only")) + '.', "f rw .");
}

TEST_CASE("a misspelt side effect costs its register, and an absent reset is unknown") {
  for (const std::string& doubtful :
       {field("f", tag("modifiedWriteValues", "oneToClear")), tag("acess", "read-only")})
    CHECK(outline::device(component(block(reg("r", doubtful) + reg("kept", "", "4"))))
              .find("register r ") == std::string::npos);
  const std::string masked = "<resets><reset><value>1</value><mask>3</mask></reset></resets>";
  check_contains(
      outline::device(component(block(reg("r", field("f", masked) + field("g", "", 8))))),
      "reset 0x1 reset-unknown 0xF0C ");
}
