#include "read/ipxact/memory_map.hpp"

#include "read/array_shape.hpp"
#include "read/ipxact/fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace codegen::ipxact {
namespace {

using description::member;
using description::severity;

/// What a part takes from the one around it.
struct inherited {
  tilehal::access_kind access{};
  std::uint32_t bus_width = 32; ///< the block's `width`
  std::uint32_t depth = 0;
};

class map_reader {
public:
  map_reader(element& map, bool big_endian, const part_reader& reader)
      : reader_{reader}, big_endian_{big_endian} {
    const pugi::xml_node stated = map.take("addressUnitBits");
    const std::uint64_t bits = stated ? reader.numbers.number(stated, 1024) : 8;
    if (bits == 0 || bits % 8 != 0)
      throw defect{"address-unit", stated,
                   fmt::format("an address unit of {} bits is not a number of bytes", bits)};
    unit_ = bits / 8;
  }

  std::vector<member> read(element& map) {
    std::vector<member> members = read_regions(map);
    // A remap is what the same addresses hold in another mode, so it is a second view of them.
    for (const pugi::xml_node node : map.take_all({"memoryRemap"}))
      reader_.read_part(node, [&](element& remap) {
        member view;
        reader_.describe(view, remap);
        view.is_cluster = view.alternate = true;
        view.members = read_regions(remap);
        if (!view.members.empty())
          members.push_back(std::move(view));
      });
    return members;
  }

private:
  std::vector<member> read_regions(element& map) {
    std::vector<member> members;
    for (const pugi::xml_node node : map.take_all({"addressBlock", "bank"}))
      reader_.read_part(node, [&](element& source) {
        add_region(source, bytes(source.require("baseAddress")), {}, members);
      });
    for (const pugi::xml_node node : map.take_all({"subspaceMap"}))
      reader_.read_part(node, [&](element&) {
        throw defect{"unsupported", node, "<subspaceMap> is not supported"};
      });
    return members;
  }

  /// Reads an element whose value is in address units, and converts it to bytes.
  [[nodiscard]] std::uint64_t bytes(pugi::xml_node holder) const {
    return reader_.numbers.number(holder, UINT64_MAX / unit_) * unit_;
  }

  /// Returns what the children of a bank, a block or a register file inherit from it.
  [[nodiscard]] inherited enter(element& source, inherited outer) const {
    if (++outer.depth > description::limits::cluster_depth)
      throw description::diagnostic{severity::error, "limit", reader_.file.locate(source.node()),
                                    description::text{source.name(),
                                                      " nests past the limit on clusters, ",
                                                      description::limits::cluster_depth}};
    outer.access = reader_.access(source, outer.access);
    return outer;
  }

  /// Applies any `dim`. Elements lie `step` bytes apart, unless the array states its stride.
  void read_array(member& made, element& source, std::uint64_t step) const {
    const auto [dimensions, stride] = reader_.read_array(source);
    if (!dimensions.empty() && (stride.value_or(step) == 0 || stride > UINT64_MAX / unit_))
      throw defect{"bad-array", source.node(),
                   fmt::format("{} is an array with no usable stride or range", made.name)};
    make_array(made, dimensions, stride ? *stride * unit_ : step, reader_.texts);
  }

  /// Adds a bank or a block. Returns the bytes that it takes, which are 0 if it does not say.
  std::uint64_t add_region(element& source, std::uint64_t offset, const inherited& outer,
                           std::vector<member>& members) {
    member made;
    reader_.describe(made, source);
    made.offset = offset;
    made.alternate = reader_.is_disabled(source);
    const bool is_reserved = xml::text_of(source.take("usage")) == "reserved";
    const bool is_bank = local_name(source.node().name()) == "bank";
    const inherited inner = enter(source, outer);
    const std::uint64_t size =
        is_bank ? fill_bank(made, source, inner) : fill_block(made, source, inner);
    made.is_cluster = !made.members.empty();
    if (made.is_cluster || (made.window != 0 && !is_reserved))
      members.push_back(std::move(made));
    return size;
  }

  std::uint64_t fill_bank(member& bank, element& source, const inherited& inner) {
    if (const pugi::xml_node subspace = source.take("subspaceMap"))
      throw defect{"unsupported", subspace, "<subspaceMap> is not supported"};
    // A defect in one block leaves the places of the later ones unknown, so it ends the whole bank.
    std::uint64_t end = 0;
    for (const pugi::xml_node node : source.take_all({"addressBlock", "bank"})) {
      element each{node, reader_.file};
      if (!reader_.is_present(each))
        continue;
      each.refuse_definition_reference();
      const std::uint64_t size = add_region(each, end, inner, bank.members);
      if (size == 0 || size > UINT64_MAX - end)
        throw defect{"element-missing", node, fmt::format("{} has no usable range", each.name())};
      end += size;
      each.finish();
    }
    const bool is_parallel = attribute_of(source.node(), "bankAlignment") == "parallel";
    return is_parallel ? join_lanes(bank, source, end, inner) : end;
  }

  /// Makes one window of a parallel bank, whose blocks each hold some bits of every word. `total`
  /// is the sum of their sizes.
  std::uint64_t join_lanes(member& bank, element& source, std::uint64_t total,
                           inherited inner) const {
    const std::vector<member> lanes = std::exchange(bank.members, {});
    const auto is_like_first = [&](const member& each) {
      return each.window == total / lanes.size() && each.width == lanes[0].width &&
             each.access == lanes[0].access && each.array.count == 0;
    };
    if (lanes.empty() || !std::ranges::all_of(lanes, is_like_first) ||
        lanes[0].width * lanes.size() > tilehal::max_register_bits)
      throw defect{"unsupported", source.node(),
                   "a parallel bank is supported only if its blocks are equal memories"};
    inner.bus_width = static_cast<std::uint32_t>(lanes[0].width * lanes.size());
    inner.access = lanes[0].access;
    make_window(bank, total, inner);
    return total;
  }

