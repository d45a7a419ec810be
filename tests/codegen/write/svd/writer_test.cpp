#include "codegen/write/driver_facts.hpp"
#include "defects/repair.hpp"
#include "read/svd/reader.hpp"
#include "support/files.hpp"
#include "support/texts.hpp"
#include "write/regs/writer.hpp"
#include "write/svd/writer.hpp"

#include <tilehal/backend/lookup/hex.hpp>
#include <tilehal/core/derive_facts.hpp>
#include <tilehal/description/regs/access_words.hpp>
#include <tilehal/description/regs_reader.hpp>
#include <tilehal/description/tables.hpp>

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <set>

using namespace tilehal::description;
using doctest::Contains;
using tilehal::enum_usage;
using tilehal::to_hex;

namespace {

struct written {
  explicit written(const device& chip) : xml{codegen::write_svd({chip, "chip", found})} {}

  /// The file without the white space between its elements.
  [[nodiscard]] doctest::String packed() const {
    std::string result;
    for (const char each : xml)
      if ((each != ' ' && each != '\n') || !result.ends_with('>'))
        result += each;
    return result.c_str();
  }

  diagnostics found;
  std::string xml;
};

written from_regs(const std::string& lines) {
  const reading read = read_regs("tilehal 1\n" + lines);
  REQUIRE(support::error_of(read.found) == "no error");
  return written{read.result};
}

reading read_and_repair(const std::string& xml) {
  reading read = codegen::read_svd(xml, "d.svd");
  if (read.ok())
    codegen::repair_defects(read.result, {"d.svd"}, read.found);
  return read;
}

/// One line for each register and field of each tile, with all that a driver depends on.
class fact_list {
public:
  fact_list(const device& chip, bool with_names) : all_{chip}, with_names_{with_names} {
    for (std::size_t i = 0; i < all_.modules().size(); ++i) {
      const tilehal::module_spec& owner = all_.modules()[i];
      layout_ = &all_.layouts()[all_.layout_index(i)];
      owner.where.for_each_tile([&](tilehal::coord tile) {
        add_nodes(0, layout_->node_count, owner.where.address_of(tile),
                  with_names ? owner.name : "");
      });
    }
  }

  std::multiset<std::string> lines;

private:
  void add_nodes(std::uint32_t first, std::uint32_t end, std::uint64_t base,
                 const std::string& path) {
    for (std::uint32_t i = first; i != end; i += 1 + layout_->nodes[i].descendants) {
      const tilehal::node_spec& node = layout_->nodes[i];
      const member& source = *layout_->node_sources[i];
      for (std::uint32_t element = 0; element < node.array.instances(); ++element) {
        const std::uint64_t address = base + node.offset + element * node.array.stride;
        const std::string name = path + name_of(source, source.array, element);
        if (node.is_cluster())
          add_nodes(i + 1, i + 1 + node.descendants, address, name);
        else
          add_register(fmt::format("{:#x} {}", address, name), node, source);
      }
    }
  }

  [[nodiscard]] std::string name_of(const item& part, const array_shape& array,
                                    std::uint32_t element) const {
    return with_names_ ? '.' + std::string{element_name(part.name, array, element).view()} : "";
  }

  void add_register(const std::string& place, const tilehal::node_spec& node,
                    const member& source) {
    const auto bits = tilehal::detail::masks_of(layout_->spec(), node);
    lines.insert(fmt::format("{} {}/{} reset {} unknown {} window {} flags {:d}{:d}{:d}{:d}{:d} "
                             "spared {} {} aliases {} {}",
                             place, node.width, node.word_bits, to_hex(node.reset),
                             to_hex(source.reset_unknown), node.window, source.alternate,
                             node.counter, node.high_first, node.big_endian, node.word_addressed,
                             to_hex(bits.zeros), to_hex(bits.ones), layout_->aliases.set,
                             layout_->aliases.clear));
    for (std::uint32_t i = node.first_field; i != node.first_field + node.fields; ++i) {
      const tilehal::field_spec& each = layout_->fields[i];
      const field* stated = layout_->field_sources[i];
      for (std::uint32_t element = 0; !each.reserved && element < each.array.instances(); ++element)
        lines.insert(fmt::format("{}{} at {} {}", place,
                                 stated ? name_of(*stated, stated->array, element) : "",
                                 each.lsb + element * each.array.stride, facts_of(each)));
    }
  }

