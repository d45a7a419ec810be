#include "read/expression/evaluator.hpp"

#include "read/expression/arithmetic.hpp"
#include "read/expression/limits.hpp"
#include "read/expression/literal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace codegen::expression {
namespace {

using tilehal::max_register_bits;

[[noreturn]] void refuse(const node& at, std::string message) {
  throw fault{"bad-expression", at.begin, std::move(message)};
}

std::string_view name_of(value_kind kind) {
  constexpr std::string_view names[] = {"a number", "a string", "a keyword such as rw",
                                        "an array", "a struct", "a reference to an instance"};
  return names[static_cast<std::size_t>(kind)];
}

value require(value given, value_kind kind, const node& at) {
  if (given.kind != kind)
    refuse(at,
           fmt::format("{} is needed here, and this is {}", name_of(kind), name_of(given.kind)));
  return given;
}

value cut(const register_bits& bits, std::uint32_t width) {
  return {.width = width, .bits = bits & register_bits::mask(0, width)};
}

bool is_comparison(std::string_view op) {
  return op == "==" || op == "!=" || op == "<" || op == "<=" || op == ">" || op == ">=";
}

/// Whether the result is as wide as the left operand, whatever the right one is.
bool is_shift_or_power(std::string_view op) {
  return op == "**" || op.starts_with("<<") || op.starts_with(">>");
}

bool keeps_width(std::string_view unary) { return unary == "+" || unary == "-" || unary == "~"; }

}

/// The evaluation of one expression. As in SystemVerilog it takes two passes: `width_of` finds the
/// widest operand, and `at_width` then carries out the operations at that width.
class evaluator::walk {
public:
  walk(evaluator& owner, const scope& names) : owner_{owner}, names_{names} {}

  /// The value of an expression whose width does not depend on what is around it.
  value alone(const node& expression) {
    if (expression.kind != syntax::unary && expression.kind != syntax::binary &&
        expression.kind != syntax::conditional)
      return at_width(expression, 0);
    const std::uint32_t width = width_of(expression);
    value result = at_width(expression, working_width(width));
    result.width = width;
    return result;
  }

  register_bits number(const node& expression) {
    return require(alone(expression), value_kind::number, expression).bits;
  }

  /// Whether a condition holds.
  bool truth(const node& expression) {
    return require(wrapped(expression), value_kind::number, expression).bits != 0;
  }

private:
  /// Counts one step, and one level for as long as it lives.
  class level {
  public:
    level(walk& inside, const node& at) : depth_{inside.owner_.depth_} {
      inside.spend(1, at);
      if (depth_ == limits::evaluation_depth)
        throw fault{"limit", at.begin,
                    fmt::format("expressions and the parameters that they use nest past the "
                                "limit of {} levels",
                                limits::evaluation_depth)};
      ++depth_;
    }
    level(const level&) = delete;
    ~level() { --depth_; }

  private:
    std::uint32_t& depth_;
  };

  void spend(std::uint64_t steps, const node& at) { owner_.spend(steps, at); }

  [[nodiscard]] std::uint32_t working_width(std::uint32_t width) const {
    return owner_.language_ == dialect::ipxact ? max_register_bits : width;
  }

  /// The width at which operands are worked out where nothing around them widens them. IP-XACT's
  /// plain numbers and integers are signed, so they keep the wide arithmetic that holds their sign.
  [[nodiscard]] std::uint32_t own_width(std::uint32_t width) const {
    return width < 32 ? width : working_width(width);
  }

  /// The value of an operand that wraps at its own width, such as one part of a concatenation.
  value wrapped(const node& expression) {
    if (owner_.language_ != dialect::ipxact)
      return alone(expression);
    const std::uint32_t width = width_of(expression);
    value result = at_width(expression, own_width(width));
    result.width = width;
    return result;
  }

  std::uint32_t width_of(const node& expression) {
    const level guard{*this, expression};
    const node* const first = expression.first;
    switch (expression.kind) {
      case syntax::unary: return keeps_width(first->text()) ? width_of(*first->next) : 1;
      case syntax::conditional:
        return std::max(width_of(*first->next), width_of(*first->next->next));
      case syntax::binary: {
        const std::string_view op = first->next->text();
        if (is_comparison(op) || op == "&&" || op == "||")
          return 1;
        const std::uint32_t left = width_of(*first);
        return is_shift_or_power(op) ? left : std::max(left, width_of(*first->next->next));
      }
      default: return at_width(expression, 0).width;
    }
  }

