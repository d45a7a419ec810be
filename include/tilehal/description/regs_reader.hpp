#pragma once

#include <tilehal/description/join.hpp>
#include <tilehal/description/limits.hpp>
#include <tilehal/description/model.hpp>
#include <tilehal/description/regs/options.hpp>
#include <tilehal/description/regs/sharing.hpp>
#include <tilehal/description/regs/words.hpp>
#include <tilehal/description/twins.hpp>

#include <cstdint>
#include <string_view>

namespace tilehal::inline TILEHAL_ABI::description {

/// The newest version of `.regs`, which the first line states.
inline constexpr std::uint64_t regs_version = 1;

namespace detail {

/// Reads the lines of a `.regs` text, each with the lines indented under it.
class regs_parser {
  // First in the class: Clang evaluates only a member template that is defined before its use.
  /// Ends the current line, and reads each line under it with `read_child`. If the current line had
  /// an error, those lines are skipped.
  template <std::invocable Child> constexpr void read_children(Child read_child) {
    const indentation indent = words_.indent();
    const bool skip = words_.failed();
    more_ = words_.next_line();
    while (more_ && words_.is_under(indent))
      if (skip)
        more_ = words_.next_line();
      else
        read_child();
  }

public:
  constexpr regs_parser(std::string_view source, std::string_view file, reading& out)
      : words_{source, file, out.result.texts, out.found}, file_{file}, out_{&out} {}

  constexpr void read() {
    if (!read_version())
      return;
    device& chip = out_->result;
    while (more_) {
      if (words_.accept("module")) {
        read_module(chip.modules.emplace_back());
      } else if (words_.accept("enum")) {
        enumeration& shared = chip.enumerations.emplace_back();
        read_plain(shared, "an enum");
        read_children([&] { read_enumerator_line(shared.enumerators); });
      } else if (words_.accept("family")) {
        read_family(chip.families.emplace_back());
      } else if (words_.accept("device")) {
        if (!chip.name.empty())
          words_.error("the device is already named");
        read_device(chip);
        more_ = words_.next_line();
      } else {
        unexpected("device, enum, module or family; a module's lines are indented under it");
      }
    }
  }

private:
  constexpr bool read_version() {
    if (!words_.next_line() || !words_.accept("tilehal")) {
      if (out_->ok())
        out_->found.push_back({.kind = "syntax",
                               .where = {file_, words_.here().line, 1},
                               .message = text{"a .regs file begins with 'tilehal 1'"}});
      return false;
    }
    const std::uint64_t version = words_.number("the format's version");
    if (version == 0 || version > regs_version)
      words_.error("this is format version ", version, "; this tilehal reads up to ", regs_version);
    if (!words_.at_end())
      words_.error("unexpected '", words_.take("").raw, "' after the version");
    const bool known = !words_.failed();
    more_ = words_.next_line();
    return known;
  }

  constexpr void end_leaf() {
    read_children([&] { unexpected("no line indented under the one above"); });
  }

  constexpr void unexpected(std::string_view expected) {
    words_.error("found '", words_.take("").raw, "', expected ", expected);
    const indentation indent = words_.indent();
    do
      more_ = words_.next_line();
    while (more_ && words_.is_under(indent));
  }

  constexpr void read_plain(item& named, std::string_view line_kind) {
    read_name(words_, named);
    read_options(words_, named, line_kind, [] { return false; });
  }

  /// Unlike any other part, a device may have the empty name "", so that it can still have a
  /// summary.
  constexpr void read_device(device& chip) {
    if (!words_.peek().quoted || !words_.peek().raw.empty())
      return read_plain(chip, "a device");
    words_.take("");
    read_options(words_, chip, "a device", [] { return false; });
  }

  constexpr void read_enumerator_line(vector<enumerator>& into) {
    into.push_back(read_enumerator(words_));
    end_leaf();
  }

