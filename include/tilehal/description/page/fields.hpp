#pragma once

#include <tilehal/description/model.hpp>
#include <tilehal/description/page/lost_rows.hpp>
#include <tilehal/description/page/row.hpp>

#include <cstdint>
#include <string_view>

// Reads the rows of a page's Bit-Field Summary table. Where two cells have run together, it decides
// which of them each digit belongs to.
namespace tilehal::inline TILEHAL_ABI::description::detail::page {

class field_table {
public:
  /// `reg` has its width and reset value, and `page` stands on the table's header row. `type`
  /// is the register's own, or null if that is not known.
  constexpr field_table(cursor& page, member& reg, const access_type* type)
      : page_{page}, reg_{reg}, type_{type} {}

  constexpr bool read() {
    if (!collect_rows())
      return false;
    reg_.fields.reserve(rows_.size());
    for (table_row& row : rows_) {
      field result;
      result.where = {page_.file, row.line, 1};
      if (!settle_bits(row, result) || !settle_reset(row, result))
        return false;
      result.access = row.type->access;
      result.access_evidence = row.type->known;
      result.summary = summary_of(row);
      result.minus_one = says_minus_one(result.summary);
      reg_.fields.push_back(std::move(result));
    }
    return has_every_row() && ends_whole();
  }

private:
  struct table_row : row_cells {
    vector<description_line> further_lines{};
  };

  constexpr bool collect_rows() {
    while (page_.advance()) {
      row_cells row;
      const row_match match = match_row(page_.line, row);
      row.line = page_.number;
      open_ended_ = page_.stops_within_line();
      if (match == row_match::unknown_type || (match != row_match::none && row.code == "mixed"))
        return page_.fail("page-type", unknown_type_message(row.code));
      if (match != row_match::none) {
        lost_spaces_ = lost_spaces_ || (row.touching && row.top.size() == 1);
        rows_.push_back({row});
      } else if (page_.line.starts_with("Register Name")) {
        return page_.fail("page-layout", text{"a second page starts here; give each its own file"});
      } else if (starts_like_row(page_.line, open_ended_)) {
        return page_.cut_short(text{'"', page_.line, "\" is only the start of a field's row"});
      } else if (rows_.empty() || is_garbled_row(page_.line)) {
        return refuse_row(page_.number);
      } else {
        rows_.back().further_lines.push_back({page_.line, page_.number});
      }
    }
    return !rows_.empty() || page_.cut_short("the table of fields has no rows");
  }

  constexpr bool refuse_row(std::uint32_t line) {
    return page_.fail_at({page_.file, line, 1}, "page-row",
                         text{"expected a field's name, bits, type, reset value and description on "
                              "one line, with a known type, and with | between the cells if the "
                              "name has a space"});
  }

  /// Refuses the page if a field's row was misread as part of another field's description.
  constexpr bool has_every_row() {
    register_bits unclaimed = register_bits::mask(0, reg_.width);
    for (const field& each : reg_.fields)
      unclaimed &= ~register_bits::mask(each.lsb, each.bits);
    lost_row_search search{reg_, unclaimed};
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const lost_row found = search.in({rows_[i].tail, rows_[i].line}, rows_[i].further_lines);
      if (found.certain)
        return refuse_row(found.line);
      if (found.line != 0)
        page_.out.found.push_back(
            {severity::note,
             "page-row",
             {page_.file, found.line, 1},
             text{"this line is read as part of the description of ", reg_.fields[i].name,
                  ", though it may name bits that no field has"}});
    }
    return true;
  }

  /// Reads a bit number. One with too many digits comes out higher than any register's bits.
  static constexpr std::uint32_t bit_number(std::string_view digits) {
    std::uint32_t value = 0;
    for (const char digit : digits)
      value = value > 9999 ? value : value * 10 + digit_value(digit);
    return value;
  }

  /// Decides which of the digits before the colon end the field's name, and which are its top bit.
  /// The manuals put a space before a one-digit top bit, so a top bit that touches the name has two
  /// or three digits. Rows run from high bits to low, so the best reading puts this field directly
  /// below the previous one.
  constexpr bool settle_bits(const row_cells& row, field& result) {
    const std::uint32_t low = bit_number(row.low);
    const std::uint32_t ceiling = reg_.fields.empty() ? reg_.width : reg_.fields.back().lsb;
    std::size_t chosen = row.top.size(), rival = 0;
    int best = row.touching ? 0 : 1;
    for (std::size_t size = lost_spaces_ ? 1 : 2;
         row.touching && size <= 3 && size <= row.top.size(); ++size) {
      const std::string_view digits = row.top.substr(row.top.size() - size);
      const std::uint32_t top = bit_number(digits);
      if ((size > 1 && digits[0] == '0') || top < low || top >= reg_.width)
        continue;
      const int fit = top + 1 == ceiling ? 3 : top < ceiling ? 2 : 1;
      if (fit >= best) {
        rival = fit == best ? chosen : 0;
        chosen = size;
        best = fit;
      }
    }
    const auto name_with = [&](std::size_t size) {
      return std::string_view{row.name.data(), row.name.size() + row.top.size() - size};
    };
    const auto top_with = [&](std::size_t size) { return row.top.substr(row.top.size() - size); };
    const std::uint32_t top = bit_number(top_with(chosen));
    if (best == 0 || top < low || top >= max_register_bits)
      return page_.fail_at(result.where, "page-bits",
                           text{"the bits of \"", name_with(chosen),
                                "\" cannot be read as top:low "
                                "within ",
                                reg_.width, " bits"});
    if (rival != 0)
      return page_.fail_at(result.where, "page-ambiguous",
                           text{"this row reads two ways: ", name_with(chosen), " with top bit ",
                                top, ", or ", name_with(rival), " with top bit ", top_with(rival),
                                "; put a space after the name"});
    result.name = name_with(chosen);
    result.lsb = row.low.empty() ? top : low;
    result.bits = top - result.lsb + 1;
    return true;
  }

