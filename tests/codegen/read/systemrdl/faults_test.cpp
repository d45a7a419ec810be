// What is refused, and where it is blamed.
#include "design.hpp"

namespace {

using outline::check_contains;
using outline::repeated;

/// `first`, and then `next` for each level from 1, with @ for the level and ~ for the one before.
std::string levels(std::string first, const std::string& next, int count) {
  for (int level = 1; level <= count; ++level)
    for (const char c : next)
      first += c == '@'   ? std::to_string(level)
               : c == '~' ? std::to_string(level - 1)
                          : std::string{c};
  return first;
}

}

TEST_CASE("each fault in a body has its column and its kind") {
  const std::pair<const char*, const char*> faults[] = {
      {"r32 a b;", "7 error syntax: expected ';', but found 'b'"},
      {"r32 a @ ;", "9 error syntax: expected a value"},
      {"r32\xC2\xA0"
       "a;",
       "4 error syntax: expected ';', but found the byte 0xc2"},
      {"r32 level;", "5 error syntax: level is a keyword"},
      {"desc = \"open;", "8 error syntax: a string"},
      {"/* open", "1 error syntax: a comment"},
      {"r32 a; <% exit %>", "8 error perl"},
      {"desc = \"<%= $x %>\";", "8 error perl"},
      {"`ifdef X", "1 error syntax: this condition has no `endif"},
      {"`else", "1 error syntax: this `else"},
      {"r32 `X;", "5 error macro: the macro `X is not defined"},
      {"r32 a @ 'h10;", "9 error bad-number: 'h10 needs its width"},
      {"r32 a @ 4'h10;", "9 error bad-number: 4'h10 does not fit"},
      {"r32 a @ 1.5;", "9 error bad-number"},
      {"r32 a @ 4 / 0;", "11 error bad-expression: this divides by zero"},
      {"r32 a @ \"4\";", "9 error bad-expression: a number is needed"},
      {"r32 a @ $clog2(4);", "9 error unsupported: the function $clog2"},
      {"r32 a @ N;", "9 error unknown-name"},
      {"r32 a, a;", "8 error repeated-name"},
      {"r32 #(.N(1)) a;", "8 error unknown-name: r32 has no parameter N"},
      {"reg t #(bit N) { field {} f[N]; }; t a;", "29 error parameter"},
      {"r32 a[0];", "7 error bad-instance"},
      {"r32 a[3:0];", "7 error bad-instance"},
      {"r32 a = 1;", "7 error bad-instance"},
      {"r32 a += 4;", "7 error bad-instance"},
      {"r32 a @ 0 %= 4;", "11 error bad-instance"},
      {"field {} f;", "10 error bad-instance"},
      {"r32 a[2] += 2;", "5 error bad-array"},
      {"r32 a @ 0xFFFF_FFFF_FFFF_FFFE;", "5 error address-overflow"},
      {"alignment = 8; r32 a @ 4;", "20 error misaligned"},
      {"alignment = 12; r32 a;", "13 error bad-property: alignment must be a power of two"},
      {"regwidth = 8;", "1 error bad-property: regwidth is not a property of addrmap"},
      {"r32 a; a->regwidth = 8;", "11 error bad-property"},
      {"r32 a; a->accesswidth = 64;", "11 error bad-width"},
      {"r32 a[2]; a[0][0].f->reset = 1;", "12 error bad-array"},
      {"r32 a; a.f->sw = woclr;", "18 error bad-property: sw must be one of"},
      {"r32 a; a.f->sw = ro;", "18 error unknown-name: no parameter or instance named ro is "
                               "declared before this point; sw is one of rw, r, w,"},
      {"default onwrite = w1c;", "error unknown-name: no parameter or instance named w1c is "
                                 "declared before this point; onwrite is one of woclr,"},
      {"r32 a; a.f->sw = r; a.f->woclr;", "26 error bad-field"},
      {"r32 a; a.f->sw = w; a.f->rclr;", "26 error bad-field"},
      {"r32 a; a.f->woset; a.f->woclr;", "25 error repeated-property"},
      {"r32 a; a.f->singlepulse;", "13 error bad-field"},
      {"r32 a; a.f->reset = a.f;", "21 error bad-reference"},
      {"r32 a, b; a.f->next = b.f->incr;", "28 error bad-reference"},
      {"reg { field { hw = r; we; } f; } a;", "23 error bad-field"},
      {"reg { field { fieldwidth = 2; } f[3]; } a;", "33 error bad-field"},
      {"reg { field {} f[3:0], g[4:7]; } a;", "24 error bad-field"},
      {"reg { field {} f[3:0], g[4:3]; } a;", "24 error field-overlap: g shares bit 3 with f"},
      {"msb0; reg { field {} f[33]; } a;", "22 error field-past-register"},
      {"enum e { X = 2; }; reg { field { encode = e; } f; } a;", "34 error enumerator-too-wide"},
      {"reg {} a;", "8 error empty"},
      {"r32 a; alias a r32 b[2]; alias b r32 c[2];", "32 error bad-alias"},
      {"reg t { field {} g; }; r32 a; alias a t b;", "41 error bad-alias"},
      {"mem { mementries = 1; r32 x[2]; } m;", "35 error bad-memory"},
      {"bridge; addrmap { r32 x; } a; r32 b;", "error bad-bridge"},
      {"signal { cpuif_reset; } s, t; r32 a;", "28 error bad-signal"},
      {"struct s { bit a; bit b; }; hdl_path = s'{a: 1};", "40 error wrong-type"},
  };
  for (const auto& [body, expected] : faults)
    check_contains(in_top(body).diagnostics(),
                   expected[0] == 'e' ? expected : std::string{"a.rdl:2:"} + expected);
}

