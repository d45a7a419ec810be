// The guesses, as a user of the command sees them.

#include "support/files.hpp"

#include <doctest/doctest.h>

#include <sstream>
#include <string>
#include <vector>

namespace {

using std::string;
using words = std::vector<string>;

string tag(const string& name, const string& content) {
  return content.empty() ? "" : "<" + name + ">" + content + "</" + name + ">";
}

struct field {
  string name;
  string about{};
  int bits = 1;
  string more{};
};

const string read_only = tag("access", "read-only"), write_only = tag("access", "write-only");

struct reg {
  string name;
  string about{};
  std::vector<field> fields{};
  string more{};
};

/// A peripheral whose registers, and their fields, lie one after the other.
string peripheral(const string& name, const std::vector<reg>& registers) {
  string all;
  int offset = 0;
  for (const reg& each : registers) {
    string fields;
    int lsb = 0;
    for (const field& part : each.fields) {
      fields += tag("field", tag("name", part.name) + tag("description", part.about) +
                                 tag("bitOffset", std::to_string(lsb)) +
                                 tag("bitWidth", std::to_string(part.bits)) + part.more);
      lsb += part.bits;
    }
    all += tag("register", tag("name", each.name) + tag("description", each.about) +
                               tag("addressOffset", std::to_string(offset)) + each.more +
                               tag("fields", fields));
    offset += 4;
  }
  return tag("peripheral", tag("name", name) + tag("baseAddress", "0") + tag("registers", all));
}

/// An SVD file with one peripheral, in a folder of its own.
class chip {
public:
  chip(const std::vector<reg>& registers, const string& block = "P", const string& name = "D") {
    folder_.write("d.svd",
                  tag("device", tag("name", name) + tag("size", "32") + tag("resetValue", "0") +
                                    tag("peripherals", peripheral(block, registers))));
  }

  /// Runs a subcommand on the file, corrected by `rules` if there are any.
  [[nodiscard]] auto run(words command, const string& rules = "") const {
    command.insert(command.begin() + 1, "d.svd");
    command.insert(command.begin(), TILEHAL_CLI);
    if (!rules.empty())
      command.insert(command.end(),
                     {"--overlay", folder_.write("d.overlay", "tilehal overlay 1\n" + rules)});
    return support::run(command, {.folder = folder_.path()});
  }

  /// Each field or register that is not plain, with its access: "SR.A suspect; ".
  [[nodiscard]] string marks(const string& rules = "", const string& option = "--strict") const {
    const auto listed = run({"list", "--tsv", option}, rules);
    REQUIRE_MESSAGE(listed.status == 0, listed.errors);
    string all;
    for (support::row& each : support::parse_tsv(listed.output))
      if (const string& access = each["access"]; !access.empty() && access != "rw")
        all += each["name"].substr(each["name"].find('.') + 1) + ' ' + access + "; ";
    return all;
  }

  /// Which register acts on which: "A sets B; ".
  [[nodiscard]] string links(const string& rules = "") const {
    const auto converted = run({"convert", "--force", "-o", "d.regs"}, rules);
    REQUIRE_MESSAGE(converted.status == 0, converted.errors);
    std::istringstream text{support::read_file(path("d.regs"))};
    string all, name;
    for (string word; text >> word;)
      if (word == "register")
        text >> name;
      else if (string served;
               (word == "sets" || word == "clears" || word == "toggles") && text >> served)
        all.append(name).append(" ").append(word).append(" ").append(served).append("; ");
    return all;
  }

  /// The lines that `check` proposes in comments, without their reasons.
  [[nodiscard]] string proposals(const string& option = "--strict") const {
    std::istringstream text{run({"check", option}).output};
    string all;
    for (string line; std::getline(text, line);)
      if (line.starts_with("# set "))
        all += line.substr(2, line.find("  #") - 2) + '\n';
    return all;
  }

  [[nodiscard]] string path(const string& name) const { return folder_.path(name); }

private:
  support::scratch_folder folder_;
};

bool has(const string& text, const string& piece) { return text.find(piece) != string::npos; }

/// What becomes of one field, alone in a register that says nothing.
string marks_of(const field& alone) { return chip{{{"R", "", {alone}}}}.marks(); }

const std::vector<field> two_bits{{"A"}, {"B"}}, pins{{"PINS", "", 30}};

}