  /// Removes the reset value from the front of the row's tail. If it runs into a description that
  /// starts with something like a digit, the register's reset value decides where it ends.
  constexpr bool settle_reset(row_cells& row, const field& result) {
    std::string_view digits = row.tail;
    const unsigned base = take_base(digits);
    if (!digits.empty() && lowered(digits[0]) == 'x') {
      forget_reset(reg_, result);
      row.tail = trimmed(digits.substr(1));
      return true;
    }
    std::size_t run = 0;
    while (run != digits.size() && digit_value(digits[run]) < base)
      ++run;
    if (run == 0)
      return page_.fail_at(
          result.where, "page-cut-short",
          text{"the row of ", result.name, " is cut short: it has no reset value"});
    const std::string_view beyond = digits.substr(run, 2);
    const bool own_cell =
        !row.touching && (beyond.starts_with('|') || beyond.starts_with('\t') || beyond == " |");
    const register_bits expected = reset_of(reg_, result);
    const bool padded = base == 16 && digits.starts_with("00000000");
    register_bits value;
    for (std::size_t size = 1;
         size <= run && push_digit(value, base, digit_value(digits[size - 1])); ++size)
      if (value == expected && (own_cell ? size == run : !padded || size >= 8)) {
        row.tail = trimmed(digits.substr(size));
        return true;
      }
    if (run > 1 && !own_cell)
      return page_.fail_at(result.where, "page-ambiguous",
                           text{"where the reset value of ", result.name,
                                " ends is unclear: no "
                                "reading of it agrees with the register's Reset Value"});
    page_.out.found.push_back(reset_conflict(reg_, result));
    row.tail = trimmed(digits.substr(run));
    return true;
  }

  constexpr std::string_view summary_of(const table_row& row) {
    if (row.further_lines.empty())
      return row.tail;
    text summary{row.tail};
    for (const description_line& each : row.further_lines)
      summary << (summary.view().empty() ? "" : " ") << each.content;
    return page_.out.result.texts.keep(std::move(summary));
  }

  /// Nothing marks the end of the table, so this looks for signs that the page was cut short.
  constexpr bool ends_whole() {
    const field& last = reg_.fields.back();
    const std::size_t opened = last.summary.rfind('(');
    if (open_ended_ && opened != last.summary.npos &&
        last.summary.find(')', opened) == last.summary.npos)
      return page_.cut_short(text{"it ends within the description of ", last.name});
    std::uint32_t lowest = last.lsb;
    for (const field& each : reg_.fields)
      lowest = each.lsb < lowest ? each.lsb : lowest;
    if (lowest == 0)
      return true;
    if ((reg_.reset & register_bits::mask(0, lowest)) != register_bits{})
      return page_.cut_short(text{"the Reset Value has bits below ", lowest, ", but no row has"});
    return guard_unlisted(lowest);
  }

  /// Whole pages leave low bits out too, so only the register's own type tells what lost rows could
  /// have held. Unless that is a plain store, a Reserved field keeps `modify` from writing the
  /// `bits` lowest bits back.
  constexpr bool guard_unlisted(std::uint32_t bits) {
    const bool mixed = type_ != nullptr && type_->code == "mixed";
    bool rows_differ = false;
    for (const table_row& each : rows_)
      rows_differ = rows_differ || each.type != rows_.front().type;
    if (mixed && !rows_differ)
      return page_.cut_short(
          text{"its Type is mixed, but its rows have one type, and stop at bit ", bits});

    text message{"the fields of ", reg_.name, " stop at bit ", bits,
                 "; if the manual lists more, the page is cut short"};
    field unlisted;
    unlisted.name = "Reserved";
    unlisted.where = page_.here();
    unlisted.bits = bits;
    unlisted.access =
        mixed || type_ == nullptr ? access_kind{.on_write = write_effect::unknown} : type_->access;
    if (unlisted.access.on_write == write_effect::unknown)
      message << ", and if not, an overlay allows modify by setting its Reserved field rw";
    if (unlisted.access.on_write != write_effect::stores)
      reg_.fields.push_back(std::move(unlisted));
    page_.out.found.push_back(
        {severity::note, "page-ends-early", page_.here(), std::move(message)});
    return true;
  }

  cursor& page_;
  member& reg_;
  const access_type* type_;
  vector<table_row> rows_;
  bool lost_spaces_ = false; ///< a one-digit top bit touches its name, so others may too
  bool open_ended_ = false;  ///< the last line has no line end
};

}
