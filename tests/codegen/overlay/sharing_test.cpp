// What families and folded arrays share, and the overlay lines that `check` suggests for them.

#include "defects/likely_sharing.hpp"
#include "shared.hpp"

using namespace sample;
using doctest::Contains;
using doctest::String;

namespace {

std::string channels(const std::string& last_control = "CH2_CTRL at 0x20") {
  return R"(module DMA at 0
  register CH0_CTRL at 0
    0 EN
    7:4 CHAIN
    8 ERR w1c
  register CH0_TOP at 4
    15:0 CH0_TOP
  register CH1_CTRL at 0x10 reset 0x10
    0 EN
    7:4 CHAIN
  register CH1_TOP at 0x14
    15:0 CH1_TOP
  register CH2_TOP at 0x24
    15:0 CH2_TOP
  register CH{0..2}_DEBUG at 0x100 stride 0x10 ro
  register CH{0..2}_PACKED at 0x200 stride 4
  register CH0_EXTRA at 8
  register )" +
         last_control + " reset 0x20\n    0 EN\n    7:4 CHAIN\n";
}

/// Three ports in one module, each with a field array that runs through two registers.
std::string lettered_ports() {
  std::string source = "module GPIO at 0\n";
  for (const int port : {0, 1, 2}) {
    const auto line = [&](const char* name, int offset) {
      return std::string{"  register P"} + "ABC"[port] + '_' + name + " at " +
             std::to_string(0x24 * port + offset) + '\n';
    };
    source += line("CTRL", 0) + line("MODEL", 4) + "    3:0 MODE0\n    7:4 MODE1\n" +
              line("MODEH", 8) + "    3:0 MODE2\n    7:4 MODE3\n" + line("DOUT", 12);
  }
  return source;
}

constexpr const char* pins = R"(module GPIOA at 0
  register AFRH at 0x24 reset 0x50
    3:0 AFRH2
    7:4 AFRH3
  register AFRL at 0x20
    3:0 AFRL0
    7:4 AFRL1
  register ISER{0..3} at 0x40 stride 4 w1s
)";

}

TEST_CASE("a family has what all its members have in the same place, and says what it leaves out") {
  const shared timers{R"(module TIM1 at 0 aliases set 0x1000
  register TIM1_CR at 0
    0 EN
    1 DIR
    5:4 MODE
      0 OFF
      1 ONCE
      2 CENTRE
  register CNT at 4
    15:0 CNT
  register CCR{1..4} at 0x10 stride 4
  register RCR at 0x30
module TIM15 at 0x100
  register TIM15_CR at 0
    0 en
    2 DIR
    5:4 MODE
      0 OFF
      1 ONCE
  register CNT at 4
    31:0 CNT
  register CCR{1..2} at 0x10 stride 4
  register RCR at 0x34
module TIM16 at 0x200 like TIM15
)",
                      "family TIMER TIM*"};
  CHECK(names_in(timers.family()) == "tim_cr cnt ccr ccr1 ccr2 ");
  CHECK(names_in(timers.family()[0].fields) == "en mode ");
  CHECK(names_in(named(timers.family()[0].fields, "MODE").enumerators) == "off once ");
  CHECK(timers.messages() ==
        "TIMER.TIM_CR.MODE leaves out the enumerators CENTRE; TIMER.TIM_CR leaves out DIR; "
        "TIMER.CNT leaves out CNT; TIMER.CCR leaves out the elements past its first 2; "
        "TIMER leaves out RCR; TIMER leaves out the aliases; ");
  CHECK(tables{timers.chip}.families()[0].members == std::vector<std::uint32_t>{0, 1});
  CHECK(names_in(timers.first_module()[0].fields) == "en dir mode ");
}

TEST_CASE("an array shares its elements with a member that has them loose, or has other ones") {
  const shared timers{"module A at 0\n  register CCR{1..4} at 0 stride 4\n    0 P{0..3} stride 1\n"
                      "module B at 0x100\n  register CCR2 at 4\n    1 P{1..2} stride 1\n",
                      "family F A|B"};
  CHECK(names_in(timers.family()) == "ccr2 ");
  CHECK(timers.family()[0].offset == 4);
  CHECK(names_in(timers.family()[0].fields) == "p1 p2 ");
  CHECK(timers.messages() == "F.CCR2 leaves out P0, P3; F leaves out CCR1, CCR3, CCR4; ");
}