TEST_CASE("twins become flags, and act on the register that they serve") {
  const chip port{
      {{"OUT", "", pins}, {"OUT_SET", "", pins}, {"OUT_CLR", "", pins}, {"OUT_XOR", "", pins}}};
  CHECK(port.marks() == "OUT_SET.PINS w1s; OUT_CLR.PINS w1c; OUT_XOR.PINS w1t; ");
  CHECK(port.links() == "OUT_SET sets OUT; OUT_CLR clears OUT; OUT_XOR toggles OUT; ");
  CHECK(has(support::read_file(port.path("d.regs")), "inferred"));
  CHECK(chip{{{"INTENCLR", "", two_bits}, {"INTENSET", "", two_bits}}}.links() ==
        "INTENCLR clears INTENSET; ");
  CHECK(chip{{{"DIR"}, {"DIRSET"}, {"DIRCLR"}}}.links() == "DIRSET sets DIR; DIRCLR clears DIR; ");
  CHECK(chip{{{"ISER0", "", pins}, {"ICER0", "", pins}}}.links() == "ICER0 clears ISER0; ");
  CHECK(chip{{{"IF", "", two_bits, read_only}, {"IFS", "", two_bits}, {"IFC", "", two_bits}}}
            .links() == "IFS sets IF; IFC clears IF; ");
  CHECK(chip{{{"IER", "", two_bits, write_only},
              {"IDR", "", two_bits, write_only},
              {"IMR", "", two_bits, read_only}}}
            .links() == "IER sets IMR; IDR clears IMR; ");
  CHECK(chip{{{"IER", "", two_bits}, {"IDR", "", two_bits}, {"IMR", "", two_bits}}}.marks() == "");
}

TEST_CASE("a doubtful twin chooses no value") {
  const std::vector<field> channel{{"CHANNEL", "", 8}};
  const chip route{{{"ROUTE_SET", "", channel}, {"ROUTE_CLR", "", channel}}};
  CHECK(route.marks() == "ROUTE_SET.CHANNEL suspect; ROUTE_CLR.CHANNEL suspect; ");
  CHECK(route.links() == "");
  CHECK(chip{{{"TIME", "", pins}, {"TIME_SET", "", pins}}}.marks() == "TIME_SET.PINS suspect; ");
  for (const auto& [one, other] : {std::pair{"P", "PRESET"},
                                   {"PRE", "PRESET"},
                                   {"WIFSX", "WIFCX"},
                                   {"TASKS_SET", "TASKS_CLR"}})
    CHECK(chip{{{one, "", two_bits}, {other, "", two_bits}}}.marks() == "");
}

TEST_CASE("a field is a suspect by its own words") {
  for (const field& each :
       std::vector<field>{{"F", "Match. Write 1 to clear."},
                          {"F", "Match. It is cleared by writing a '0' to it"},
                          {"F", "Match. Writing a zero has no effect"},
                          {"F", "Match. Set by hardware, and must be cleared by software"},
                          {"F", "Transfer complete flag This bit shows the end"},
                          {"F", "Pending bit 3"},
                          {"F", "Brown-out detected"},
                          {"F", "Match (W1C)"},
                          {"IDIS", "Change of role. Write a one to clear this bit"},
                          {"WAKEFLG"},
                          {"RX_OVF"},
                          {"CRCERR", "CRC error"}})
    CHECK(marks_of(each) == "R." + each.name + " suspect; ");
  for (const field& each :
       std::vector<field>{{"F", "Overflow flag enable"},
                          {"F", "Wake when the flag rises"},
                          {"F", "Loopback. When 1, the error flag stays low"},
                          {"F", "Match. It is cleared by writing 1 to CMF in the next register"},
                          {"F", "Match. To start, write 1. Clear it later"},
                          {"F", "Oscillator ready flag"},
                          {"F", "Pin input status"},
                          {"F", "Pending level", 4},
                          {"FIFO_CLR", "Write 1 to clear the FIFO"},
                          {"DMAERR", "DMA on error"},
                          {"STOP_ONERR"}})
    CHECK_MESSAGE(marks_of(each) == "", each.about);
}

TEST_CASE("a field is a suspect by its register") {
  for (const auto& [name, about] : {std::pair{"SR", ""},
                                    {"INTSTAT", ""},
                                    {"STATUSA", ""},
                                    {"R", "Pending register"},
                                    {"R", "Reset cause"},
                                    {"ICR", ""},
                                    {"R", "Event clear"},
                                    {"R", "Software event register"},
                                    {"R", "Lines. Write 1 to clear a bit"}})
    CHECK(chip{{{name, about, two_bits}}}.marks() ==
          name + string{".A suspect; "} + name + ".B suspect; ");
  for (const auto& [name, about] : {std::pair{"SR", "Sample rate"},
                                    {"R", "Status enable"},
                                    {"ICR", "Input capture register"},
                                    {"EXTICR1", "Line source"},
                                    {"CSR", "Control and status"}})
    CHECK(chip{{{name, about, two_bits}}}.marks() == "");
  CHECK(chip{{{"STATUS"}}}.marks() == "STATUS suspect; ");
  CHECK(
      chip{{{"CINT", "Clear request", {{"N", "Clear this channel", 4}, {"ALL"}}, tag("size", "8")}}}
          .marks() == "");
}