  void make_window(member& made, std::uint64_t size, const inherited& inner) const {
    if (inner.access.readable || inner.access.writable)
      made.window = size;
    made.access = inner.access;
    set_width(made, inner.bus_width > tilehal::max_register_bits ? 64 : inner.bus_width, inner);
    made.reset_unknown = tilehal::register_bits::mask(0, made.width);
  }

  std::uint64_t fill_block(member& block, element& source, inherited inner) {
    const pugi::xml_node range = source.take("range"), width = source.take("width");
    const std::uint64_t size = range ? bytes(range) : 0;
    const auto bits = static_cast<std::uint32_t>(width ? reader_.numbers.number(width, 0xFFFF) : 0);
    inner.bus_width = bits != 0 ? bits : 32;
    read_array(block, source, size);
    if (add_registers(block, source, inner))
      return size;
    if (size == 0)
      reader_.file.report(severity::note, "empty", source.node(),
                          fmt::format("{} has neither registers nor a range", source.name()));
    else if (bits == 0)
      reader_.file.warn("element-missing", source.node(),
                        fmt::format("{} has no <width>; 32 is assumed", source.name()));
    make_window(block, size, inner);
    return size;
  }

  /// Returns whether `source` lists any register or register file.
  bool add_registers(member& holder, element& source, const inherited& outer) {
    const auto nodes = source.take_all({"register", "registerFile"});
    for (const pugi::xml_node node : nodes) {
      const std::size_t before = holder.members.size();
      const bool whole = reader_.read_part(node, [&](element& each) {
        member made;
        reader_.describe(made, each);
        made.offset = bytes(each.require("addressOffset"));
        made.alternate = reader_.is_disabled(each);
        if (local_name(node.name()) == "register")
          add_register(std::move(made), each, outer, holder.members);
        else
          add_register_file(std::move(made), each, outer, holder.members);
      });
      if (!whole)
        holder.members.resize(before);
    }
    return !nodes.empty();
  }

  void add_register_file(member made, element& source, const inherited& outer,
                         std::vector<member>& members) {
    const pugi::xml_node range = source.take("range");
    made.is_cluster = true;
    read_array(made, source, range ? bytes(range) : 0);
    add_registers(made, source, enter(source, outer));
    if (!made.members.empty())
      members.push_back(std::move(made));
  }

  /// A register that is wider than its block's bus takes several accesses.
  void set_width(member& reg, std::uint32_t width, const inherited& outer) const {
    const bool is_usable = outer.bus_width >= 8 && std::has_single_bit(outer.bus_width);
    const std::uint32_t widest = is_usable ? std::min(outer.bus_width, 64u) : 64;
    reg.width = width;
    reg.access_width = width > widest ? widest : 0;
    reg.big_endian = big_endian_;
  }

  void add_register(member made, element& source, const inherited& outer,
                    std::vector<member>& members) {
    const pugi::xml_node size = source.take("size");
    const std::uint64_t bits = size ? reader_.numbers.number(size) : outer.bus_width;
    if (!size)
      reader_.file.warn("element-missing", source.node(),
                        fmt::format("{} has no <size>; {} is assumed", made.name, bits));
    if (bits == 0 || bits > tilehal::max_register_bits)
      throw defect{
          "bad-width", source.node(),
          fmt::format("a size of {} bits is outside 1..{}", bits, tilehal::max_register_bits)};
    set_width(made, static_cast<std::uint32_t>(bits), outer);
    read_array(made, source, (bits + 8 * unit_ - 1) / (8 * unit_) * unit_);
    made.access = reader_.access(source, outer.access);
    const member shape = made;
    add_with_fields(std::move(made), source, members);

    element alternates{source.take("alternateRegisters"), reader_.file};
    for (const pugi::xml_node node : alternates.take_all({"alternateRegister"})) {
      const std::size_t before = members.size();
      const bool whole = reader_.read_part(node, [&](element& each) {
        member other = shape;
        other.summary = {};
        reader_.describe(other, each);
        if (shape.array.count != 0)
          other.name = reader_.texts.keep(description::text{other.name, "[%s]"});
        other.alternate = true;
        other.access = reader_.access(each, outer.access);
        add_with_fields(std::move(other), each, members);
      });
      if (!whole)
        members.resize(before);
    }
    alternates.finish();
  }

  void add_with_fields(member made, element& source, std::vector<member>& members) const {
    read_fields(made, source, reader_);
    const bool lost_all = made.fields.empty() && child_of(source.node(), "field");
    if (made.fields.empty() && (lost_all || (!made.access.readable && !made.access.writable)))
      reader_.file.report(
          severity::note, "no-access", source.node(),
          fmt::format("{} has nothing for software, and is left out", source.name()));
    else
      members.push_back(std::move(made));
  }

  const part_reader& reader_;
  bool big_endian_;
  std::uint64_t unit_ = 1; ///< the bytes of one address unit
};

}

std::vector<member> read_memory_map(element& map, bool big_endian, const part_reader& reader) {
  return map_reader{map, big_endian, reader}.read(map);
}

}