  [[nodiscard]] std::string facts_of(tilehal::field_spec each) const {
    if (!each.access.writable) { // random devices say what a write does even then
      each.access = {.writable = false, .on_read = each.access.on_read};
      each.locked = false;
    }
    std::set<std::string> values;
    for (std::uint32_t i = 0; i != each.enumerators; ++i) {
      const tilehal::enumerator_spec& named = layout_->enumerators[each.first_enumerator + i];
      for (const enum_usage usage : {enum_usage::read, enum_usage::write})
        if (named.usage == usage || named.usage == enum_usage::both)
          values.insert(fmt::format(
              "{}{}={}/{}", usage == enum_usage::read ? 'r' : 'w', with_names_ ? named.name : "",
              named.is_default ? "rest" : std::to_string(named.value), named.dont_care));
    }
    const bool vacuous = each.limit == tilehal::write_limit::enumerated && values.empty();
    return fmt::format("+{} {} flags {:d}{:d}{:d}{:d} limit {} {}..{} {}", each.bits,
                       access_words(each.access).view(), each.access.single_pulse, each.minus_one,
                       each.is_signed, each.locked, vacuous ? 0 : static_cast<int>(each.limit),
                       each.minimum, each.maximum, fmt::join(values, " "));
  }

  tables all_;
  bool with_names_;
  const layout_tables* layout_ = nullptr;
};

/// The first fact that `chip` does not keep through SVD and back; empty if it keeps them all.
std::string lost_in_svd(const device& chip, bool with_names) {
  const reading again = read_and_repair(written{chip}.xml);
  for (const diagnostic& each : again.found)
    if (each.level != severity::note)
      return fmt::format("line {}: {}", each.where.line, each.message.view());
  const auto before = fact_list{chip, with_names}.lines,
             after = fact_list{again.result, with_names}.lines;
  const auto [was, is] = std::ranges::mismatch(before, after);
  return before == after ? ""
                         : (was == before.end() ? "nothing" : *was) + "\nbecame\n" +
                               (is == after.end() ? "nothing" : *is);
}

}

TEST_CASE("a random device reads back from SVD with the same registers, and with no warning") {
  for (unsigned seed = 0; seed < 80; ++seed) {
    CAPTURE(seed);
    const device chip = sample::device_with_driver_facts{seed}.make();
    REQUIRE(check(chip).empty());
    CHECK(lost_in_svd(chip, false) == "");
  }
}

TEST_CASE("an SVD file keeps its names too, and a second pass changes nothing") {
  int files = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator{support::source_path("tests/reference/svd/cases")}) {
    if (entry.path().extension() != ".svd")
      continue;
    CAPTURE(entry.path());
    const reading read = read_and_repair(support::read_file(entry.path().string()));
    const written first{read.result};
    const auto renames = [](const diagnostic& each) {
      return each.message.view().starts_with("a name");
    };
    CHECK(lost_in_svd(read.result, std::ranges::none_of(first.found, renames)) == "");
    CHECK(written{read_and_repair(first.xml).result}.xml == first.xml);
    files += std::ranges::none_of(first.found, renames) ? 1 : 0;
  }
  CHECK(files >= 10);
}

TEST_CASE("a grid is one derived peripheral for each tile") {
  const written grid = from_regs("module core at 0x1000\n  columns 0,2 stride 0x100\n"
                                 "  rows 1..2 stride 0x10\n  register R at 4\n");
  CHECK(grid.found.empty());
  CHECK(codegen::write_regs(read_and_repair(grid.xml).result)
            .ends_with("module core_0_1 at 0x1010\n  register R at 0x4 rw\n\nmodule core_0_2 at "
                       "0x1020 like core_0_1\n\n"
                       "module core_2_1 at 0x1210 like core_0_1\n\nmodule core_2_2 at 0x1220 like "
                       "core_0_1\n"));
  CHECK(support::error_of(from_regs("module m at 0\n  columns 0..1023 stride 0x10000\n"
                                    "  rows 0..1023 stride 4\n  register R at 0\n")
                              .found)
            .ends_with("past the limit of 16384 peripherals"));
  CHECK(first_error(from_regs("").found) != nullptr);
}