  register_bits operand(const node& expression, std::uint32_t width) {
    return require(at_width(expression, width), value_kind::number, expression).bits;
  }

  value at_width(const node& expression, std::uint32_t width) {
    const level guard{*this, expression};
    const node* const first = expression.first;
    if (width > max_register_bits && first != nullptr)
      refuse_width(expression);
    switch (expression.kind) {
      case syntax::number:
        spend(expression.size / 16, expression);
        return number_literal(expression, owner_.language_);
      case syntax::string: return string(expression);
      case syntax::unary: return unary(first->text(), *first->next, width);
      case syntax::binary: return binary(*first, *first->next, *first->next->next, width);
      case syntax::conditional:
        return at_width(truth(*first) ? *first->next : *first->next->next, width);
      case syntax::concatenation: return concatenate(expression, 1);
      case syntax::replication: return concatenate(*first->next, small_number(*first));
      case syntax::cast: return cast(*first, *first->next);
      case syntax::call: return call(*first);
      case syntax::reference: return follow(expression);
      case syntax::enum_literal: return names_.look_up(expression);
      default: return collect(expression);
    }
  }

  [[noreturn]] static void refuse_width(const node& at) {
    throw fault{"limit", at.begin,
                fmt::format("this is wider than the limit of {} bits", max_register_bits)};
  }

  /// A count or an index. Any number that is too large for one comes back as 2^20.
  std::uint32_t small_number(const node& expression) {
    const register_bits count = number(expression);
    return bit_length(count) > 20 ? 1u << 20 : static_cast<std::uint32_t>(count);
  }

  value string(const node& token) {
    spend(token.size / 256, token);
    if (token.text().find('\\') == std::string_view::npos)
      return string_literal(token, owner_.texts_);
    const auto [entry, is_new] = owner_.escaped_strings_.try_emplace(&token);
    if (is_new)
      entry->second = string_literal(token, owner_.texts_).text;
    return {.kind = value_kind::string, .text = entry->second};
  }

  value unary(std::string_view op, const node& argument, std::uint32_t width) {
    if (keeps_width(op)) {
      const register_bits bits = operand(argument, width);
      return cut(op == "-" ? negate(bits) : op == "~" ? ~bits : bits, width);
    }
    if (op == "!")
      return value::boolean(!truth(argument));
    const value given = require(wrapped(argument), value_kind::number, argument);
    std::uint32_t ones = 0;
    for (const std::uint64_t word : cut(given.bits, given.width).bits.words)
      ones += static_cast<std::uint32_t>(std::popcount(word));
    const bool reduced = op.ends_with('&')   ? ones == given.width
                         : op.ends_with('|') ? ones != 0
                                             : ones % 2 != 0;
    return value::boolean(reduced != (op.size() == 2)); // the longer spellings add `~`
  }

  value binary(const node& left, const node& symbol, const node& right, std::uint32_t width) {
    const std::string_view op = symbol.text();
    if (op == "&&")
      return value::boolean(truth(left) && truth(right));
    if (op == "||")
      return value::boolean(truth(left) || truth(right));
    if (is_comparison(op))
      return value::boolean(compare(left, op, right));
    const register_bits a = operand(left, width);
    if (op == "**")
      return cut(raise(a, right), width);
    if (is_shift_or_power(op)) {
      const std::uint32_t count = small_number(right);
      const bool fill = op == ">>>" && owner_.is_negative(a);
      return cut(op[0] == '<' ? a << count : fill ? ~(~a >> count) : a >> count, width);
    }
    const register_bits b = operand(right, width);
    if (op == "/" || op == "%")
      return cut(quotient_or_remainder(a, symbol, b), width);
    return cut(op == "+"   ? add(a, b)
               : op == "-" ? add(a, negate(b))
               : op == "*" ? multiply(a, b)
               : op == "&" ? a & b
               : op == "|" ? a | b
               : op == "^" ? a ^ b
                           : ~(a ^ b),
               width);
  }

