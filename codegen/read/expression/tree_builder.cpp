#include "read/expression/tree_builder.hpp"

#include "read/expression/limits.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace codegen::expression {
namespace {

/// How tightly a binary operator binds. All of them group from the left.
int precedence(std::string_view op) {
  const char second = op.size() > 1 ? op[1] : '\0';
  switch (op[0]) {
    case '*': return second == '*' ? 11 : 10;
    case '/':
    case '%': return 10;
    case '+':
    case '-': return 9;
    case '<':
    case '>': return second == op[0] ? 8 : 7;
    case '=':
    case '!': return 6;
    case '&': return second == '&' ? 2 : 5;
    case '|': return second == '|' ? 1 : 3;
    default: return 4; // ^ and its negations
  }
}

[[noreturn]] void refuse_nesting(const char* at) {
  throw fault{"limit", at, fmt::format("this nests past the limit of {} levels", limits::nesting)};
}

bool is_word_character(char c) {
  return c == '_' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

}

void tree_builder::finish(syntax kind, std::size_t from, const char* begin, const char* end) {
  if (nodes_.size() == limits::nodes)
    throw fault{
        "limit", begin,
        fmt::format("the input is past the limit of {} words and statements", limits::nodes)};
  node& made = nodes_.emplace_back(
      node{.begin = begin, .size = static_cast<std::uint32_t>(end - begin), .kind = kind});
  for (; stack_.size() > from; stack_.pop_back()) {
    node& child = *stack_.back();
    if (child.height == limits::nesting)
      refuse_nesting(begin);
    made.height = std::max(made.height, static_cast<std::uint16_t>(child.height + 1));
    child.next = made.first;
    made.first = &child;
  }
  stack_.push_back(&made);
}

void tree_builder::wrap(syntax kind, std::size_t count, const char* end) {
  const std::size_t from = stack_.size() - count;
  finish(kind, from, stack_[from]->begin, end);
}

void tree_builder::fold_operators(std::size_t from) {
  if (stack_.size() == from + 1)
    return;
  const std::vector<node*> flat{stack_.begin() + static_cast<std::ptrdiff_t>(from), stack_.end()};
  stack_.resize(from);
  const auto fold_down_to = [&](int weakest) {
    while (stack_.size() >= from + 3 && precedence(stack_[stack_.size() - 2]->text()) >= weakest)
      wrap(syntax::binary, 3, stack_.back()->begin + stack_.back()->size);
  };
  for (node* each : flat) {
    if (each->kind == syntax::symbol)
      fold_down_to(precedence(each->text()));
    stack_.push_back(each);
  }
  fold_down_to(0);
}

void tree_builder::enter(const char* at) {
  if (++depth_ > limits::nesting)
    refuse_nesting(at);
}

void tree_builder::expected(std::string_view what, const char* at) const {
  const std::string_view rest{at, static_cast<std::size_t>(end_ - at)};
  const auto word = std::ranges::find_if_not(rest, is_word_character) - rest.begin();
  std::string found = "the end";
  if (!rest.empty() && (rest[0] < ' ' || rest[0] > '~'))
    found = fmt::format("the byte {:#04x}, which may stand only in a string or a comment",
                        static_cast<unsigned char>(rest[0]));
  else if (!rest.empty())
    found = fmt::format("'{:.40}'", rest.substr(0, word != 0 ? static_cast<std::size_t>(word) : 1));
  throw fault{"syntax", at, fmt::format("expected {}, but found {}", what, found)};
}

}
