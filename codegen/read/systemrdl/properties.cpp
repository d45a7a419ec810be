#include "read/systemrdl/properties.hpp"

#include "support/suggestions.hpp"

#include <algorithm>
#include <unordered_map>

namespace codegen::systemrdl {
namespace {

constexpr std::string_view kind_names[] = {"field", "reg", "regfile", "addrmap", "mem", "signal"};

namespace table {

// Sets of components, in the order of `component_kind`.
constexpr std::uint8_t field = 1, reg = 2, regfile = 4, addrmap = 8, mem = 16, signal = 32;
constexpr std::uint8_t block = reg | regfile | addrmap, all = field | block | mem | signal;

constexpr bool fixed = false;

// clang-format off
constexpr property properties[] = {
    {"name", all, setting::name},
    {"desc", all, setting::desc},
    {"ispresent", all, setting::is_present},
    {"sw", field | mem, setting::sw},
    {"reset", field, setting::reset},
    {"onread", field, setting::on_read},
    {"rclr", field, setting::on_read},
    {"rset", field, setting::on_read},
    {"onwrite", field, setting::on_write},
    {"woclr", field, setting::on_write},
    {"woset", field, setting::on_write},
    {"singlepulse", field, setting::single_pulse},
    {"encode", field, setting::encode},
    {"fieldwidth", field, setting::field_width, fixed},
    {"regwidth", reg, setting::reg_width, fixed},
    {"accesswidth", reg, setting::access_width},
    {"mementries", mem, setting::mem_entries, fixed},
    {"memwidth", mem, setting::mem_width, fixed},
    {"alignment", regfile | addrmap, setting::alignment, fixed},
    {"addressing", addrmap, setting::addressing, fixed},
    {"msb0", addrmap, setting::bit_order, fixed},
    {"lsb0", addrmap, setting::bit_order, fixed},
    {"bigendian", addrmap, setting::byte_order},
    {"littleendian", addrmap, setting::byte_order},
    {"bridge", addrmap, setting::bridge, fixed},

    {"swwe", field, setting::sw_write_enable},
    {"swwel", field, setting::sw_write_enable},
    {"swacc", field, setting::sw_access},
    {"swmod", field, setting::sw_modified},

    {"hw", field, setting::hw},
    {"we", field, setting::hw_write_enable},
    {"wel", field, setting::hw_write_enable},
    {"counter", field, setting::counter},
    {"threshold", field, setting::incr_threshold},
    {"incrthreshold", field, setting::incr_threshold},
    {"decrthreshold", field, setting::decr_threshold},
    {"field_reset", signal, setting::field_reset},
    {"cpuif_reset", signal, setting::cpuif_reset},

    // Logic around a field
    {"next", field}, {"resetsignal", field}, {"anded", field}, {"ored", field}, {"xored", field},
    {"hwclr", field}, {"hwset", field}, {"hwenable", field}, {"hwmask", field},
    {"precedence", field}, {"paritycheck", field},
    // Counters
    {"saturate", field}, {"incrsaturate", field}, {"decrsaturate", field}, {"overflow", field},
    {"underflow", field}, {"incr", field}, {"incrvalue", field}, {"incrwidth", field},
    {"decr", field}, {"decrvalue", field}, {"decrwidth", field},
    // Interrupts
    {"intr", field}, {"enable", field}, {"mask", field}, {"haltenable", field}, {"haltmask", field},
    {"sticky", field}, {"stickybit", field},
    // Signals and buses
    {"signalwidth", signal}, {"sync", signal}, {"async", signal}, {"activelow", signal},
    {"activehigh", signal}, {"shared", reg}, {"errextbus", block},
    {"sharedextbus", regfile | addrmap}, {"rsvdset", addrmap}, {"rsvdsetX", addrmap},
    // Verification
    {"dontcompare", field | block}, {"donttest", field | block}, {"hdl_path", block},
    {"hdl_path_gate", block}, {"hdl_path_slice", field | mem}, {"hdl_path_gate_slice", field | mem},
};

constexpr property well_known[] = {
    // PeakRDL-regblock
    {"is_signed", field, setting::is_signed},
    {"rd_swacc", field, setting::read_strobe},
    {"wr_swacc", field, setting::write_strobe},
    {"buffer_reads", reg, setting::buffer_reads},
    {"buffer_writes", reg, setting::buffer_writes},
    {"rbuffer_trigger", reg, setting::read_trigger},
    {"wbuffer_trigger", reg, setting::write_trigger},
    // lowRISC's reggen
    {"shadowed", field | reg, setting::shadowed},
    {"hwre", field | reg, setting::read_strobe},
    {"hwqe", field | reg, setting::write_strobe},
};

/// For each kind of component, the kinds that it may hold.
constexpr std::uint8_t contents[] = {signal, field | signal, reg | regfile | signal, all & ~field, reg, 0};

}

constexpr std::string_view value_keywords[] = {
    "rw", "r", "w", "na", "wr", "rw1", "w1", "rclr", "rset", "ruser", "woset", "woclr", "wot",
    "wzs", "wzc", "wzt", "wclr", "wset", "wuser", "compact", "regalign", "fullalign", "hw", "sw",
};

constexpr std::string_view other_keywords[] = {
    "abstract", "accesstype", "addressingtype", "addrmap", "alias", "all", "bit", "boolean",
    "bothedge", "component", "componentwidth", "constraint", "default", "encode", "enum",
    "external", "false", "field", "inside", "internal", "level", "longint", "mem", "negedge",
    "nonsticky", "number", "onreadtype", "onwritetype", "posedge", "property", "ref", "reg",
    "regfile", "signal", "string", "struct", "this", "true", "type", "unsigned",
};
// clang-format on

}

std::string_view name_of(component_kind kind) { return kind_names[static_cast<std::size_t>(kind)]; }

component_kind component_named(std::string_view keyword) {
  return static_cast<component_kind>(std::ranges::find(kind_names, keyword) - kind_names);
}

bool may_hold(component_kind outer, component_kind inner) {
  return (table::contents[static_cast<std::size_t>(outer)] >> static_cast<unsigned>(inner) & 1) !=
         0;
}

const property* find_property(std::string_view name) {
  static const auto by_name = [] {
    std::unordered_map<std::string_view, const property*> index;
    for (const property& each : table::properties)
      index[each.name] = &each;
    return index;
  }();
  const auto found = by_name.find(name);
  return found != by_name.end() ? found->second : nullptr;
}

const property* find_well_known_property(std::string_view name) {
  const property* const found = std::ranges::find(table::well_known, name, &property::name);
  return found != std::end(table::well_known) ? found : nullptr;
}

std::string misspelling_hint(std::string_view name) {
  suggestions near{name};
  for (const property& each : table::properties)
    // Any short word is within two letters of `sw` or `rset`.
    if (bears_on_access(each.sets) && each.name.size() > 4 && name.size() > 4)
      near.consider(each.name);
  return near.text();
}

std::span<const std::string_view> keywords_of(setting which) {
  static constexpr std::string_view rights[] = {"rw", "r", "w", "rw1", "w1", "na"};
  static constexpr std::string_view on_read[] = {"rclr", "rset", "ruser"};
  static constexpr std::string_view on_write[] = {"woclr", "woset", "wot",  "wzc",  "wzs",
                                                  "wzt",   "wclr",  "wset", "wuser"};
  static constexpr std::string_view modes[] = {"compact", "regalign", "fullalign"};
  switch (which) {
    case setting::sw:
    case setting::hw: return rights;
    case setting::on_read: return on_read;
    case setting::on_write: return on_write;
    case setting::addressing: return modes;
    default: return {};
  }
}

bool is_value_keyword(std::string_view word) {
  return std::ranges::find(value_keywords, word) != std::end(value_keywords);
}

bool is_keyword(std::string_view word) {
  return is_value_keyword(word) || std::ranges::binary_search(other_keywords, word);
}

}