TEST_CASE("a family marks the bits whose value in a write would depend on the member") {
  const auto varies = [](const std::string& a, const std::string& b) {
    return pair_of(a, b).family()[0].reset_varies.words[0];
  };
  CHECK(varies("reset 0xAB\n    7:0 X", "reset 0xFF\n    7:0 X") == 0x54);
  CHECK(varies("reset 2\n    0 X\n    1 BUSY ro", "\n    0 X\n    1 BUSY ro") == 0);
  CHECK(varies("reset 2\n    0 X\n    1 Y", "\n    0 X") == 2);
  CHECK(varies("\n    0 X\n    1 FLAG w0c", "\n    0 X") == 0);
  CHECK(varies("\n    0 X\n    1 FLAG w0c", "\n    0 X\n    1 FLAG w1c") == 2);
  CHECK(varies("\n    0 X\n    1 FLAG w0c", "\n    0 X\n    1 Y") == 2);
  CHECK(pair_of("\n    0 X\n    1 Y ro", "reset 2\n    0 X\n    1 Y").family()[0].reset == 2);
}

TEST_CASE("modify through a family spares a flag of any member, or is refused") {
  using tilehal::detail::mistake;
  const auto modify = [](const std::string& a, const std::string& b, std::uint64_t bits = 1) {
    return pair_of("\n    0 X\n" + a, "\n    0 X\n" + b).modify(bits);
  };
  const auto spared = modify("    1 F w0c\n    2 G w1c", "    2:1 Reserved");
  CHECK(spared.problem == mistake::none);
  CHECK((spared.keep.words[0] & 7) == 0);
  CHECK(spared.fill == 2);
  CHECK(modify("    1 F w0c", "    1 F w1c").problem != mistake::none);
  CHECK(modify("    1 F w0c", "    1 F w1c", 3).problem == mistake::none);
  CHECK(modify("    1 F w0c", "    1 G w1c").problem != mistake::none);
  CHECK(modify("    1 F w1c", "    1 F").problem != mistake::none);
  CHECK(modify("", "    1 F ro rclear").problem != mistake::none);
  CHECK(modify("", "    7:4 KEY always 5").problem != mistake::none);
  CHECK(modify("    7:4 KEY always 6", "    7:4 KEY always 5").problem != mistake::none);
  CHECK(modify("    7:4 KEY always 5", "    7:4 KEY always 5").problem == mistake::none);
}

TEST_CASE("a shared field allows only what every member allows") {
  const auto field_of = [](const std::string& a, const std::string& b) {
    const shared both = pair_of("\n    3:0 X " + a, "\n    3:0 X " + b);
    const tables built{both.chip};
    return built.families()[0].layout.fields.at(0);
  };
  CHECK_FALSE(field_of("rw", "ro").access.writable);
  CHECK(field_of("range 1..9", "range 4..12").least() == 4);
  CHECK(field_of("range 1..9", "range 4..12").greatest() == 9);
  CHECK(field_of("range 1..2", "range 4..12").locked);
  CHECK(field_of("rw", "locked").locked);
  CHECK(field_of("rw", "minus-one").reserved);
  CHECK(field_of("ro", "wo").reserved);
}

TEST_CASE("a fold into clusters gathers each channel's registers, and leaves them as they are") {
  const shared dma{channels(), "fold DMA.CH{0..2}_* into CH"};
  const member& channel = dma.first_module().back();
  CHECK(channel.array.stride == 0x10);
  CHECK(names_in(channel.members) == "ctrl top debug ");
  CHECK(named(channel.members, "DEBUG").offset == 0x100);
  CHECK(named(channel.members, "CTRL").reset_varies == 0x30);
  CHECK(names_in(named(channel.members, "TOP").fields) == "ch_top ");
  CHECK(dma.messages() == "DMA.CH.CTRL leaves out ERR; DMA.CH leaves out PACKED, EXTRA; ");
  CHECK(names_in(dma.first_module()) == Contains("ch1_ctrl "));
  CHECK(names_in(dma.first_module()) == Contains(" ch ch0 ch1 ch2 "));

  // No search of the tables meets the array.
  const tables with{dma.chip}, without{dma.read.result};
  CHECK(with.layouts()[0].node_count == without.layouts()[0].nodes.size());
  CHECK(with.layouts()[0].nodes.size() == with.layouts()[0].node_count + 4);
}

