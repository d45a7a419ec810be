#include "read/json/tree.hpp"

#include <nlohmann/json.hpp>

#include <iterator>
#include <utility>

namespace codegen::json {
namespace {

/// An iterator that keeps `line` at the line of the last character that the parser has read.
struct line_counter {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char* at;
  std::uint32_t* line;
  bool after_line_end = false;

  reference operator*() const { return *at; }
  line_counter& operator++() {
    *line += std::exchange(after_line_end, *at++ == '\n') ? 1u : 0u;
    return *this;
  }
  bool operator==(const line_counter& other) const { return at == other.at; }
};

/// The events of nlohmann's SAX interface.
struct builder {
  value root{};
  std::uint32_t line = 1;
  std::vector<value*> open{};
  std::string next_key{};

  bool null() { return add(value::shape::null, ""); }
  bool boolean(bool given) { return add(value::shape::scalar, given ? "true" : "false"); }
  bool number_integer(std::int64_t given) {
    return add(value::shape::scalar, std::to_string(given));
  }
  bool number_unsigned(std::uint64_t given) {
    return add(value::shape::scalar, std::to_string(given));
  }
  bool number_float(double, const std::string& given) { return add(value::shape::scalar, given); }
  bool string(std::string& given) { return add(value::shape::scalar, given); }
  bool binary(nlohmann::json::binary_t&) { return null(); }
  bool start_object(std::size_t) { return add(value::shape::object, ""); }
  bool start_array(std::size_t) { return add(value::shape::array, ""); }
  bool end_object() { return end_array(); }
  bool end_array() {
    open.pop_back();
    return true;
  }
  bool key(std::string& given) {
    next_key = given;
    return true;
  }
  [[noreturn]] bool parse_error(std::size_t, const std::string&,
                                const std::exception& error) const {
    const std::string_view message = error.what();
    const std::size_t cause = message.find(": "); // after the library's own number and position
    throw fault{line, std::string{message.substr(cause == message.npos ? 0 : cause + 2, 200)}};
  }

  bool add(value::shape kind, const std::string& text) {
    value& added = open.empty() ? root : open.back()->children.emplace_back();
    added = {kind, line, std::exchange(next_key, {}), text};
    if (kind == value::shape::array || kind == value::shape::object)
      open.push_back(&added);
    if (open.size() > max_depth)
      throw fault{line, "values nest past the limit of " + std::to_string(max_depth)};
    return true;
  }
};

}

value parse(std::string_view text) {
  builder events;
  const char *const first = text.data(), *const last = first + text.size();
  nlohmann::json::sax_parse(line_counter{first, &events.line}, line_counter{last, &events.line},
                            &events);
  return std::move(events.root);
}

}