  register_bits raise(const register_bits& base, const node& exponent) {
    const register_bits count = number(exponent);
    if (owner_.is_negative(count))
      refuse(exponent, "a negative power is not a whole number");
    spend(4 * std::uint64_t{bit_length(count)}, exponent);
    return power(base, count);
  }

  register_bits quotient_or_remainder(const register_bits& a, const node& symbol,
                                      const register_bits& b) {
    if (b == 0)
      refuse(symbol, "this divides by zero");
    const bool a_negative = owner_.is_negative(a), b_negative = owner_.is_negative(b);
    spend(bit_length(a) / 2, symbol);
    const auto [quotient, remainder] =
        divide(a_negative ? negate(a) : a, b_negative ? negate(b) : b);
    if (symbol.text() == "%")
      return a_negative ? negate(remainder) : remainder;
    if (owner_.exact_division_ && remainder != 0)
      refuse(symbol, "this division does not give a whole number");
    return a_negative != b_negative ? negate(quotient) : quotient;
  }

  bool compare(const node& left, std::string_view op, const node& right) {
    const std::uint32_t width = own_width(std::max(width_of(left), width_of(right)));
    const value a = at_width(left, width), b = at_width(right, width);
    if (op == "==" || op == "!=")
      return equal(a, require(b, a.kind, right), left) == (op == "==");
    require(a, value_kind::number, left);
    require(b, value_kind::number, right);
    const auto less = [&](const register_bits& x, const register_bits& y) {
      return owner_.is_negative(x) != owner_.is_negative(y) ? owner_.is_negative(x) : is_less(x, y);
    };
    const bool holds = op[0] == '<' ? less(a.bits, b.bits) : less(b.bits, a.bits);
    return holds || (op.size() == 2 && a.bits == b.bits);
  }

  bool equal(const value& a, const value& b, const node& at) {
    const level guard{*this, at};
    spend(a.text.size() / 256, at);
    if (a.kind == value_kind::instance)
      refuse(at, "references to instances cannot be compared");
    if (a.kind != b.kind || a.bits != b.bits || a.text != b.text)
      return false;
    return a.parts == nullptr ||
           std::ranges::equal(*a.parts, *b.parts,
                              [&](const value& x, const value& y) { return equal(x, y, at); });
  }

  value concatenate(const node& list, std::uint32_t times) {
    value once = wrapped(*list.first);
    if (once.kind == value_kind::string)
      return join_strings(once.text, list, times);
    once = cut(require(once, value_kind::number, *list.first).bits, once.width);
    for (const node* each = list.first->next; each != nullptr; each = each->next) {
      const value part = require(wrapped(*each), value_kind::number, *each);
      once.bits = once.bits << part.width | cut(part.bits, part.width).bits;
      if ((once.width += part.width) > max_register_bits)
        refuse_width(list);
    }
    if (std::uint64_t{once.width} * times > max_register_bits)
      refuse_width(list);
    value whole{.width = once.width * times};
    for (std::uint32_t filled = 0; filled < whole.width; filled += once.width)
      whole.bits |= once.bits << filled;
    return whole;
  }

  value join_strings(std::string_view first, const node& list, std::uint32_t times) {
    tilehal::description::text once, whole;
    const auto append = [&](tilehal::description::text& to, std::string_view part) {
      spend(1 + part.size() / 4, list);
      to << part;
    };
    append(once, first);
    for (const node* each = list.first->next; each != nullptr; each = each->next)
      append(once, require(alone(*each), value_kind::string, *each).text);
    for (std::uint32_t i = 0; i < times; ++i)
      append(whole, once);
    return {.kind = value_kind::string, .text = owner_.texts_.keep(std::move(whole))};
  }

  value cast(const node& target, const node& argument) {
    const std::string_view type = target.kind == syntax::name ? target.text() : "";
    if (type == "boolean")
      return value::boolean(number(argument) != 0);
    const bool is_one_bit = type == "bit" && owner_.language_ == dialect::ipxact; // else a longint
    const std::uint32_t width = type.empty()    ? small_number(target)
                                : is_one_bit    ? 1
                                : type == "int" ? 32
                                                : 64;
    if (width == 0)
      refuse(target, "a cast needs a width of at least 1");
    return cut(operand(argument, working_width(std::max(width, width_of(argument)))), width);
  }

