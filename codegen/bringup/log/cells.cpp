#include "bringup/log/cells.hpp"

#include <tao/pegtl/ascii.hpp>
#include <tao/pegtl/memory_input.hpp>
#include <tao/pegtl/parse.hpp>
#include <tao/pegtl/rules.hpp>

namespace codegen::bringup {
namespace {
namespace csv {

using namespace tao::pegtl;

// RFC 4180, with any separator, and with spaces allowed around a quoted cell.
struct quoted : seq<star<one<' '>>, one<'"'>, star<sor<two<'"'>, not_one<'"'>>>, one<'"'>> {};
template <char Separator> struct cell : seq<opt<quoted>, star<not_one<Separator>>> {};
template <char Separator> struct row : list<cell<Separator>, one<Separator>> {};

template <class Rule> struct collect : nothing<Rule> {};
template <char Separator> struct collect<cell<Separator>> {
  static void apply(const auto& matched, std::vector<table_cell>& cells) {
    cells.push_back({words_of(matched.string_view()), has_operator(matched.string_view())});
  }
};

template <char Separator> std::vector<table_cell> split(std::string_view text) {
  std::vector<table_cell> cells;
  parse<row<Separator>, collect>(memory_input<tracking_mode::lazy>{text.data(), text.size(), ""},
                                 cells);
  return cells;
}

}
}

std::vector<table_cell> cells_of(std::string_view row, char separator) {
  switch (separator) {
    case '\t': return csv::split<'\t'>(row);
    case '|': return csv::split<'|'>(row);
    case ';': return csv::split<';'>(row);
    default: return csv::split<','>(row);
  }
}

}
