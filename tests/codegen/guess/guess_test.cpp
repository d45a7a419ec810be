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
string peripheral(const string& name, const std::vector<reg>& registers, int base = 0) {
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
  return tag("peripheral",
             tag("name", name) + tag("baseAddress", std::to_string(base)) + tag("registers", all));
}

/// An SVD file with one peripheral, and any `others`, in a folder of its own.
class chip {
public:
  chip(const std::vector<reg>& registers, const string& block = "P", const string& name = "D",
       const string& others = "") {
    folder_.write("d.svd",
                  tag("device", tag("name", name) + tag("size", "32") + tag("resetValue", "0") +
                                    tag("peripherals", peripheral(block, registers) + others)));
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
  CHECK(chip{{{"INTENCLR", "", pins}, {"INTENSET", "", pins}}}.links() ==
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
  CHECK(route.proposals() == "set P.ROUTE_SET.CHANNEL w1s\nset P.ROUTE_CLR clears ROUTE_SET\n");
  CHECK(route.links(route.proposals()) == "ROUTE_CLR clears ROUTE_SET; ");
  CHECK(!has(route.marks(route.proposals()), "suspect"));
  CHECK(!has(chip{{{"SET", "", channel}, {"CLR", "", channel}}}.proposals(), "clears"));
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
  string lines = uart.proposals();
  CHECK(lines == "set UART.SR.CH*IF|E CHOOSE\nset UART.PEND.L1|L2|L3 CHOOSE\n"
                 "set UART.CSR.M w0c\nset UART.CSR.X CHOOSE\nset UART.ISR.* CHOOSE\n"
                 "set UART.DR rexternal\n");
  const auto unchosen = uart.run({"list"}, lines);
  CHECK(unchosen.status == 1);
  CHECK(has(unchosen.errors, "d.overlay:2:21: error: replace CHOOSE with what the manual says"));
  for (std::size_t at = 0; (at = lines.find("CHOOSE")) != lines.npos;)
    lines.replace(at, 6, "w1c");
  const string settled = uart.marks(lines);
  CHECK(!has(settled, "suspect"));
  CHECK(has(settled, "BUSY ro"));
  CHECK(has(settled, "L4 ro"));

  const string advice = uart.run({"check"}).output, version = "tilehal overlay 1\n";
  CHECK(has(advice, "w0c  # its text says what a write does: \"Write 0 to clear\""));
  CHECK(uart.marks(advice.substr(advice.find(version) + version.size())) == uart.marks());
  CHECK(chip{{{"SR", "", two_bits}}, "TIM2", "STM32F1"}.proposals() == "set TIM2.SR.* w0c\n");
  CHECK(has(advice, "X CHOOSE  # it lies beside a suspect; no text gives the value, perhaps rw"));
}

TEST_CASE("check follows ST's custom only where it holds") {
  const auto on_st = [](const string& block, const reg& alone) {
    return chip{{alone}, block, "STM32F1"}.proposals();
  };
  CHECK(on_st("UART4", {"SR", "UART4_SR", two_bits}) == "set UART4.SR.* w0c\n");
  CHECK(on_st("I2C1", {"ISR", "", two_bits}) == "set I2C1.ISR.* CHOOSE\n");
  CHECK(on_st("I2C1", {"TIMEOUTR", "Status register", two_bits}) == "set I2C1.TIMEOUTR.* CHOOSE\n");
  CHECK(on_st("USB", {"EP0R", "", {{"STAT_TX", "", 2}, {"DTOG_TX"}, {"CTR_TX"}, {"KIND"}}}) ==
        "set USB.EP0R.STAT_TX|DTOG_TX w1t\nset USB.EP0R.CTR_TX w0c\nset USB.EP0R.KIND CHOOSE\n");
}

TEST_CASE("a status register follows its file's custom, if the file has only one") {
  const std::vector<field> told{{"F", "Write 0 to clear"}};
  std::vector<reg> all{
      {"SR", "", two_bits}, {"CR", "", {{"F", "Match flag"}}}, {"X", "", told}, {"Y", "", told}};
  CHECK(chip{all}.proposals().starts_with("set P.SR.* CHOOSE\n"));
  all.push_back({"Z", "", told});
  CHECK(chip{all}.proposals().starts_with("set P.SR.* w0c\nset P.CR.F CHOOSE\n"));
  all.push_back({"W", "", {{"F", "Write 1 to clear"}}});
  CHECK(chip{all}.proposals().starts_with("set P.SR.* CHOOSE\n"));
}

TEST_CASE("the same bit of a like register gets the same guess") {
  const auto beside = [](const std::vector<field>& fields, const reg& sibling) {
    return chip{{{"CSR", "", fields}}, "A", "D", peripheral("B", {sibling}, 256)};
  };
  const std::vector<field> vague{{"GOT"}, {"LOST", "Loss flag"}},
      told{{"GOT", "Write 0 to clear"}, {"LOST", "Write 0 to clear"}};
  const string open = "set A.CSR.GOT CHOOSE\nset A.CSR.LOST CHOOSE\n";
  CHECK(beside(vague, {"B_CSR", "", told}).proposals() == "set A.CSR.* w0c\nset B.B_CSR.* w0c\n");
  CHECK(beside(vague, {"OTHER", "", told}).proposals().starts_with(open));
  CHECK(beside(vague, {"CSR", "", {told[0], {"X"}}}).proposals().starts_with(open));
  CHECK(beside({{"GOT", "Write 1 to clear"}, told[1]}, {"CSR", "", told})
            .proposals()
            .starts_with("set A.CSR.GOT w1c\n"));

  const chip pair = beside(vague, {"CSR", "", {{"GOT", "Arrival flag"}, vague[1]}});
  CHECK(!has(pair.run({"check"}).output, "perhaps rw"));
  CHECK(has(pair.run({"check"}, "set B.CSR w1t").output,
            "# set A.CSR.* w1t  # it is like the same bit of B.CSR"));
}

TEST_CASE("bits that ask hardware for something are suspects") {
  const std::vector<field> requests{{"START"}, {"STOP"}, {"ACK", "Acknowledge enable"}};
  CHECK(chip{{{"CR", "", requests}}, "I2C1"}.marks() == "CR.START suspect; CR.STOP suspect; ");
  CHECK(chip{{{"INTEN", "", requests}, {"CR", "", {{"STOP"}, {"X"}}}}, "I2C1"}.marks() == "");
  CHECK(chip{{{"CR", "", requests}}, "TIMER"}.marks() == "");
  CHECK(chip{{{"SWIER", "", two_bits}}}.proposals() == "set P.SWIER.* w1s\n");
}

TEST_CASE("a port's BRR clears ODR, and its BSRR is only proposed") {
  const std::vector<field> half{{"LOW", "", 16}}, both{half[0], {"HIGH", "", 16}};
  const chip port{
      {{"ODR", "", half}, {"BSRR", "", both, write_only}, {"BRR", "", half, write_only}}};
  CHECK(port.links() == "BRR clears ODR; ");
  CHECK(port.proposals() == "set P.BSRR sets ODR\n");
  CHECK(port.links(port.proposals()) == "BSRR sets ODR; BRR clears ODR; ");
  CHECK(!has(port.run({"check"}, port.proposals()).output, "# set"));
  CHECK(chip{{{"ODR", "", half}, {"BRR", "Baud rate", half}}}.marks() == "");
  CHECK(chip{{{"ODR", "", both}, {"BSRR", "", both, write_only}}}.proposals() == "");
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
