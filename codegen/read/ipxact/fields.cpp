#include "read/ipxact/fields.hpp"

#include "read/access_tables.hpp"
#include "read/array_shape.hpp"

#include <tilehal/description/names.hpp>
#include <tilehal/description/numbers.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace codegen::ipxact {
namespace {

using description::field;
using description::severity;
using tilehal::read_effect;
using tilehal::register_bits;
using tilehal::write_effect;
using tilehal::write_limit;

struct reset_value {
  register_bits value{};
  register_bits known{};
};

class field_reader {
public:
  field_reader(description::member& reg, const part_reader& reader) : reg_{reg}, reader_{reader} {}

  void read(element& source) {
    const std::optional<reset_value> whole = read_reset(source, reg_.width);
    const auto fields = source.take_all({"field"});
    if (whole || fields.empty()) {
      const reset_value stated = whole.value_or(reset_value{});
      reg_.reset = stated.value & stated.known;
      reg_.reset_unknown = register_bits::mask(0, reg_.width) & ~stated.known;
    }
    for (const pugi::xml_node node : fields) {
      element each{node, reader_.file};
      if (!reader_.is_present(each))
        continue;
      each.refuse_definition_reference();
      read_field(each, whole.has_value());
      each.finish();
    }
  }

private:
  void read_field(element& source, bool register_has_reset) {
    field made;
    reader_.describe(made, source);
    made.lsb =
        static_cast<std::uint32_t>(reader_.numbers.number(source.require("bitOffset"), 0xFFFF));
    made.bits =
        static_cast<std::uint32_t>(reader_.numbers.number(source.require("bitWidth"), 0xFFFF));
    const part_reader::array array = reader_.read_array(source);
    if (array.dimensions.size() > 1)
      throw defect{"unsupported", source.node(),
                   fmt::format("{} is a field array of several dimensions", made.name)};
    make_array(made, array.dimensions, array.stride.value_or(made.bits), reader_.texts);
    made.access = reader_.access(source, reg_.access);
    read_effects(made, source);
    read_enumerators(made, source);
    read_constraint(made, source);
    made.alternate = reader_.is_disabled(source);
    // A field's own reset value overrides its register's; with neither, its bits are unknown. A
    // disabled field may share its bits with an enabled one, so it leaves them alone.
    if (const auto own = read_reset(source, made.bits);
        (own || !register_has_reset) && !made.alternate)
      set_reset(made, own.value_or(reset_value{}));
    if (made.bits == 0) // .regs could not spell it, even as omitted
      reader_.file.warn("bad-field", source.node(),
                        fmt::format("{} has no bits; it is left out", source.name()));
    else if (made.access.readable || made.access.writable)
      reg_.fields.push_back(std::move(made));
    else
      reader_.file.report(severity::note, "no-access", source.node(),
                          fmt::format("{} is no-access, and is left out", source.name()));
  }

  [[nodiscard]] std::string register_name() const {
    return std::string{description::without_index(reg_.name).view()};
  }

  void read_effects(field& made, element& source) const {
    tilehal::access_kind& access = made.access;
    if (const pugi::xml_node stated = source.take("modifiedWriteValue"))
      access.on_write = access_tables::on_write[part_reader::choice(
          stated, {"oneToClear", "oneToSet", "oneToToggle", "zeroToClear", "zeroToSet",
                   "zeroToToggle", "clear", "set", "modify"})];
    if (const pugi::xml_node stated = source.take("readAction"))
      access.on_read =
          access_tables::on_read[part_reader::choice(stated, {"clear", "set", "modify"})];

    // A driver may run in any mode, so it cannot rely on what one of them does.
    if (part_reader::varies_by_mode(source.node(), "modifiedWriteValue")) {
      access.writable = true;
      access.on_write = write_effect::unknown;
    }
    if (part_reader::varies_by_mode(source.node(), "readAction"))
      access.on_read = read_effect::modifies;

    // Vitis HLS writes the next three doubtful combinations into every control block. The field
    // keeps the access that the file states, and the message says how an overlay can correct it.
    const auto doubt = [&](severity level, std::string_view kind, std::string_view message) {
      reader_.file.report(level, kind, source.node(),
                          fmt::format("{}.{} {}", register_name(), made.name, message));
    };
    if (access.on_write != write_effect::stores && !access.writable)
      doubt(severity::warning, "contradictory-access",
            "is read-only, but states what a write does; if software writes it, set its access in "
            "an overlay");
    if (access.on_read != read_effect::none && description::is_reserved(made))
      doubt(severity::warning, "reserved-read-action",
            "is reserved, but states that a read changes it; if it does not, set it ro in an "
            "overlay");
    if (access.on_write == write_effect::acts && access.writable)
      doubt(
          severity::note, "unspecified-write",
          "changes in an unspecified way when written; if it only stores, set it rw in an overlay");
  }