TEST_CASE("registers that only the first elements have do not set a fold's stride") {
  const shared pwm{
      "module M at 0\n  register A{0..1} at 0 stride 8\n  register B{0..1} at 4 stride 8\n"
      "  register C{0..2} at 0x20 stride 4\n",
      "fold M.*{0..2} into G"};
  CHECK(pwm.messages() == "M.G leaves out A, B; ");
  CHECK(pwm.first_module().back().array.stride == 4);
}

TEST_CASE("a fold follows later rules, which may go through its array") {
  const shared dma{channels(), "fold DMA.CH{0..2}_* into CH\nset DMA.CH{}.CTRL.EN w1s"};
  CHECK(named(dma.first_module(), "CH2_CTRL").fields[0].access.on_write ==
        tilehal::write_effect::one_sets);
  CHECK(dma.first_module().back().members[0].fields[0].access.on_write ==
        tilehal::write_effect::one_sets);
}

TEST_CASE("unlike registers and fields fold into an array beside them") {
  const shared dma{channels(), "fold DMA.CH{0..2}_CTRL"};
  CHECK(names_in(dma.first_module()) == Contains("ch2_ctrl ch_ctrl "));
  CHECK(names_in(dma.first_module().back().fields) == "en chain ");

  const shared modes{"module M at 0\n  register R at 0\n    1:0 M0\n      0 IN\n      1 OUT\n"
                     "    3:2 M1\n      0 IN\n",
                     "fold M.R.M{0..1}"};
  CHECK(names_in(modes.first_module()[0].fields) == "m0 m1 m ");
  CHECK(names_in(modes.first_module()[0].fields.back().enumerators) == "in ");
  CHECK(tables{modes.chip}.layouts()[0].nodes[0].fields == 2);
}

TEST_CASE("a field array runs on through several registers") {
  const shared gpio{pins, "fold GPIOA.AFRL|AFRH.* into AFR.SEL{0..3}\n"
                          "fold GPIOA.ISER{}.* into IRQ.ON{16..85} bits 1"};
  const member &afr = named(gpio.first_module(), "AFR%s"), &irq = gpio.first_module().back();
  CHECK((afr.offset == 0x20 && afr.array.count == 2 && afr.array.stride == 4));
  CHECK((afr.fields[0].array.count == 2 && afr.fields[0].array.stride == 4));
  CHECK(afr.fields[0].run_length == 4);
  CHECK(afr.reset_varies == 0x50);
  CHECK((irq.array.count == 3 && irq.fields[0].array.count == 32 && irq.fields[0].bits == 1));
  CHECK((irq.fields[0].array.first == 16 && irq.fields[0].run_length == 70));
  CHECK(irq.fields[0].access.on_write == tilehal::write_effect::one_sets);
}

TEST_CASE("an array of clusters has the field array that runs through each element's registers") {
  const std::string clusters = "fold GPIO.P{A,B,C}_* into P\n",
                    runs = "fold GPIO.PA_MODE?.MODE* into PA_MODE.MODE{0..3}\n"
                           "fold GPIO.PB_MODE?.MODE* into PB_MODE.MODE{0..3}\n"
                           "fold GPIO.PC_MODE?.MODE* into PC_MODE.MODE{0..3}\n";
  for (const std::string& rules : {runs + clusters, clusters + runs,
                                   clusters + "fold GPIO.P{}.MODE?.* into MODE.MODE{0..3}"}) {
    const shared gpio{lettered_ports(), rules};
    CHECK(gpio.messages() == "");
    const member &port = named(gpio.first_module(), "P%s"), &mode = named(port.members, "MODE%s");
    CHECK((port.offset == 0 && port.array.stride == 0x24));
    CHECK((mode.offset == 4 && mode.array.stride == 4 && mode.fields[0].run_length == 4));
    CHECK(named(gpio.first_module(), "PC_MODE%s").offset == 0x4C);
  }
  CHECK(codegen::suggest_folds(shared{lettered_ports()}.read.result).back() + '\n' == clusters);
}

