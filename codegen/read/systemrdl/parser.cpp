#include "read/systemrdl/parser.hpp"

#include "read/expression/grammar.hpp"

// The statements of SystemRDL 2.0. The grammar does not reserve keywords, so that the binder can
// report a keyword that is used as a name.
namespace codegen::expression::grammar {
namespace {

// Properties

struct initial_value : make<syntax::initial_value, sign<'='>, an_expression> {};
struct interrupt_modifier : word<"posedge", "negedge", "bothedge", "level", "nonsticky"> {};
struct assignment : make<syntax::assignment, star<interrupt_modifier, at<identifier_first>>, name,
                         opt<initial_value>> {};
struct default_assignment
    : make<syntax::default_assignment, word<"default">, need<assignment, "a property">> {};
struct dynamic_assignment : make<syntax::dynamic_assignment, name_before<one<'.', '[', '-'>>,
                                 reference, opt<initial_value>> {};

// Types

struct typed_name : make<syntax::typed_name, name, opt<word<"unsigned">>, a_name,
                         opt<make<syntax::brackets, sign<'['>, close_square>>, opt<initial_value>> {
};
template <class Rule> using block_of = seq<open_curly, star<Rule, semicolon>, close_curly>;

struct enumerator
    : make<syntax::enumerator, name, opt<initial_value>, opt<at<one<'{'>>, block_of<assignment>>> {
};
struct enum_definition : make<syntax::enum_definition, word<"enum">, a_name, block_of<enumerator>> {
};
struct struct_definition
    : make<syntax::struct_definition,
           sor<word<"struct">, seq<token<syntax::keyword, bare_word<"abstract">>,
                                   need<word<"struct">, "'struct'">>>,
           a_name, opt<make<syntax::base, sign<':'>, a_name>>, block_of<typed_name>> {};

// What a constraint or a user-defined property says is for other tools, so only its braces count.
struct skipped_block
    : nested<one<'{'>, star<sor<not_one<'{', '}', '"'>, quoted, skipped_block>>, close_curly> {};
struct a_skipped_block : need<skipped_block, "'{'"> {};
struct property_definition
    : make<syntax::property_definition, word<"property">, a_name, a_skipped_block> {};
struct constraint : seq<word<"constraint">, opt<name_text, blank>, a_skipped_block,
                        opt<name_text, blank, more_of<seq<name_text, blank>>>> {};

// Components

/// `[size]` or `[high:low]`.
struct dimension
    : seq<sign<'['>, an_expression,
          sor<seq<sign<':'>, an_expression, wrap<syntax::bit_range, 2>>, wrap<syntax::index, 1>>,
          close_square> {};
struct instance : make<syntax::instance, name, star<dimension>, opt<initial_value>,
                       opt<make<syntax::address, sign<'@'>, an_expression>>,
                       opt<make<syntax::stride, sign<'+', '='>, an_expression>>,
                       opt<make<syntax::alignment, sign<'%', '='>, an_expression>>> {};
struct an_instance : need<instance, "the name of an instance"> {};
template <class Rule>
using hash_list = seq<sign<'#'>, open_round, need<Rule, "a parameter">,
                      more_of<need<Rule, "a parameter">>, close_round>;
struct parameter_override
    : make<syntax::named_value, sign<'.'>, a_name, open_round, an_expression, close_round> {};
struct instances
    : make<syntax::instances, sor<seq<hash_list<parameter_override>, an_instance>, instance>,
           more_of<an_instance>> {};

struct statements;
struct storage_word : bare_word<"external", "internal"> {};
struct storage : token<syntax::storage, storage_word> {};
// `regfile` comes first, since `reg` matches its start.
struct component_keyword
    : sor<bare_word<"regfile">, bare_word<"field", "reg", "addrmap", "mem", "signal">> {};
struct component
    : make<syntax::component, at<opt<storage_word, blank>, component_keyword>, opt<storage>,
           token<syntax::keyword, component_keyword>,
           opt<name, opt<make<syntax::parameters, hash_list<typed_name>>>>, open_curly,
           nested<statements>, need<sign<'}'>, "a definition, an instance, a property or '}'">,
           opt<storage>, opt<instances>> {};
struct instantiation
    : make<syntax::instantiation, not_at<interrupt_modifier>, name_before<sor<name_text, one<'#'>>>,
           opt<storage>, opt<make<syntax::alias, word<"alias">, a_name>>, a_name,
           need<instances, "the name of an instance">> {};

struct statement
    : sor<component, default_assignment, enum_definition, struct_definition, property_definition,
          constraint, instantiation, dynamic_assignment, assignment> {};
struct statements : make<syntax::body, star<sor<seq<statement, semicolon>, sign<';'>>>> {};

struct whole_file : seq<blank, statements, need<eof, "a definition">> {};

}
}

namespace codegen::systemrdl {

const expression::node& parse_file(std::string_view text, expression::node_store& nodes) {
  return expression::grammar::tree_of<expression::grammar::whole_file>(text, nodes);
}

}