TEST_CASE("an error has the place that the user wrote") {
  const std::string prelude = "`define WIDE 123456789 + \\\n 1\n`include \"types.rdl\"\n";
  design files{{prelude + "addrmap top { /* one\n two */ t a @ `WIDE; missing b; };"},
               {{"types.rdl", "// comment\r\nreg t {\r\n  field {} f;\r\n};"}}};
  check_contains(files.diagnostics(), "a.rdl:5:22 error unknown-name");
  files.inputs[0] = prelude + "addrmap top {\n  t a; t `WIDE; };";
  check_contains(files.diagnostics(), "a.rdl:5:10 error syntax");
  files.inputs[0] = prelude + "addrmap top {\n  t a;\n";
  check_contains(files.diagnostics(), "a.rdl:5:7 error syntax");
  files.included["types.rdl"] = "// comment\rreg t {\r  field {} f f;\r};";
  check_contains(files.diagnostics(), "types.rdl:3:14 error syntax");
  files.included["types.rdl"] = std::string{"\xFF\xFEr\0e\0g\0", 8};
  check_contains(files.diagnostics(), "types.rdl:1:1 error encoding");
  check_contains(design{{""}}.diagnostics(), "a.rdl:1:1 error no-top");
}

TEST_CASE("an error that comes from the choice of files says what to name") {
  const std::string type = "\nreg t { field {} f; };", top = "addrmap top { t x; };";
  check_contains(design{{top, type}}.diagnostics(), "name that file first");
  check_contains(design{{type, type + top}}.diagnostics(), "a type named t, from a.rdl:2");
  check_contains(design{{type + type}}.diagnostics(), "a type named t, from a.rdl:2");
  check_contains(design{{type, "`include \"./a.rdl\"\n" + top}, {{"./a.rdl", type}}}.diagnostics(),
                 "both an input and included");
  const std::string include = "`include \"t.rdl\"\n";
  check_contains(design{{include, include + top}, {{"t.rdl", type}}}.diagnostics(),
                 "included twice");
}

TEST_CASE("cycles and what is too large are refused at a stated limit") {
  const auto refused = [](const design& input, const char* why) {
    const auto read = input.read();
    CHECK_FALSE(read.ok());
    check_contains(outline::diagnostics(read), why);
  };
  refused({{"`include \"x\""}, {{"x", "`include \"y\""}, {"y", "`include \"x\""}}},
          "include-cycle");
  refused({{"`define A `B\n`define B `A\n`A"}}, "a.rdl:3:1 error macro-cycle");
  refused(
      {{levels("`define M0 " + repeated("x", 4000) + '\n', "`define M@ `M~ `M~\n", 40) + "`M40"}},
      "past the limit of 32 MiB");
  refused({{levels("`define M0\n", "`define M@ `M~\n", 70) + "`M70"}}, "past the limit of 64");
  refused(in_top("r32 a[65537];"), "limit on an array");
  refused(in_top("r32 a" + repeated("[1]", 9) + ';'), "limit on an array");
  refused(in_top("r32 a" + repeated("[0xFFFF_FFFF]", 3) + ';'), "address-overflow");
  refused(in_top(levels("addrmap m { r32 x; };", "m a@[256];", 65)), "limit of 16384 modules");
  refused(in_top(levels("regfile t0 { r32 a; };", "regfile t@ { t~ a, b, c, d; };", 12) + "t12 x;"),
          "limit of 1000000 instances");
  refused(in_top(levels("regfile t0 { r32 a; };", "regfile t@ { t~ a; };", 30)),
          "limit of 20 levels");
  for (const char* opening : {"(", "{", "~", "1 ? 1 : ", "1 + ", "'{", "a["})
    refused(in_top("r32 a @ " + repeated(opening, 1000) + "1;"), "limit of 200 levels");
  refused(in_top(repeated("regfile {", 1000)), "limit of 200 levels");
  refused(in_top("constraint " + repeated("{", 1000)), "limit of 200 levels");
  refused(in_top("r32 a @ {300{1'b1}};"), "limit of 256 bits");
  refused(in_top("r32 a; desc = {999999{{999999{\"text\"}}}};"), "limit of 4000000 steps");
}