TEST_CASE("a run does not pass over registers that are out of step with it") {
  CHECK(shared{lettered_ports(), "fold GPIO.*_MODE?.* into MODE.MODE{0..3}"}.messages() ==
        "error: cannot fold PB_MODEL with PA_MODEL: the registers do not rise in even steps; ");
}

TEST_CASE("an array of clusters does not repeat a register that another fold has too") {
  const shared dma{channels(), "fold DMA.CH{0..2}_CTRL\nfold DMA.CH{0..2}_* into CH"};
  CHECK(names_in(named(dma.first_module(), "CH%s").members) == "ctrl top debug ");
}

TEST_CASE("check gathers registers whose names start with their number") {
  const shared pwm{"module PWM at 0\n  register _0_CTL at 0\n  register _0_LOAD at 4\n"
                   "  register _1_CTL at 0x40\n  register _1_LOAD at 0x44\n"};
  CHECK(codegen::suggest_folds(pwm.read.result) ==
        std::vector<std::string>{"fold PWM._{0..1}_* into CH"});
}

TEST_CASE("a long list of folds keeps the arrays of registers and the rows of pins") {
  const auto numbered = [](const std::string& name, int offset, int count) {
    std::string lines = "  register " + name + " at " + std::to_string(offset) + '\n';
    for (int i = 0; i < count; ++i)
      lines += "    " + std::to_string(i) + " F" + std::to_string(i) + '\n';
    return lines;
  };
  std::string source = "module GPIO at 0\n" + numbered("IN", 0, 8) + numbered("OUT", 4, 8) +
                       numbered("KEY0", 8, 0) + numbered("KEY1", 12, 0) + numbered("KEY2", 16, 0);
  for (int i = 1; i <= 28; ++i)
    source += "module M" + std::to_string(i) + " at " + std::to_string(i * 256) + '\n' +
              numbered("R", 0, 3 + i);
  CHECK(codegen::suggest_main_folds(shared{source}.read.result).size() == 30);

  const shared longer{source + "module N at 0x4000\n" + numbered("A", 0, 7) + numbered("B", 4, 7)};
  CHECK(codegen::suggest_folds(longer.read.result).size() == 31);
  CHECK(codegen::suggest_main_folds(longer.read.result) ==
        std::vector<std::string>{"fold GPIO.IN|OUT.*{0..7}", "fold GPIO.KEY{0..2}",
                                 "# --all-folds shows 29 more, for numbered fields."});
}

TEST_CASE("a refusal names the first real difference") {
  const auto refusal = [](const std::string& source, const std::string& rules) {
    return shared{source, rules}.messages();
  };
  CHECK(refusal(channels(), "fold DMA.CH{0..3}_* into CH") == Contains("nothing is called CH3_*"));
  CHECK(refusal(channels("CH2_CTRL at 0x28"), "fold DMA.CH{0..2}_C* into CH") ==
        Contains("of CH2 is at offset 0x28, not 0x20"));
  CHECK(refusal(channels(), "set DMA.CH1_TOP.* bits 7:0\nfold DMA.CH{0..2}_TOP") ==
        Contains("error: cannot fold DMA.CH_TOP, whose elements share nothing: CH1_TOP of CH1_TOP "
                 "is 8 bits wide, not 16 as in CH0_TOP"));
  CHECK(refusal(pins, "fold GPIOA.AFR?.* into AFR.SEL{0..4}") == Contains("4 elements, not 5"));
  CHECK(refusal(pins, "set GPIOA.AFRH.AFRH3 ro\nfold GPIOA.AFR?.* into AFR.SEL{0..3}") ==
        Contains("AFRH.AFRH3 with AFRL.AFRL0: it is ro, not rw"));
  CHECK(refusal(pins, "set GPIOA.AFRH.AFRH3 bits 11:8\nfold GPIOA.AFR?.* into AFR.SEL{0..3}") ==
        Contains("it starts at bit 8"));
}