TEST_CASE("a field is a suspect by its neighbours") {
  CHECK(chip{{{"CSR", "", {{"E", "Error"}, {"X"}, {"E_EN"}, {"RSVD"}}, ""}}}.marks() ==
        "CSR.E suspect; CSR.X suspect; ");
  CHECK(chip{{{"R", "", {{"CC1F"}}}, {"S", "", {{"CC1IE"}}}}}.marks() == "R.CC1F suspect; ");
  CHECK(chip{{{"EP0R", "", {{"DTOG_TX"}}}}}.marks() == "EP0R.DTOG_TX suspect; ");
}

TEST_CASE("a file's own marks win, field by field") {
  const field marked{"A", "", 1, tag("modifiedWriteValues", "zeroToClear")};
  CHECK(chip{{{"SR", "", {marked, {"B"}, {"C", "", 1, read_only}}}}}.marks() ==
        "SR.A w0c; SR.B suspect; SR.C ro; ");
  const chip pair{{{"ON_SET", "", two_bits}, {"ON_CLR", "", {marked, {"B"}}}}};
  CHECK(pair.marks() == "ON_SET.A w1s; ON_SET.B w1s; ON_CLR.A w0c; ON_CLR.B w1c; ");
  CHECK(pair.links() == "");
}

TEST_CASE("received data is suspect to read") {
  const std::vector<field> data{{"D", "", 8}};
  const auto is_suspect = [&](const string& block, const string& name, const string& about) {
    return has(chip{{{name, about, data}}, block}.marks(), "rsuspect");
  };
  CHECK(is_suspect("USART1", "DR", "Data register"));
  CHECK(is_suspect("ADC", "RESULT", ""));
  CHECK(is_suspect("P", "RXDATA", ""));
  CHECK(is_suspect("P", "R", "Receiver holding register"));
  CHECK(is_suspect("P", "FIFO", ""));
  CHECK(has(chip{{{"ACK", "Read this register to clear the request", two_bits, read_only}}}.marks(),
            "ro rsuspect"));
  CHECK(has(chip{{{"R", "Status read and pop", two_bits, read_only}}}.marks(), "ro rsuspect"));
  CHECK(!is_suspect("GPIOA", "DR", "Data register"));
  CHECK(!is_suspect("BKP", "DR1", "Backup data register"));
  CHECK(!is_suspect("USART1", "TDR", "Transmit data register"));
  CHECK(!is_suspect("USART1", "RXLVL", "Level of the receive FIFO"));
}

TEST_CASE("an overlay ends a suspicion, and --as-stated makes none") {
  const chip uart{{{"SR", "", two_bits}, {"DR", "", {{"D", "", 8}}}}, "UART"};
  CHECK(uart.marks("", "--as-stated") == "");
  CHECK(uart.proposals("--as-stated") == "");
  CHECK(uart.marks("set UART.SR.A rw\nset UART.DR rw") == "SR.B suspect; DR.D rw rsuspect; ");
  CHECK(uart.marks("set UART.SR w0c\nset UART.DR rnone") == "SR.A w0c; SR.B w0c; ");
  CHECK(uart.marks("set UART.SR.A ro\nset UART.SR.B wo\nset UART.DR rclear") ==
        "SR.A ro; SR.B wo; DR.D rw rclear; ");
  CHECK(!has(uart.marks("set UART.SR.A singlepulse\nset UART.SR.B always 0"), " suspect"));
}

TEST_CASE("generate counts the suspects in one note, and its comments show them") {
  const chip uart{{{"SR", "", two_bits}, {"DR", "", {{"D", "", 8}}}}, "UART"};
  const auto made = uart.run({"generate", "--name", "n", "-o", "out", "--strict"});
  CHECK(made.status == 0);
  CHECK(has(made.errors,
            "note: 2 fields are suspect, as unmarked flags, and 1 register is rsuspect"));
  CHECK(has(support::read_file(uart.path("out/n/uart.hpp")), "A: bit 0, suspect"));
  CHECK(uart.run({"convert", "-o", "n.h"}).status == 0);
  CHECK(has(support::read_file(uart.path("n.h")), "A: bit 0, suspect"));
  CHECK(uart.run({"generate", "--name", "n", "-o", "out"}, "set UART.SR w1c\nset UART.DR rnone")
            .errors.empty());
}