TEST_CASE("a viewer can tell which reads have a side effect, and where no register is") {
  const written uart = from_regs("module uart at 0\n  register DATA at 0 ro rexternal\n"
                                 "  register STATUS at 4\n    0 ERR ro rclear\n    1 BUSY ro\n"
                                 "  register RAM at 0x100 window 0x40\n");
  CHECK(uart.packed() == Contains("<readAction>modifyExternal</readAction></register>"));
  CHECK(uart.packed() ==
        Contains("<access>read-only</access><readAction>clear</readAction></field>"));
  CHECK(uart.packed() == Contains("<offset>0x0</offset><size>0x8</size><usage>registers</usage>"));
  CHECK(uart.packed() == Contains("<offset>0x100</offset><size>0x40</size><usage>buffer</usage>"));
}

TEST_CASE("what SVD cannot express gets a note") {
  const written chip = from_regs("module m at base\n  register \"2 way\" at 0\n"
                                 "    7:0 N minus-one\n    15:8 M minus-one\n    16 GO wo wacts\n"
                                 "  register BAD at 4 omitted\n");
  std::string notes;
  for (const diagnostic& each : chip.found)
    notes += fmt::format("{}{}\n", each.level == severity::note ? "" : "!", each.message.view());
  CHECK(notes ==
        "SVD has no base that is given at run time, so other tools take this one as 0\n"
        "a defective part is left out\n"
        "a name in SVD is a C identifier and is unique, so this one is changed\n"
        "SVD cannot express minus-one (2), wacts (1); these go in <vendorExtensions>, where only "
        "tilehal reads them\n");
  CHECK(chip.packed() == Contains("<rule>set m._2_way.GO wacts</rule>"));

  CHECK(from_regs("module a at 0\n  register R at 0\nmodule b at 4 like a\nfamily F a|b\n")
            .found.at(0)
            .kind == "sharing-unwritten");

  // A rule that an edit has left behind is an error at its own line.
  const std::string edited = support::replaced(chip.xml, "<name>GO<", "<name>RUN<");
  const auto line = std::ranges::count(edited.substr(0, edited.find("GO wacts")), '\n') + 1;
  CHECK(support::error_of(read_and_repair(edited).found).starts_with(std::to_string(line) + ' '));
}