  constexpr void read_module(module& target) {
    member given; // what the module's line gives each of its registers
    read_name(words_, target);
    words_.expect("at");
    read_address(words_, target.place);
    read_options(words_, target, "a module", [&] {
      if (words_.accept("like")) {
        target.like = words_.unescaped(words_.take("a module's name"));
        return true;
      }
      return read_switch(words_, "alternate", target.alternate) ||
             read_aliases(words_, target.aliases) || read_bus_option(words_, given) ||
             read_number(words_, "width", given.width) ||
             read_number(words_, "access-width", given.access_width);
    });

    if (!target.like.empty() && (given.width != member{}.width || given.access_width != 0 ||
                                 given.big_endian || given.word_addressed))
      words_.note("option-unused", target.where, target.name, " has the registers of ", target.like,
                  ", so the defaults on its own line have no effect");

    bool has_columns = false, has_rows = false;
    read_children([&] {
      if (words_.accept("columns"))
        read_axis_line(target.place.columns, has_columns);
      else if (words_.accept("rows"))
        read_axis_line(target.place.rows, has_rows);
      else if (words_.accept("interrupt"))
        read_interrupt(target.interrupts.emplace_back());
      else if (!read_member(target.members, given, 0) && !read_fold_line(target.folds) &&
               !read_join_line(target.members))
        unexpected("register, cluster, fold, join, columns, rows or interrupt");
    });
    target.place.tiled = has_columns && has_rows;
    if (has_columns != has_rows)
      out_->found.push_back({.kind = "syntax",
                             .where = target.where,
                             .message = text{"a grid needs both 'columns' and 'rows'"}});
  }

  constexpr void read_family(family& target) {
    read_name(words_, target);
    target.modules = spell_list(words_, words_.take("its modules, such as GPIOA|GPIOB,"));
    read_options(words_, target, "a family", [] { return false; });
    end_leaf();
  }

  constexpr bool read_fold_line(vector<fold>& into) {
    if (!words_.accept("fold"))
      return false;
    const word path = words_.take("a name such as CH{0..7}_CTRL");
    const vector<std::string_view> steps = split_outside_braces(path.raw, '.');
    into.push_back(read_fold(words_, {steps.back(), path.quoted, path.column}));
    const bool is_run = into.back().makes == fold::kind::run;
    if (steps.size() != (is_run ? 2 : 1))
      words_.error(is_run ? "this fold needs its registers and their fields, as in AFRL|AFRH.*"
                          : "a fold stands beside the parts that it names, so it takes no path");
    if (is_run)
      into.back().registers = spell_list(words_, {steps.front(), path.quoted, path.column});
    end_leaf();
    return true;
  }

  /// Joins two of the registers that have been read so far.
  constexpr bool read_join_line(vector<member>& members) {
    if (!words_.accept("join"))
      return false;
    const std::string_view low_name =
        spell_reference(words_, words_.take("the name of the low register"));
    const join_request asked = read_join(words_);
    member *const low = find_named(members, low_name), *const high =
                                                           find_named(members, asked.high);
    if (low == nullptr || high == nullptr) {
      words_.error("no register above this line is called ",
                   low == nullptr ? low_name : asked.high);
    } else if (const text why = obstacle_to_joining(*low, *high, asked.whole.name);
               !why.view().empty()) {
      words_.error("cannot join ", low_name, " and ", asked.high, ": ", why);
    } else {
      *low = joined(*low, *high, asked.whole, words_.texts());
      low->counter = low->counter || asked.counter;
      members.erase(members.begin() + (high - members.data()));
    }
    end_leaf();
    return true;
  }

  constexpr void read_axis_line(axis& target, bool& seen) {
    if (seen)
      words_.error("the module already has this line");
    seen = true;
    target = read_axis(words_);
    if (!words_.at_end())
      words_.error("unexpected '", words_.take("").raw, "' after the stride");
    end_leaf();
  }

  constexpr void read_interrupt(interrupt& target) {
    read_name(words_, target);
    target.number = static_cast<std::uint32_t>(words_.number("an interrupt number", UINT32_MAX));
    read_options(words_, target, "an interrupt", [] { return false; });
    end_leaf();
  }

  constexpr bool read_member(vector<member>& into, const member& given, std::uint32_t depth) {
    const bool is_register = words_.accept("register");
    if (!is_register && !words_.accept("cluster"))
      return false;
    member& target = into.emplace_back();
    target.is_cluster = !is_register;
    read_name(words_, target, &target.array);
    words_.expect("at");
    target.offset = words_.number("an offset");
    if (is_register)
      read_register(target, given);
    else
      read_cluster(target, given, depth);
    return true;
  }

  constexpr bool read_stride(array_shape& array, bool& seen) {
    return read_number(words_, "stride", array.stride) && (seen = true);
  }

  constexpr void require_stride_of_array(const array_shape& array, bool has_stride) {
    if (array.count != 0 && !has_stride)
      words_.error("an array needs a stride");
    if (array.count == 0 && has_stride)
      words_.error("a stride needs an array: put {0..N} in the name");
  }