TEST_CASE("check suggests families and folds, which apply together and are not suggested again") {
  const std::string port = R"(
  register MODER at 0 reset RESET
    1:0 MODER0
    3:2 MODER1
    5:4 MODER2
    7:6 MODER3
  register ODR at 4
    0 OD0
    1 OD1
    2 OD2
    3 OD3
  register AFRL at 8
    3:0 AFRL0
    7:4 AFRL1
  register AFRH at 12
    3:0 AFRH2
    7:4 AFRH3
)";
  const std::string source = channels() + "module GPIOA at 0x1000" +
                             support::replaced(port, "RESET", "0xAB") + "module GPIOB at 0x2000" +
                             support::replaced(port, "RESET", "0xFF") + R"(
module GPIOC at 0x3000 like GPIOB
module UART0 at 0x4000
  register CCR1 at 0
  register NDT1 at 4
  register CCR2 at 8
  register NDT2 at 12
  register RAWH at 0x10 ro
  register RAWL at 0x14 ro
  register ISER0 at 0x20
  register ISER1 at 0x24
  register KEY0 at 0x30
  register KEY1 at 0x34
  register KEY2 at 0x38
  register KEY3 at 0x40
module UART1 at 0x5000 like UART0
module UART2 at 0x6000
  register OTHER at 0
)";
  const auto suggestions = [](const device& chip) {
    std::string all;
    for (const auto suggest : {codegen::suggest_families, codegen::suggest_folds})
      for (const std::string& line : suggest(chip))
        all += line + '\n';
    return all;
  };
  const std::string rules = suggestions(shared{source}.read.result);
  CHECK(String{rules.c_str()} == R"(family GPIO GPIO?
fold DMA.CH{0..2}_* into CH
fold GPIO?.AFR?.AFR* into AFR.AFR{0..3}
fold GPIO?.MODER|ODR.*{0..3}
fold UART0|UART1.ISER?.* into ISER.IRQ{0..63} bits 1
join UART0|UART1.RAWL RAWH into RAW
fold UART0|UART1.*{1..2} into CH
fold UART0|UART1.KEY{0..2}
)");
  const shared folded{source, rules};
  CHECK(support::error_of(folded.found) == "no error");
  CHECK(names_in(folded.family()) == "moder odr afrl afrh afr afr0 afr1 ");
  CHECK(suggestions(folded.read.result).empty());

  // SystemRDL designs are mostly in lower case.
  const shared lower{R"(
module dma at 0
  register src_l at 0
  register src_h at 4
  register iser0 at 8
  register iser1 at 12
  register pa_in at 0x10
  register pa_out at 0x14
  register pb_in at 0x20
  register pb_out at 0x24
  register pc_in at 0x30
  register pc_out at 0x34
)"};
  CHECK(String{suggestions(lower.read.result).c_str()} ==
        R"(fold dma.iser?.* into iser.IRQ{0..63} bits 1
join dma.src_l src_h into src
fold dma.p{a,b,c}_* into p
)");
}

TEST_CASE("each word that describes a bus, a key or an array comes back from .regs") {
  const std::string source = R"(tilehal 1

module SENSOR at 0x0 width 16 big-endian word-addressed
  register TEMP at 0x0 signed ro
  register LIMIT at 0x1
    15:8 KEY  rw always 0x5A
    0    GO   rw singlepulse
    1    WHAT wunknown

module M at 0x1000 aliases set 0x2000 clear 0x3000 toggle 0x1000
  register RAW at 0x4 width 64 access-width 32 high-first counter ro
  register ISER{0..1} at 0x10 stride 0x4
    0 ON{0..31} w1s stride 1 run-length 40
  register r[{0..1}][{0..2}] at 0x20 stride 0x4 rw
  register a.b0 at 0x40
    0 X0 rw
    1 X1 rw
    fold X{0..1} as x "Both"
  fold "a\x2eb{0..1}"
  fold CH{A,B}_* into CH
  fold "ISER{}|a\x2eb0.*" into R.F{0..1} bits 1

family ALL "M|a\x7cb" omitted
)";
  CHECK(String{codegen::write_regs(read_regs(source).result).c_str()} == source.c_str());
}