TEST_CASE("what only tilehal knows reads back exactly, and is not guessed again") {
  const reading read = read_regs(R"(tilehal 1
device chip "chip"
enum unused
  3 "odd name" default
module UART[0] at base+0x100
  register SR at 0 reset 0x8 reset-unknown 0xF0 shadowed
    0 DONE suspect
    1 LATE w1c inferred
    7:4 MODE msb0 range 1..9 "The mode"
      1 SLOW
      0b01x0 FAST
      2 "not so fast" as medium
    11:8 KEY msb0 always 1
  register DR at 4 rw rsuspect
  register RAW at 8 suspect
  register ISER{0..3} at 0x10 stride 4
    0 SETENA{0..31} stride 1 w1s run-length 102
  register ONLY{A} at 0x20 stride 4 as only
  register M[{0..1}][{0..2}] at 0x30 stride 4
  cluster CH{1..2} at 0x100 stride 0x40 "Channels"
    register OUT[{0..1}] at 0 stride 4
      0 "pin 0"
    register OUTSET[{0..1}] at 8 stride 4 sets OUT[{}]
      0 "pin 0" w1s inferred
module UART[1] at 0x1000 like UART[0]
)");
  REQUIRE(support::error_of(read.found) == "no error");
  const written out{read.result};
  const reading again = read_and_repair(out.xml);
  CHECK(support::error_of(again.found) == "no error");
  CHECK_FALSE(again.needs_guesses);
  CHECK(codegen::read_svd(support::replaced(out.xml, " guessed=\"true\"", ""), "d.svd")
            .needs_guesses);
  // SVD states an access on every register, and a base given at run time overlaps the others.
  const auto outline = [](device chip) {
    chip.modules.at(0).alternate = false;
    const auto visit = [](const auto& self, std::vector<member>& members) -> void {
      for (member& each : members) {
        each.access = each.fields.empty() ? each.access : tilehal::access_kind{};
        each.access_evidence = evidence::stated;
        self(self, each.members);
      }
    };
    visit(visit, chip.modules.at(0).members);
    return codegen::write_regs(chip);
  };
  CHECK(outline(read_and_repair(out.xml).result) ==
        outline(read_regs(codegen::write_regs(read.result)).result));

  // Other tools see the bits that the register holds.
  CHECK(out.packed() == Contains("<name>SLOW</name><value>0x8</value>"));
  CHECK(out.packed() == Contains("<name>FAST</name><value>#x10</value>"));
  CHECK(out.packed() == Contains("<minimum>0x8</minimum>"));
  CHECK(out.xml.find("<maximum>0x9") == std::string::npos);
  CHECK(out.packed() == Contains("<name>UART0</name>"));
  CHECK(support::error_of(
            read_and_repair(support::replaced(out.xml, "<name>ONLYA<", "<name>B<")).found)
            .ends_with("the file has no part UART0.ONLYA"));
}

TEST_CASE("an array that pyOCD would misplace is written element by element") {
  const written dma = from_regs(
      "module dma at 0\n"
      "  cluster ch[{0..1}] at 0 stride 0x10\n    register param[{0..1}] at 4 stride 4\n"
      "  cluster bank[{0..1}] at 0x100 stride 8\n    cluster inner[{0..1}] at 0 stride 4\n"
      "      register cfg at 0\n");
  for (const char* part :
       {"<name>ch[%s]</name>", "<name>param1</name><addressOffset>0x8<",
        "<name>bank1</name><description>bank1</description><addressOffset>0x108<",
        "<name>inner[%s]</name>"})
    CHECK(dma.packed() == Contains(part));
  CHECK(dma.packed() != Contains("param[%s]"));

  const written twice = from_regs("module a at 0\n  cluster C at 0\n    register R at 0 wacts\n"
                                  "module b at 0x10 like a\n");
  CHECK(twice.packed() == Contains("<baseAddress>0x10</baseAddress><registers><cluster>"));
  CHECK(read_and_repair(twice.xml).result.modules.at(1).like == "a");
}

TEST_CASE("a large shared enum is spelt out once") {
  const auto size_for = [](int count) {
    std::string lines = "enum event\n";
    for (int i = 0; i < count; ++i)
      lines += fmt::format("  {0} E{0}\n", i);
    lines += "module m at 0\n";
    for (int i = 0; i < count; ++i)
      lines += fmt::format("  register R{} at {}\n    15:0 F enum event enumerated\n", i, 4 * i);
    const written out = from_regs(lines);
    CHECK(out.packed() == Contains("<enumeratedValues derivedFrom=\"m.R0.F.E1_event\""));
    const reading again = read_and_repair(out.xml);
    CHECK(again.found.empty());
    const field& last = again.result.modules.at(0).members.back().fields.at(0);
    CHECK((last.shared_enum == "event" && last.limit == tilehal::write_limit::enumerated));
    CHECK(std::ssize(enumerators_of(again.result, last)) == count);
    return out.xml.size();
  };
  CHECK(size_for(400) < 11 * size_for(40));
}

TEST_CASE("descriptions stay text") {
  const written chip =
      from_regs("module m at 0\n  register R at 0 \"</name> & ]]> \\x1b\\xff \xC2\xB5s\"\n");
  CHECK(read_and_repair(chip.xml).result.modules.at(0).members.at(0).summary ==
        "</name> & ]]> \\x1b\\xff \xC2\xB5s");
}
