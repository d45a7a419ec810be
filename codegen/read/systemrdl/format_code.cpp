#include "read/systemrdl/format_code.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace codegen::systemrdl {
namespace {

/// What a tag comes to in plain text.
struct format_tag {
  std::string_view name;
  std::string_view opening{};
  std::string_view closing{};
  bool needs_closing = true; ///< without its closing tag, it is ordinary text
  bool ends_line = false;
};

constexpr format_tag format_tags[] = {
    {"b"},
    {"i"},
    {"u"},
    {"color"},
    {"size"},
    {"url"},
    {"email"},
    {"img"},
    {"code"},
    {"quote", "\"", "\""},
    {.name = "lb", .opening = "[", .needs_closing = false},
    {.name = "rb", .opening = "]", .needs_closing = false},
    {.name = "sp", .opening = " ", .needs_closing = false},
    {.name = "br", .needs_closing = false, .ends_line = true},
    {.name = "p", .needs_closing = false, .ends_line = true},
    {.name = "list", .needs_closing = false, .ends_line = true},
    {.name = "*", .needs_closing = false, .ends_line = true},
};

class plain_text_maker {
public:
  explicit plain_text_maker(std::string_view written) : written_{written} {}

  std::string make() && {
    for (std::size_t at = 0; at < written_.size();) {
      const std::size_t next = std::min(written_.find_first_of("[]", at + 1), written_.size());
      const bool in_brackets = written_[at] == '[' && written_.substr(next).starts_with(']');
      if (in_brackets && take_tag(written_.substr(at + 1, next - at - 1), at)) {
        at = next + 1;
      } else {
        append(written_.substr(at, next - at));
        at = next;
      }
    }
    return std::move(plain_);
  }

private:
  /// Handles what stands between the brackets at `at`. Returns false if it is no tag.
  bool take_tag(std::string_view inside, std::size_t at) {
    const bool closes = inside.starts_with('/');
    const std::size_t sign = inside.find('=');
    const std::string_view name = closes ? inside.substr(1) : inside.substr(0, sign);
    const format_tag* const tag = std::ranges::find(format_tags, name, &format_tag::name);
    if (tag == std::end(format_tags))
      return false;
    if (name == "code" && closes)
      in_code_ = false;
    if (in_code_ || (!closes && tag->needs_closing && !is_closed_after(name, at)))
      return false;

    in_code_ = name == "code" && !closes;
    line_ended_ = line_ended_ || tag->ends_line;
    append(closes ? tag->closing : tag->opening);
    if (name == "url" && !closes)
      link_ = sign == inside.npos ? "" : inside.substr(sign + 1);
    else if (name == "url" && !link_.empty())
      append(" (" + std::string{std::exchange(link_, {})} + ')');
    return true;
  }

  bool is_closed_after(std::string_view name, std::size_t at) {
    const auto [last, is_new] = last_closing_.try_emplace(name);
    if (is_new)
      last->second = written_.rfind("[/" + std::string{name} + ']');
    return last->second != written_.npos && last->second > at;
  }

  void append(std::string_view piece) {
    constexpr std::string_view blanks = " \t\r\n", punctuation = ".,:;!?";
    if (line_ended_ && piece.find_first_not_of(blanks) != piece.npos) {
      line_ended_ = false;
      plain_.erase(plain_.find_last_not_of(blanks) + 1);
      if (!plain_.empty())
        plain_ += punctuation.find(plain_.back()) != punctuation.npos ? " " : "; ";
    }
    plain_ += piece;
  }

  std::string_view written_;
  std::string plain_;
  std::string_view link_; ///< the address of the open [url=...]
  bool in_code_ = false;
  bool line_ended_ = false;
  std::map<std::string_view, std::size_t> last_closing_; ///< by the tag's name
};

}

std::string without_format_code(std::string_view written) {
  return plain_text_maker{written}.make();
}

}