  value call(const node& function) {
    const node* const first = function.next;
    if (owner_.language_ == dialect::ipxact && first != nullptr) {
      const node* const second = first->next;
      if (function.text() == "$clog2" && second == nullptr) {
        const register_bits count = number(*first);
        return {.width = 32, .bits = count == 0 ? 0 : bit_length(add(count, negate(1)))};
      }
      if (function.text() == "$pow" && second != nullptr && second->next == nullptr)
        return {.bits = raise(number(*first), *second)};
    }
    throw fault{
        "unsupported", function.begin,
        fmt::format("the function {} is not supported with these arguments", function.text())};
  }

  value follow(const node& reference) {
    value current = names_.look_up(reference);
    for (const node* step = reference.first->next;
         step != nullptr && current.kind != value_kind::instance; step = step->next)
      current = step->kind == syntax::index ? element(current, *step) : member(current, *step);
    return current;
  }

  value element(const value& array, const node& index) {
    require(array, value_kind::array, index);
    const std::vector<value>& elements = *array.parts;
    const std::uint32_t position = small_number(*index.first);
    if (position >= elements.size())
      refuse(index, fmt::format("this index is past the array's {} elements", elements.size()));
    return widened(elements[position]);
  }

  value member(const value& structure, const node& name) {
    require(structure, value_kind::structure, name);
    const std::vector<value>& members = *structure.parts;
    spend(members.size(), name);
    const auto found = std::ranges::find(members, name.text(), &value::name);
    if (found == members.end())
      refuse(name, fmt::format("the struct has no member {}", name.text()));
    return widened(*found);
  }

  /// A number in an array or a struct is a `longint`, however it was written.
  static value widened(value part) {
    part.width = std::max(part.width, 64u);
    return part;
  }

  /// An array literal or a struct literal.
  value collect(const node& literal) {
    const bool is_array = literal.kind == syntax::array_literal;
    std::vector<value> parts;
    if (!is_array)
      parts = *require(names_.look_up(literal), value_kind::structure, literal).parts;
    spend(4 * parts.size(), literal);
    std::uint32_t deepest = 0;
    for (const node* each = is_array ? literal.first : literal.first->next; each != nullptr;
         each = each->next) {
      spend(4, *each);
      parts.push_back(alone(is_array ? *each : *each->first->next));
      parts.back().name = is_array ? "" : each->first->text();
      deepest = std::max(deepest, parts.back().nesting);
    }
    if (deepest == limits::nesting)
      throw fault{"limit", literal.begin,
                  fmt::format("arrays and structs nest past the limit of {}", limits::nesting)};
    if (!is_array) // so that two structs compare alike whatever the order of their members
      std::ranges::sort(parts, {}, &value::name);
    return {.kind = is_array ? value_kind::array : value_kind::structure,
            .parts = std::make_shared<const std::vector<value>>(std::move(parts)),
            .nesting = deepest + 1};
  }

  evaluator& owner_;
  const scope& names_;
};

value evaluator::evaluate(const node& expression, const scope& names) {
  return walk{*this, names}.alone(expression);
}

value evaluator::evaluate(const node& expression, const scope& names, value_kind kind) {
  return require(evaluate(expression, names), kind, expression);
}

std::uint64_t evaluator::number(const node& expression, const scope& names, std::uint64_t largest) {
  const register_bits bits = walk{*this, names}.number(expression);
  if (is_less(largest, bits))
    refuse(expression, is_negative(bits) ? "this is negative"
                                         : fmt::format("this is more than {:#x}", largest));
  return bits.words[0];
}

bool evaluator::truth(const node& expression, const scope& names) {
  return walk{*this, names}.truth(expression);
}

void evaluator::spend(std::uint64_t steps, const node& cause) {
  if ((steps_ += steps) > limits::steps + allowed_)
    throw fault{
        "limit", cause.begin,
        fmt::format("evaluation takes more than the limit of {} steps, and {} for each part",
                    limits::steps, limits::steps_per_part)};
}

bool evaluator::is_negative(const register_bits& number) const {
  return language_ == dialect::ipxact && bit_length(number) == max_register_bits;
}

}
