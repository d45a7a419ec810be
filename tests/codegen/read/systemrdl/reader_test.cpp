// What valid SystemRDL comes to. The files in tests/reference/systemrdl cover placement and access.
#include "design.hpp"

#include "overlay/overlay.hpp"
#include "support/files.hpp"

#include <random>

namespace {

using outline::check_contains;
using namespace tilehal::description;

/// The value of an expression, as the reset of a field of 256 bits.
tilehal::register_bits value_of(const std::string& expression,
                                const std::string& parameters = "bit X = 0") {
  const reading read =
      design{{"enum e { A = 3; B; }; struct s { longint n; string t[]; boolean b; };"
              "addrmap top #(" +
              parameters + ") { reg { regwidth = 256; field {} f[256] = " + expression +
              "; } x; };"}}
          .read();
  REQUIRE_MESSAGE(read.ok(), expression, ": ", outline::diagnostics(read));
  return read.result.modules[0].members[0].reset;
}

}

TEST_CASE("expressions follow SystemVerilog's precedence and widths") {
  const std::pair<const char*, std::uint64_t> cases[] = {
      {"010", 10},
      {"0xF_f + 8'b1_0 + 8'D10", 267},
      {"2 + 3 * 4 ** 2", 50},
      {"2 ** 3 ** 2", 64},
      {"20 - 5 - 3", 12},
      {"-1", UINT64_MAX},
      {"-4'h1", 15},
      {"(4'hF + 4'h1) >> 1", 0},
      {"(4'hF + 4'h1 + 8'h0) >> 1", 8},
      {"4'h8 << 1", 0},
      {"1 << 64", 0},
      {"1 << 0xFFFF_FFFF_FFFF", 0},
      {"4'hF + 4'h1 == 5'h10", 1},
      {"3 < 4 == 4 >= 4", 1},
      {"1 | 2 ^ 3 & 6", 1},
      {"4'h5 ~^ 4'h3", 9},
      {"{~&2'b11, ~|2'b00, ~^3'b110, !5, 2 && 0, 2 || 0}", 0b011001},
      {"0 ? 1 : 0 ? 2 : 3", 3},
      {"1 ? 7 : 1 / 0", 7},
      {"{2{4'hA, 1'b1}}", 0b10101'10101},
      {"boolean'(6) + bit'(6) + longint'(4'hF + 4'h1)", 23},
      {"(2 + 2)'(0xFF)", 15},
      {"e::B * 2", 8},
      {R"({"a", {2{"b"}}} == "abb")", 1},
      {"rw == wr", 1},
      {"'{1, 2} != '{1, 3}", 1},
  };
  for (const auto& each : cases)
    CHECK_MESSAGE(value_of(each.first) == each.second, each.first);
  CHECK(value_of("P.n + A[1] + (P.t[0] == \"x\")",
                 "s P = s'{t: '{\"x\"}, n: 5}, longint A[] = '{1, 20}") == 26);
  CHECK(value_of("P == s'{b: false, t: '{}, n: 1}", "s P = s'{n: 1}") == 1);
  CHECK(value_of("{64'h1, 64'h2, 64'h3, 64'h4}") == tilehal::register_bits{4, 3, 2, 1});
  CHECK(value_of("128'h1 << 64") == tilehal::register_bits{0, 1});
  CHECK(value_of("256'h3 ** 161 / 256'h3 ** 160") == 3);
  CHECK(value_of("B", "longint UNUSED, boolean B = 6") == 1);
}

TEST_CASE("wide arithmetic agrees with itself and with 64 bits") {
  std::mt19937_64 random{15};
  for (int i = 0; i < 40; ++i) {
    const std::uint64_t a = random(), b = (random() >> random() % 64) | 1, c = random() % b;
    const auto wide = [](std::uint64_t n) { return "256'd" + std::to_string(n); };
    const std::string sum = '(' + wide(a) + '*' + wide(a) + '*' + wide(b) + '+' + wide(c) + ')';
    CHECK(value_of(sum + '%' + wide(b)) == c);
    CHECK(value_of(sum + '/' + wide(b) + '/' + wide(a)) == a);
    CHECK(value_of(std::to_string(a) + '*' + std::to_string(b) + '-' + std::to_string(c)) ==
          a * b - c);
  }
}

TEST_CASE("macros take arguments and defaults, paste and quote") {
  const design macros{{R"(
`define REG(name, bits = 3) reg { desc = `"the `\`"name`\`" one`"; /* , */ \
    field {} f[bits]; } name``_reg // not the body
`define TWICE(x) (2 * (x))
`define NOTHING()
addrmap top { `REG(a); `REG(b, `TWICE(`TWICE({1'b0, 1'b1}))); `NOTHING()
`line 7 "other" 0
`ifdef WIDE `REG(c, `WIDE); `elsif REG `REG(d); `else `MISSING `endif
};)"}};
  const std::string plain = macros.device();
  check_contains(plain, R"(a_reg at 0x0 reset-unknown 0x7 "the \"a\" one" 2:0 f)");
  check_contains(plain, "3:0 f rw register d_reg");
  design wide = macros;
  wide.options.macros = {"WIDE=9"};
  check_contains(wide.device(), "register c_reg at 0x8 reset-unknown 0x1FF");
}

TEST_CASE("an include is found beside its includer first, and then in the folders") {
  design files{{"`include \"lib/outer.rdl\"\naddrmap top { near a; far b; };"},
               {{"lib/outer.rdl", "`include \"near.rdl\"\n`include \"far.rdl\""},
                {"lib/near.rdl", "reg near { field {} right; };"},
                {"other/near.rdl", "wrong"},
                {"other/far.rdl", "`ifndef FAR\n`define FAR\n`include \"far.rdl\"\n"
                                  "reg far { field {} too; };\n`endif"}}};
  check_contains(files.diagnostics(), "lib/outer.rdl:2:1 error include: there is no far.rdl");
  files.options.include_folders = {"other"};
  check_contains(files.device(), "0 right");
  check_contains(files.device(), "0 too");
}

TEST_CASE("types carry over to later files, and macros and defaults do not") {
  const design files{{"`define M\ndefault sw = r; reg early { field {} a; };",
                      "`ifdef M wrong `endif addrmap top { early x; reg { field {} b; } y; };"}};
  check_contains(files.device(), "0 a ro");
  check_contains(files.device(), "0 b rw");
}

TEST_CASE("the top and its parameters can be chosen") {
  design chosen{{"enum e { A; B; }; addrmap first #(longint N = 1, string S = \"\", e E = e::A) {"
                 "desc = S; reg { field {} f[N] = E; } x; }; addrmap second { first inner; };"}};
  check_contains(chosen.device(), "device second");
  chosen.options.top = "first";
  chosen.options.parameters = {"N=2*4", "S=two words", "E=e::B"};
  check_contains(chosen.device(), "device first \"two words\"");
  check_contains(chosen.device(), "reset 0x1 7:0 f");
  chosen.options.parameters = {"M=1"};
  check_contains(chosen.diagnostics(),
                 "--parameter M: first has no such parameter; it has N, S, E");
  chosen.options.parameters = {"N"};
  check_contains(chosen.diagnostics(), "write N=VALUE");
  chosen.options.parameters = {"N=2*"};
  check_contains(chosen.diagnostics(), "--parameter N:1:3 error syntax");
  chosen.options.top = "third";
  check_contains(chosen.diagnostics(), "not among the addrmaps: first, second");
  check_contains(design{{"addrmap { reg { field {} f; } x; } old_style;"}}.device(),
                 "device old_style");
}

TEST_CASE("arrays of addrmaps become modules and grids") {
  const reading read = in_top("addrmap m { r32 x; }; m one[2] @ 0x10; m two[3][2] @ 0x100 += 8;"
                              "m three[2][1][4] @ 0x200; m many[300] @ 0x1000; m top;")
                           .read();
  const auto& modules = read.result.modules;
  REQUIRE(modules.size() == 7);
  CHECK(modules[0].name == "top_top");
  CHECK(modules[0].members[0].array.count == 300);
  CHECK(modules[2].name == "one[1]");
  CHECK(modules[2].place == tilehal::placement{.address = 0x14});
  CHECK(modules[3].place == tilehal::placement{0x100, false, true, {0, 2, 16}, {0, 1, 8}});
  CHECK(modules[5].name == "three[1]");
  CHECK(modules[5].place == tilehal::placement{0x210, false, true, {0, 0, 16}, {0, 3, 4}});
  for (std::size_t i = 2; i < modules.size(); ++i)
    CHECK(modules[i].like == "one[0]");
  CHECK(read.result.families.empty());
}

TEST_CASE("the top's address moves every module, and keeps the distances between them") {
  design moved = in_top("r32 own @ 8; addrmap m { r32 x; }; m a @ 0x100; m grid[2][2] @ 0x200;");
  const auto places = [&](const char* address) {
    moved.options.top_address = address;
    const reading read = moved.read();
    std::vector<std::pair<bool, std::uint64_t>> all;
    all.reserve(read.result.modules.size());
    for (const module& each : read.result.modules)
      all.emplace_back(each.place.relative, each.place.address);
    return all;
  };
  using list = decltype(places(""));
  CHECK(places("0x40_0000") == list{{false, 0x40'0000}, {false, 0x40'0100}, {false, 0x40'0200}});
  CHECK(places("base") == list{{true, 0}, {true, 0x100}, {true, 0x200}});
  CHECK(places("base+4096") == list{{true, 0x1000}, {true, 0x1100}, {true, 0x1200}});

  moved.options.top_address = "0xFFFF_FFFF_FFFF_FDF0"; // the design has 0x210 bytes
  CHECK(moved.diagnostics().empty());
  moved.options.top_address = "0xFFFF_FFFF_FFFF_FDF4";
  check_contains(moved.diagnostics(), "past the last address");
  for (const char* wrong : {"base+", "basement", "-4"}) {
    moved.options.top_address = wrong;
    check_contains(moved.diagnostics(), "give a number, base or base+NUMBER");
  }
  design bridge = in_top("bridge; addrmap { r32 x; } a; addrmap { r32 y; } b;");
  bridge.options.top_address = "0x1000";
  check_contains(bridge.diagnostics(), "the top is a bridge");
}

TEST_CASE("a summary loses its format tags, and keeps other brackets") {
  const std::pair<const char*, const char*> cases[] = {
      {"Holds: [br][lb]7:4[rb] major\n [br][lb]3:0[rb] minor[br]",
       "Holds: [7:4] major; [3:0] minor"},
      {"[p]One.[/p][p]Two[sp]words[/p]", "One. Two words"},
      {"Modes [list=1][*] off [*]on[/list]", "Modes; off; on"},
      {"[b]Never[/b] [color=red]write [i]1[/i][/color]", "Never write 1"},
      {"[quote]idle[/quote], [url=spec.pdf]here[/url]", "\"idle\", here (spec.pdf)"},
      {"[code]x[br][/code] y", "x[br] y"},
      {"data[i], m[b][3:0], [index], ] [ [", "data[i], m[b][3:0], [index], ] [ ["},
      {"[[lb]br[rb]]", "[[br]]"},
  };
  for (const auto& [written, plain] : cases)
    CHECK(in_top("r32 x; desc = \"" + std::string{written} + "\";").read().result.summary == plain);
}

TEST_CASE("a field that the hardware watches is never read in passing") {
  const auto device = [](const std::string& body) {
    return in_top("reg { " + body + " } x;").device();
  };
  check_contains(device("field { swacc; } a = 0;"), "0 a rw rexternal ");
  check_contains(device("field { swacc; rclr; } a = 0;"), "0 a rw rclear ");
  check_contains(device("field { sw = r; rd_swacc; } a = 0; field {} b = 0;"),
                 "0 a ro rexternal 1 b rw ");
  check_contains(device("hwre; field { sw = r; } a = 0;"), "0 a ro rexternal ");
  check_contains(device("hwre = false; field { sw = r; } a = 0;") + '.', "0 a ro .");

  const auto notes = [](const std::string& body) {
    return in_top("reg { " + body + " } x;").diagnostics();
  };
  check_contains(notes("field { swmod; } a; field {} b;"), "top.x.a has a write strobe");
  check_contains(notes("field { wr_swacc; } a; field {} b;"), "top.x.a has a write strobe");
  CHECK(notes("field { swmod; woset; } a; field {} b;").empty());
  CHECK(notes("field { swmod; } a; field { sw = r; } b;").empty());

  design gated = in_top("addrmap { regfile { reg { field { swwe; } a, b; } x; } ch[2]; } dma;");
  gated.options.all_warnings = true;
  check_contains(gated.diagnostics(), "dma.ch[{}].x.a has swwe");
  check_contains(gated.diagnostics(), "dma.ch[{}].x.b has swwe");
}

TEST_CASE("the user-defined properties of PeakRDL and lowRISC are obeyed, and others are named") {
  const design defined{{R"(
    property is_signed { type = boolean; component = field; default = true; };
    property shadowed { type = boolean; component = reg; };
    property owner { type = string; component = all; };
    property secret { type = boolean; component = reg; };
    addrmap top {
      reg pair { field {} a[8] = 0; field {} b[8] = 0; };
      reg { field { sw = r; is_signed; } celsius[12] = 0; } heat;
      pair twice, at_once, staged, latched, commit;
      twice->shadowed = true;
      at_once->buffer_writes = true;
      staged->buffer_writes = true;
      staged->wbuffer_trigger = commit;
      latched->buffer_reads = true;
      latched->rbuffer_trigger = commit;
      commit->owner = "me";
      commit->secret = true;
      heat->owner = "you";
    };)"}};
  const std::string device = defined.device();
  check_contains(device, "11:0 celsius ro signed ");
  check_contains(device, "twice at 0x4 shadowed 7:0 a rw ");
  check_contains(device, "at_once at 0x8 7:0 a rw 15:8 b rw ");
  check_contains(device, "staged at 0xC 7:0 a wacts 15:8 b wacts ");
  check_contains(device, "latched at 0x10 7:0 a wacts 15:8 b wacts ");
  CHECK(defined.read().found.size() == 1);
  check_contains(defined.diagnostics(), "user-defined properties: owner, secret;");
  check_contains(
      in_top("reg { field { onwrit = woclr; } f; } x;").diagnostics(),
      "error unknown-property: the property onwrit is not declared; did you mean onwrite?");
}

TEST_CASE("an msb0 field's reset lies reversed in its register, and its enumerators are values") {
  const design reversed =
      in_top("enum e { slow = 1; fast = 2; }; reg { field { encode = e; } "
             "mode[0:3] = 1; field {} count[8:15] = 3; field {} on[16:16] = 1; } ctrl;");
  check_contains(reversed.device(),
                 "reset 0x1C008 3:0 mode rw msb0 1 slow 2 fast 15:8 count rw msb0 16 on rw ");
  check_contains(reversed.diagnostics(), "note bit-order: top.ctrl.mode (and 1 more");

  // An overlay's `reset` gives raw bits, and its `bits` go from the most significant down.
  const auto with_rule = [&](const std::string& rule) {
    reading read = reversed.read();
    codegen::apply_overlay(read.result, "tilehal overlay 1\nset top.ctrl.count " + rule, "o",
                           read.found);
    return outline::device(read);
  };
  check_contains(with_rule("reset 0x40"), "reset 0x14008 ");
  check_contains(with_rule("bits 15:8"), "reset 0x10308 ");
  // The bits that a field leaves keep their reset value, as stored overlays expect.
  check_contains(with_rule("bits 31:24 reset 3"), "reset 0x301_C008 ");
  check_contains(with_rule("bits 31:24 reset 3"), "31:24 count rw 16 on");
}

TEST_CASE("a counter is read so that it cannot tear, if it can carry between two accesses") {
  const auto is_counter = [](const std::string& body) {
    return in_top("reg { regwidth = 64; " + body + " } x;")
        .read()
        .result.modules.at(0)
        .members.at(0)
        .counter;
  };
  CHECK(is_counter("accesswidth = 32; field { counter; } n[64];"));
  CHECK(is_counter("accesswidth = 8; field { counter; } n[9];"));
  CHECK_FALSE(is_counter("field { counter; } n[64];"));
  CHECK_FALSE(is_counter("accesswidth = 32; field { counter; } n[32], m[32];"));
  CHECK_FALSE(is_counter("accesswidth = 32; field { counter; rclr; } n[64];"));
  CHECK_FALSE(is_counter("accesswidth = 32; buffer_reads; field { counter; } n[64];"));
}

TEST_CASE("a 64-bit register that is not aligned everywhere goes in words") {
  const std::string contents =
      "{ reg { regwidth = 64; field { counter; } n[64] = 0; } big; r32 small; }";
  for (const std::string& body :
       {"regfile " + contents + " slot[2];", "addrmap " + contents + " tile[2][2];",
        "addrmap " + contents + " port[2];"})
    check_contains(in_top(body).device(), "big at 0x0 width 64 access-width 32 counter ");
  check_contains(in_top("regfile " + contents + " slot[2] += 16;").device(),
                 "big at 0x0 width 64 63:0");
}

TEST_CASE("one element of an array can be given its own properties") {
  const std::string pins = "reg { field {} func[4] = 0; } pin[3] @ 0x10;";
  check_contains(in_top(pins + "pin[1 + 1].func->reset = 5;").device(),
                 "pin[0] at 0x10 3:0 func rw register pin[1] at 0x14 3:0 func rw "
                 "register pin[2] at 0x18 reset 0x5 3:0 func rw fold pin[{0..2}] ");
  const std::string unlike =
      in_top(pins + "pin[0].func->sw = r; pin.func->reset = 2; pin[1]->ispresent = false;")
          .device();
  CHECK(unlike.ends_with(
      "pin[0] at 0x10 reset 0x2 3:0 func ro register pin[2] at 0x18 reset 0x2 3:0 func rw "));
  check_contains(in_top("regfile { r32 x[2][2]; } bank[2]; bank[1].x[1][0].f->reset = 7;").device(),
                 "register x[1][0] at 0x8 reset 0x7 ");
  check_contains(in_top("addrmap { r32 x; } port[2]; port[1].x.f->reset = 7;").device(),
                 "module port[1] at 0x4 register x at 0x0 reset 0x7 ");
  check_contains(in_top("addrmap { r32 x; } tile[2][2]; tile[1][0].x.f->reset = 7;").device(),
                 "cluster tile[1][0] at 0x8 register x at 0x0 reset 0x7 ");
  check_contains(in_top(pins + "pin[3].func->reset = 5;").diagnostics(), "more than 0x2");
}

TEST_CASE("a mem's virtual registers leave its other entries within reach") {
  const auto mem = [](const std::string& entries) {
    return in_top("external mem { memwidth = 32; mementries = " + entries + "; r32 head; } ring;")
        .device();
  };
  check_contains(mem("256"), "31:0 f rw register entries at 0x0 window 0x400 ");
  CHECK(mem("1").find("entries") == std::string::npos);
}

TEST_CASE("each addrmap states its own byte order") {
  CHECK(in_top("bigendian; addrmap { r32 x; } inner;").device().find("big-endian") ==
        std::string::npos);
  check_contains(in_top("addrmap { bigendian; regfile { r32 x; } y; } inner;").device(),
                 "big-endian");
}

TEST_CASE("an address at the root is not ignored in silence") {
  design placed{{"addrmap soc { reg { field {} f = 0; } x; } chip @ 0x4000;"}};
  check_contains(placed.diagnostics(), "error root-instance: SystemRDL gives the top no address");
  placed.options.top_address = "0x4000";
  check_contains(placed.device(), "module soc at 0x4000");
}

TEST_CASE("instances of one type share a layout, or else a family") {
  const reading read =
      in_top("addrmap port #(longint N = 0) { reg { field {} f[4] = N; } x; };"
             "port a; port #(.N(0)) b; port #(.N(1)) c; port port; port.x.f->reset = 1;"
             "addrmap { r32 x; } other;")
          .read();
  const auto& modules = read.result.modules;
  REQUIRE(modules.size() == 5);
  CHECK(modules[1].like == "a");
  CHECK(modules[2].like.empty());
  CHECK(modules[3].like == "c");
  REQUIRE(read.result.families.size() == 1);
  CHECK(read.result.families[0].name == "port_type");
  CHECK(read.result.families[0].modules == std::vector<std::string_view>{"a", "b", "c", "port"});
}

TEST_CASE("enumerators match their table, and an enum is shared only by several fields") {
  const std::string cases = support::reference_path("systemrdl/cases/");
  const reading read = design{{support::read_file(cases + "enums.rdl")}}.read();
  std::vector<support::row> found;
  for (const member& reg : read.result.modules.at(0).members)
    for (const field& each : reg.fields)
      for (const enumerator& named : enumerators_of(read.result, each))
        found.push_back({{"field", std::string{text{"enums.", reg.name, '.', each.name}.view()}},
                         {"enumerator", std::string{named.name}},
                         {"value", std::string{text{hex{named.value}}.view()}}});
  CHECK(found == support::parse_tsv(support::read_file(cases + "enums.enums.tsv")));
  REQUIRE(read.result.enumerations.size() == 1);
  CHECK(read.result.enumerations[0].enumerators[2].summary == "Needs the second clock");

  const std::string pair = "reg { enum e { X; }; field { encode = e; } a, b; }";
  check_contains(in_top(pair + "x;" + pair + "y;").device(), "enum e 0 X enum e_2 0 X");
}

TEST_CASE("what bears on access reaches the model, or is reported by name") {
  check_contains(in_top("reg { field { singlepulse; } go = 0; } x;").device(), "singlepulse");
  check_contains(in_top("bigendian; regfile { r32 x; } y;").device(), "big-endian");
  check_contains(
      in_top("reg { name = \"n\"; desc = \"two\n\t lines\"; field { name = \"m\"; } f = 0; } x;")
          .device(),
      "\"two lines\" 0 f rw \"m\"");
  check_contains(in_top("reg { regwidth = 128; field {} f = 0; } x;").device(), "locked");
  const reading bridge = in_top("bridge; addrmap { r32 x; } a; addrmap { r32 y; } b;").read();
  CHECK(bridge.result.modules.at(1).place == tilehal::placement{.relative = true});
  CHECK(bridge.result.modules.at(1).alternate);

  const std::pair<const char*, const char*> reports[] = {
      {"reg { regwidth = 512; field {} f[512] = {512{1'b1}}; } x; r32 y;",
       "warning bad-width: top.x "},
      {"reg { regwidth = 128; field {} f; } x;", "warning access-width: top.x "},
      {"reg { field { sw = na; } f; field {} g; } x;", "warning no-access: top.x.f "},
      {"reg { field { swwe; } f, g; } x;",
       "note hardware-notices: top.x.f (and 1 more, which --all-warnings names) has swwe"},
      {"r32 x; x->colour = blue;", "a.rdl:2:11 warning unknown-property: the property colour"},
  };
  for (const auto& [body, report] : reports) {
    const reading read = in_top(body).read();
    CHECK(read.ok());
    check_contains(outline::diagnostics(read), report);
  }
}

TEST_CASE("hardware-only parts are dropped in silence") {
  const design hardware{{R"(
    property unused { type = string; component = all; default = "}"; };
    signal { activelow; field_reset; } reset_n;
    addrmap top {
      default resetsignal = reset_n;
      external reg {
        field { posedge intr; hw = w; we; signal {} own; constraint { this inside {1, [2:3]}; } c; } a = 0;
        field { counter; incrvalue = 2; hdl_path_slice = '{"x"}; precedence = hw; } b[4] = 0;
        b->incr = a->anded;
        a.own->name = "own";
      } x[2];
      x[1].a->next = x[0].b;
    };)"}};
  CHECK(hardware.diagnostics().empty());
  check_contains(hardware.device(), "0 a rw 4:1 b rw");
}
