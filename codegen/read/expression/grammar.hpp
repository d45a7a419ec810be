#pragma once

#include "read/expression/tree_builder.hpp"

#include <tao/pegtl/ascii.hpp>
#include <tao/pegtl/memory_input.hpp>
#include <tao/pegtl/parse.hpp>
#include <tao/pegtl/rules.hpp>

#include <algorithm>

// The grammar of SystemVerilog's expressions, which SystemRDL and IP-XACT both use. SystemRDL's
// grammar adds its statements to this namespace.
//
// No rule backtracks over a node: once a node is made, all that follows it is optional or `need`ed.
// So parsing is linear, and an error is found at the token that causes it.
namespace codegen::expression::grammar {

using namespace tao::pegtl;

// How rules build the tree

struct input : memory_input<tracking_mode::lazy, eol::lf, const char*> {
  input(std::string_view text, node_store& nodes)
      : memory_input{text.data(), text.size(), ""}, tree{nodes, text.data() + text.size()} {}

  tree_builder tree;
};

/// A string as a template argument.
template <std::size_t Size> struct literal {
  constexpr literal(const char (&given)[Size]) { std::copy_n(given, Size, characters); }
  [[nodiscard]] constexpr std::string_view view() const { return {characters, Size - 1}; }

  char characters[Size]{};
};

/// The base of the rules that have their own `match`.
struct custom_rule {
  using rule_t = custom_rule;
  using subs_t = empty_list;
};

/// Matches `Rules`, and makes a node of them.
template <syntax Kind, class... Rules> struct make : custom_rule {
  static bool match(input& in) {
    const char* const begin = in.current();
    const std::size_t from = in.tree.mark();
    if (!parse<seq<Rules...>>(in))
      return false;
    in.tree.finish(Kind, from, begin, in.current());
    return true;
  }
};

/// Makes a node of the last `Count` nodes.
template <syntax Kind, std::size_t Count> struct wrap : custom_rule {
  static bool match(input& in) {
    in.tree.wrap(Kind, Count, in.current());
    return true;
  }
};

/// Matches operands with binary operators between them, and folds them by precedence.
template <class... Rules> struct by_precedence : custom_rule {
  static bool match(input& in) {
    const std::size_t from = in.tree.mark();
    if (!parse<seq<Rules...>>(in))
      return false;
    in.tree.fold_operators(from);
    return true;
  }
};

/// Matches `Rules`, which may contain this rule again, within the limit on nesting.
template <class... Rules> struct nested : custom_rule {
  static bool match(input& in) {
    in.tree.enter(in.current());
    const bool matched = parse<seq<Rules...>>(in);
    in.tree.leave();
    return matched;
  }
};

/// Matches `Rule`, or reports that `What` was expected.
template <class Rule, literal What> struct need : custom_rule {
  static bool match(input& in) {
    if (!parse<Rule>(in))
      in.tree.expected(What.view(), in.current());
    return true;
  }
};

/// Matches exactly this text.
template <literal Text> struct spelt : custom_rule {
  static bool match(input& in) {
    if (!std::string_view{in.current(), in.size()}.starts_with(Text.view()))
      return false;
    in.bump_in_this_line(Text.view().size());
    return true;
  }
};

// Tokens. Each takes the white space after it.

struct blank : custom_rule {
  static bool match(input& in) { return parse<star<space>>(in); }
};
template <syntax Kind, class... Rules> using token = seq<make<Kind, Rules...>, blank>;
template <char... Characters> using sign = seq<string<Characters...>, blank>;
template <literal... Words> using bare_word = seq<sor<spelt<Words>...>, not_at<identifier_other>>;
template <literal... Words> using word = seq<bare_word<Words...>, blank>;

struct semicolon : need<sign<';'>, "';'"> {};
struct open_round : need<sign<'('>, "'('"> {};
struct close_round : need<sign<')'>, "')'"> {};
struct close_square : need<sign<']'>, "']'"> {};
struct open_curly : need<sign<'{'>, "'{'"> {};
struct close_curly : need<sign<'}'>, "'}'"> {};
struct colon : need<sign<':'>, "':'"> {};
template <class Rule> using more_of = star<sign<','>, Rule>;

struct name_text : seq<opt<one<'\\'>>, identifier> {};
struct name : token<syntax::name, name_text> {};
struct a_name : need<name, "a name"> {};
/// Looks past a name, without taking it.
template <class... Rules> using name_before = at<name_text, blank, Rules...>;

// Any run that could be a number. The evaluator judges its digits, by the dialect.
struct digits : star<sor<identifier_other, one<'.'>>> {};
struct based : seq<one<'\''>, opt<one<'s', 'S'>>, one<'b', 'o', 'd', 'h', 'B', 'O', 'D', 'H'>,
                   star<one<' '>>, digits> {};
struct number
    : token<syntax::number, sor<seq<sor<digit, seq<one<'#'>, xdigit>>, digits, opt<based>>, based,
                                seq<one<'\''>, one<'0', '1'>>>> {};
struct quoted : seq<one<'"'>, star<sor<not_one<'"', '\\'>, seq<one<'\\'>, any>>>,
                    need<one<'"'>, "the string's closing quote">> {};

// Expressions

struct any_expression;
struct operand;
struct an_expression : need<any_expression, "a value"> {};
struct an_operand : need<operand, "a value"> {};
struct expressions : seq<any_expression, more_of<an_expression>> {};

struct index : make<syntax::index, sign<'['>, an_expression, close_square> {};
struct reference : make<syntax::reference, name, star<sor<index, seq<sign<'.'>, a_name>>>,
                        opt<make<syntax::property, sign<'-', '>'>, a_name>>> {};

struct quote_curly : seq<sign<'\''>, sign<'{'>> {};
struct struct_member : make<syntax::named_value, name, colon, an_expression> {};
struct struct_literal
    : make<syntax::struct_literal, name_before<quote_curly>, name, quote_curly,
           opt<struct_member, more_of<need<struct_member, "a member">>>, close_curly> {};
struct array_literal : make<syntax::array_literal, quote_curly, opt<expressions>, close_curly> {};
struct enum_literal
    : make<syntax::enum_literal, name_before<two<':'>>, name, sign<':', ':'>, a_name> {};
struct call : make<syntax::call, token<syntax::name, one<'$'>, identifier>, open_round,
                   opt<expressions>, close_round> {};

/// `{a, b}`, or `{count {a, b}}`: the two differ only after the first expression.
struct braces : custom_rule {
  static bool match(input& in) {
    using list = make<syntax::concatenation, sign<'{'>, need<expressions, "a value">, close_curly>;
    const char* const begin = in.current();
    const std::size_t from = in.tree.mark();
    if (!parse<seq<sign<'{'>, an_expression>>(in))
      return false;
    const bool repeats = parse<list>(in);
    if (!repeats)
      parse<more_of<an_expression>>(in);
    parse<close_curly>(in);
    in.tree.finish(repeats ? syntax::replication : syntax::concatenation, from, begin,
                   in.current());
    return true;
  }
};

struct cast_suffix : seq<sign<'\''>, sign<'('>, an_expression, close_round, wrap<syntax::cast, 2>> {
};
struct type_cast : seq<at<word<"boolean", "bit", "int", "longint">, one<'\''>>, name,
                       need<cast_suffix, "a cast">> {};
struct primary : sor<seq<sor<number, seq<sign<'('>, an_expression, close_round>, type_cast,
                             enum_literal, struct_literal, reference>,
                         opt<cast_suffix>>,
                     token<syntax::string, quoted>, braces, array_literal, call> {};

struct negated_reduction : sor<seq<one<'~'>, one<'&', '|', '^'>>, string<'^', '~'>> {};
struct unary_operator
    : token<syntax::symbol, sor<negated_reduction, one<'+', '-', '!', '~', '&', '|', '^'>>> {};
struct operand : nested<sor<make<syntax::unary, unary_operator, an_operand>, primary>> {};

struct binary_operator
    : token<syntax::symbol,
            sor<spelt<"**">, spelt<"<<<">, spelt<">>>">, spelt<"<<">, spelt<">>">, spelt<"&&">,
                spelt<"||">, spelt<"~^">, spelt<"^~">, seq<one<'<', '>', '=', '!'>, one<'='>>,
                seq<one<'+', '%'>, not_at<one<'='>>>, // `+=` and `%=` place an instance
                one<'-', '*', '/', '<', '>', '&', '|', '^'>>> {};
struct any_expression : seq<by_precedence<operand, star<binary_operator, an_operand>>,
                            opt<sign<'?'>, nested<an_expression, colon, an_expression>,
                                wrap<syntax::conditional, 3>>> {};

/// Parses all of `text` as a `Rule`.
template <class Rule> const node& tree_of(std::string_view text, node_store& nodes) {
  input in{text, nodes};
  parse<Rule>(in);
  return in.tree.result();
}

}
