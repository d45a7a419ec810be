#include "commands/command_line.hpp"
#include "commands/load.hpp"
#include "support/failure.hpp"
#include "support/field_elements.hpp"
#include "support/field_reset.hpp"
#include "support/msb0.hpp"
#include "support/output.hpp"
#include "support/printable.hpp"
#include "support/regs_words.hpp"

#include <tilehal/backend/lookup/hex.hpp>
#include <tilehal/description/limits.hpp>
#include <tilehal/description/regs/access_words.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace codegen {
namespace {

using namespace description;

/// One field of a layout. Every instance and tile repeats it, so its text is made once.
struct row {
  std::uint64_t offset;
  std::string cells; ///< the text between the address and the name
  std::string path;  ///< the name, after the module's, and any reset value
};

class lister {
public:
  lister(bool tsv, bool resets) : tsv_{tsv}, resets_{resets} {}

  void print(const device& chip) {
    for (const module& each : chip.modules)
      address_width_ = std::max(address_width_, address_text(each, each.place.highest()).size());
    buffer_ =
        tsv_
            ? fmt::format("address\twidth\tlsb\tbits\taccess\tname{}\n", resets_ ? "\treset" : "")
            : fmt::format("{:{}}  width  bits     access        name\n", "address", address_width_);
    for (const module& each : chip.modules) {
      rows_.clear();
      elements_ = 0;
      add_members(layout_of(chip, each).members, 0, "");
      each.place.for_each_tile([&](tilehal::coord tile) { print_instance(each, tile); });
    }
    write_standard_output(buffer_);
  }

private:
  /// Applies the limit on size again, because the checks do not count omitted parts.
  void count(const item& expanded) {
    if (++elements_ > limits::expanded_elements)
      throw std::runtime_error{fmt::format("{} expands past the limit on registers and fields",
                                           printable(expanded.name))};
  }

  void add_members(const std::vector<member>& members, std::uint64_t base,
                   const std::string& path) {
    for (const member& each : members) {
      for (std::uint32_t i = 0; i < each.array.instances(); ++i) {
        count(each);
        const std::uint64_t offset = base + each.offset + i * each.array.stride;
        const std::string name = path + '.' + printable(element_name(each.name, each.array, i));
        if (each.is_cluster)
          add_members(each.members, offset, name);
        else
          add_register(each, offset, name);
      }
    }
  }

  void add_register(const member& reg, std::uint64_t offset, const std::string& path) {
    if (reg.fields.empty())
      rows_.push_back({offset, cells(reg, 0, reg.width, reg.access),
                       path + reset_cell(reg, 0, sole_field(reg))});
    for (const field& each : reg.fields) {
      for (std::uint32_t i = 0; i < each.array.instances(); ++i) {
        count(each);
        const std::uint64_t lsb = each.lsb + i * each.array.stride;
        const std::string name = path + '.' + printable(element_name(each.name, each.array, i));
        rows_.push_back(
            {offset, cells(reg, lsb, each.bits, each.access), name + reset_cell(reg, lsb, each)});
      }
    }
  }

  [[nodiscard]] std::string cells(const member& reg, std::uint64_t lsb, std::uint32_t bits,
                                  tilehal::access_kind access) const {
    if (tsv_)
      return fmt::format("\t{}\t{}\t{}\t{}\t", reg.width, lsb, bits, access_words(access).view());
    const std::string span = reg.window != 0 ? "window" : regs::bits_word(lsb, bits);
    return fmt::format("  {:5}  {:7}  {:12}  ", reg.width, span, access_words(access).view());
  }

  [[nodiscard]] std::string reset_cell(const member& reg, std::uint64_t lsb,
                                       const field& part) const {
    if (!resets_)
      return {};
    const auto reset = reset_of(reg, lsb, part.bits);
    return '\t' + (reset ? tilehal::to_hex(in_field_order(part, *reset)) : "");
  }

  [[nodiscard]] std::string address_text(const module& owner, std::uint64_t address) const {
    return fmt::format("{}{:#x}", owner.place.relative && !tsv_ ? "base+" : "", address);
  }

  void print_instance(const module& owner, tilehal::coord tile) {
    std::string name = printable(owner.name);
    if (owner.place.tiled)
      name += fmt::format("[{},{}]", tile.column.value(), tile.row.value());
    std::string address;
    const row* previous = nullptr;
    for (const row& each : rows_) {
      if (previous == nullptr || previous->offset != each.offset) {
        address = address_text(owner, owner.place.address_of(tile) + each.offset);
        if (!tsv_ && address.size() < address_width_)
          address.resize(address_width_, ' ');
      }
      previous = &each;
      buffer_.append(address).append(each.cells).append(name).append(each.path) += '\n';
      if (buffer_.size() >= 1 << 16) {
        write_standard_output(buffer_);
        buffer_.clear();
      }
    }
  }

  bool tsv_;
  bool resets_;
  std::size_t address_width_ = 10;
  std::uint64_t elements_ = 0;
  std::vector<row> rows_;
  std::string buffer_;
};

}

void run_list(command_line& line) {
  input_options inputs;
  bool tsv = false, resets = false;
  line.example("tilehal list nrf51.svd | grep UART0");
  line.example("tilehal list aie1 --tsv");
  line.inputs(inputs);
  const argument as_tsv =
      line.flag("--tsv", tsv, "Print tab-separated columns: address width lsb bits access name");
  line.flag("--resets", resets, "Add a column of reset values").needs(as_tsv);
  line.parse();
  lister{tsv, resets}.print(load(inputs));
}

}