  void read_enumerators(field& made, element& source) const {
    if (const pugi::xml_node list = source.take("enumeratedValues"))
      reader_.read_part(list, [&](element& entries) {
        for (const pugi::xml_node node : entries.take_all({"enumeratedValue"}))
          reader_.read_part(node, [&](element& entry) {
            description::enumerator added;
            reader_.describe(added, entry);
            added.value = reader_.numbers.number(entry.require("value"));
            const std::string_view usage = attribute_of(node, "usage");
            added.usage = usage == "read"    ? tilehal::enum_usage::read
                          : usage == "write" ? tilehal::enum_usage::write
                                             : tilehal::enum_usage::both;
            made.enumerators.push_back(added);
          });
      });
  }

  [[nodiscard]] bool is_true(pugi::xml_node holder) const {
    return holder && reader_.numbers.bits(holder, 1) != 0;
  }

  void read_constraint(field& made, element& source) const {
    if (is_true(source.take("reserved")) && !description::is_reserved(made))
      made.limit = write_limit::as_read;
    const pugi::xml_node node = source.take("writeValueConstraint");
    if (!node)
      return;
    reader_.read_part(node, [&](element& constraint) {
      if (is_true(constraint.take("writeAsRead")))
        made.limit = write_limit::as_read;
      if (is_true(constraint.take("useEnumeratedValues")) && !made.enumerators.empty())
        made.limit = write_limit::enumerated;
      if (!constraint.take("minimum") && !constraint.take("maximum"))
        return;
      const std::uint64_t minimum = reader_.numbers.number(constraint.require("minimum"));
      const std::uint64_t maximum = reader_.numbers.number(constraint.require("maximum"));
      if (minimum == 0 && maximum == 0) {
        reader_.file.report(severity::note, "empty-constraint", node,
                            fmt::format("{}.{} allows only 0 to be written, as Vivado says of "
                                        "every field; that is ignored",
                                        register_name(), made.name));
        return;
      }
      made.limit = write_limit::range;
      made.minimum = minimum;
      made.maximum = maximum;
    });
  }

  /// Returns the default reset value of a register or field, if it has one. The 2009 edition puts
  /// `<reset>` in the register. Later ones put it in each field's `<resets>`, beside other kinds of
  /// reset, which have a `resetTypeRef` and are skipped.
  [[nodiscard]] std::optional<reset_value> read_reset(element& source, std::uint32_t width) const {
    source.adopt(source.take("resets"));
    std::optional<reset_value> result;
    for (const pugi::xml_node node : source.take_all({"reset"})) {
      // HARD is the standard's name for the default, so it counts if none came before it.
      if (const std::string_view kind = attribute_of(node, "resetTypeRef");
          !kind.empty() && (kind != "HARD" || result))
        continue;
      reader_.read_part(node, [&](element& reset) {
        const pugi::xml_node mask = reset.take("mask");
        const register_bits value = reader_.numbers.bits(reset.require("value"), width);
        const register_bits known = mask ? reader_.numbers.bits(mask, width) : ~register_bits{};
        if (!description::fits(value & known, width))
          reader_.file.warn("reset-too-wide", node,
                            fmt::format("the reset value of {} has more than its {} bits; the low "
                                        "ones are used",
                                        source.name(), width));
        result = {value, known & register_bits::mask(0, width)};
      });
    }
    return result;
  }

  void set_reset(const field& owner, const reset_value& stated) {
    const register_bits in_register = register_bits::mask(0, reg_.width);
    for (std::uint64_t i = 0, lsb = owner.lsb; i < owner.array.instances() && lsb < reg_.width;
         ++i, lsb += std::min<std::uint64_t>(owner.array.stride, reg_.width)) {
      const auto shift = static_cast<unsigned>(lsb);
      const register_bits mask = register_bits::mask(shift, owner.bits) & in_register;
      reg_.reset = (reg_.reset & ~mask) | ((stated.value & stated.known) << shift & mask);
      reg_.reset_unknown = (reg_.reset_unknown | mask) & ~(stated.known << shift);
    }
  }

  description::member& reg_;
  const part_reader& reader_;
};

}

void read_fields(description::member& reg, element& source, const part_reader& reader) {
  field_reader{reg, reader}.read(source);
}

}