  constexpr void read_cluster(member& target, const member& given, std::uint32_t depth) {
    bool has_stride = false;
    read_options(words_, target, "a cluster", [&] {
      return read_stride(target.array, has_stride) ||
             read_switch(words_, "alternate", target.alternate);
    });
    require_stride_of_array(target.array, has_stride);
    if (depth >= limits::cluster_depth)
      words_.error("clusters nest deeper than the limit of ", limits::cluster_depth);
    read_children([&] {
      if (!read_member(target.members, given, depth + 1) && !read_fold_line(target.folds) &&
          !read_join_line(target.members))
        unexpected("register, cluster, fold or join");
    });
  }

  constexpr void read_register(member& target, const member& given) {
    target.width = given.width;
    target.access_width = given.access_width;
    target.big_endian = given.big_endian;
    target.word_addressed = given.word_addressed;
    access_reader access;
    bool has_stride = false, has_reset = false;
    read_options(words_, target, "a register", [&] {
      if (words_.accept("reset")) {
        target.reset = words_.wide_number("a reset value");
        return has_reset = true;
      }
      if (words_.accept("reset-unknown")) {
        target.reset_unknown = words_.wide_number("a mask");
        return true;
      }
      return read_stride(target.array, has_stride) || read_number(words_, "width", target.width) ||
             read_number(words_, "access-width", target.access_width) ||
             read_number(words_, "window", target.window) || access.read(words_) ||
             read_register_option(words_, target) ||
             read_switch(words_, "signed", target.is_signed) ||
             read_switch(words_, "alternate", target.alternate) ||
             read_switch(words_, "locked", target.locked);
    });
    require_stride_of_array(target.array, has_stride);
    target.access = access.access;
    target.access_evidence = access.basis;
    read_children([&] {
      if (!read_fold_line(target.folds))
        read_field(target, has_reset);
    });
  }

  constexpr void read_field(member& owner, bool owner_has_reset) {
    if (words_.peek().raw.empty() || digit_value(words_.peek().raw[0]) > 9)
      return unexpected("a field's bits, such as 7:0");
    field& target = owner.fields.emplace_back();
    read_bits(words_, target);
    read_name(words_, target, &target.array);
    access_reader access;
    bool has_stride = false;
    std::optional<register_bits> reset;
    read_options(words_, target, "a field", [&] {
      if (access.read(words_) || read_field_option(words_, target))
        return true;
      if (!words_.accept("reset"))
        return read_stride(target.array, has_stride);
      reset = words_.wide_number("a reset value");
      return true;
    });
    require_stride_of_array(target.array, has_stride);
    target.access = access.stated() ? access.access : owner.access;
    if (access.access.on_read == read_effect::none) // a read is always of the whole register
      target.access.on_read = access.plain_read ? read_effect::none : owner.access.on_read;
    target.access_evidence =
        access.stated() || access.basis != evidence::stated ? access.basis : owner.access_evidence;
    if (reset)
      add_reset(owner, owner_has_reset, target, *reset);
    read_children([&] { read_enumerator_line(target.enumerators); });
  }

  /// Puts a field's reset value into its register's, which is where the model keeps it.
  constexpr void add_reset(member& owner, bool owner_has_reset, const field& source,
                           const register_bits& value) {
    if (!fits(value, source.bits))
      return words_.error("the reset value of ", source.name, " is wider than its ", source.bits,
                          " bits");
    for (std::uint64_t i = 0, lsb = source.lsb;
         i < source.array.instances() && i < max_register_bits && lsb < max_register_bits;
         ++i, lsb += source.array.stride) {
      const auto shift = static_cast<unsigned>(lsb);
      if (owner_has_reset &&
          (owner.reset & register_bits::mask(shift, source.bits)) != value << shift)
        return words_.error("the reset value of ", source.name, " differs from its register's");
      owner.reset |= value << shift;
    }
  }

  line_words words_;
  std::string_view file_;
  reading* out_;
  bool more_ = false;
};

}

/// Reads a `.regs` text. `file` names it in diagnostics. The result has not been through `check`.
constexpr reading read_regs(std::string_view source, std::string_view file = "") {
  reading out;
  text_pool& texts = out.result.texts;
  detail::regs_parser{texts.keep_source(source), texts.keep_source(file), out}.read();
  if (out.ok())
    for (module& each : out.result.modules)
      complete_twins(each.members, out.found);
  return out;
}

}