TEST_CASE("check proposes lines that settle every suspect, and no read-only neighbour") {
  const chip uart{{{"SR", "", {{"CH1IF"}, {"CH2IF"}, {"CH3IF"}, {"E"}, {"BUSY", "", 1, read_only}}},
                   {"PEND", "", {{"L1"}, {"L2"}, {"L3"}, {"L4", "", 1, read_only}}},
                   {"CSR", "", {{"M", "Match flag. Write 0 to clear"}, {"X"}}},
                   {"ISR", "", two_bits},
                   {"DR", "", {{"D", "", 8}}}},
                  "UART"};
  CHECK(uart.proposals() == "set UART.SR.CH*IF|E w1c\nset UART.PEND.L1|L2|L3 w1c\n"
                            "set UART.CSR.M w0c\nset UART.CSR.X rw\nset UART.ISR.* w1c\n"
                            "set UART.DR rexternal\n");
  const string settled = uart.marks(uart.proposals());
  CHECK(!has(settled, "suspect"));
  CHECK(has(settled, "BUSY ro"));
  CHECK(has(settled, "L4 ro"));

  const string advice = uart.run({"check"}).output, version = "tilehal overlay 1\n";
  CHECK(has(advice, "w0c  # its text says what a write does: \"Write 0 to clear\""));
  CHECK(uart.marks(advice.substr(advice.find(version) + version.size())) == uart.marks());
  CHECK(chip{{{"SR", "", two_bits}}, "TIM2", "STM32F1"}.proposals() == "set TIM2.SR.* w0c\n");
}

TEST_CASE("check questions what it leaves as stated") {
  const string sets = tag("modifiedWriteValues", "oneToSet");
  const chip odd{{{"ICR", "", two_bits, write_only},
                  {"CR", "", {{"GO", "Start. This bit clears automatically"}, {"X"}}},
                  {"LCR", "", {{"WLS", "Word length select", 2, sets}, {"X", "", 1, sets}}}}};
  CHECK(odd.proposals() == "set P.ICR.* w1c\nset P.CR.GO singlepulse\nset P.LCR.WLS rw\n");
  CHECK(odd.marks() == odd.marks("", "--as-stated"));
}

TEST_CASE("an overlay makes and unmakes twins") {
  const chip port{{{"V", "", two_bits},
                   {"V_ON", "", two_bits},
                   {"HALF", "", {}, tag("size", "16")},
                   {"IN", "", two_bits, read_only}}};
  CHECK(port.links("set P.*_ON sets *") == "V_ON sets V; ");
  CHECK(has(port.marks("set P.V_ON toggles v"), "V_ON.A w1t; V_ON.B w1t; "));
  for (const char* undoing : {"unset P.V_ON sets", "delete P.V", "set P.V_ON.A rw",
                              "set P.V width 16", "set P.V omitted"})
    CHECK(port.links("set P.V_ON sets V\n" + string{undoing}) == "");
  for (const auto& [rule, cause] : {std::pair{"set P.V_ON sets W", "no register beside it"},
                                    {"set P.V_ON sets V_ON", "the register itself"},
                                    {"set P.V_ON sets HALF", "differ in width"},
                                    {"set P.IN sets V", "read-only"},
                                    {"set P.V_ON sets V\nset P.V sets V_ON", "acts on another"}}) {
    const auto refused = port.run({"check"}, rule);
    CHECK(refused.status == 1);
    CHECK_MESSAGE(has(refused.errors, cause), refused.errors);
  }
}

TEST_CASE("nothing is guessed in .regs, where a twin's line gives it its flags") {
  const support::scratch_folder folder;
  const auto list = [&](const string& twin) {
    const string text = "tilehal 1\ndevice D\nmodule P at 0\n  register STATUS at 0\n"
                        "  register UP at 4 " +
                        twin + "\n";
    return support::run({TILEHAL_CLI, "list", "--tsv", folder.write("d.regs", text)});
  };
  CHECK(has(list("sets STATUS").output, "w1s"));
  CHECK(!has(list("sets STATUS").output, "suspect"));
  CHECK(has(list("sets NOTHING").errors, "d.regs:5:12: error: UP cannot act on NOTHING"));
  CHECK(has(list("w0c sets STATUS").errors, "another write effect"));
}
