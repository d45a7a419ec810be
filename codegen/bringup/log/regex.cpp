#include "bringup/log/regex.hpp"

#include "bringup/log/line_parser.hpp"
#include "support/failure.hpp"

#include <fmt/format.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

namespace codegen::bringup {
namespace {

PCRE2_SPTR bytes_of(const char* text) { return reinterpret_cast<PCRE2_SPTR>(text); }

std::string message_of(int error) {
  char text[256] = "";
  pcre2_get_error_message(error, reinterpret_cast<PCRE2_UCHAR*>(text), sizeof text);
  return text;
}

}

struct regex::state {
  std::unique_ptr<pcre2_code, decltype(&pcre2_code_free)> code{nullptr, pcre2_code_free};
  std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> match{nullptr,
                                                                            pcre2_match_data_free};
  std::string_view line;
};

regex::regex(std::string_view expression, style how) : state_{std::make_unique<state>()} {
  constexpr std::uint32_t whole_line =
      PCRE2_ANCHORED | PCRE2_ENDANCHORED | PCRE2_EXTENDED | PCRE2_CASELESS;
  int error = 0;
  std::size_t offset = 0;
  state_->code.reset(pcre2_compile(bytes_of(expression.data()), expression.size(),
                                   PCRE2_DUPNAMES | (how == style::whole_line ? whole_line : 0),
                                   &error, &offset, nullptr));
  if (state_->code == nullptr)
    throw usage_error{fmt::format("--pattern: {}, at character {}", message_of(error), offset + 1)};
  state_->match.reset(pcre2_match_data_create_from_pattern(state_->code.get(), nullptr));
  if (state_->match == nullptr)
    throw std::bad_alloc{};
}

regex::~regex() = default;

bool regex::has_group(const char* name) const {
  return pcre2_substring_number_from_name(state_->code.get(), bytes_of(name)) !=
         PCRE2_ERROR_NOSUBSTRING;
}

bool regex::search(std::string_view line, std::size_t start) {
  state_->line = line;
  const int result = pcre2_match(state_->code.get(), bytes_of(line.data()), line.size(), start,
                                 PCRE2_NOTEMPTY, state_->match.get(), nullptr);
  if (result < 0 && result != PCRE2_ERROR_NOMATCH)
    throw bad_line{"the regular expression gave up: " + message_of(result)};
  return result >= 0;
}

std::size_t regex::match_end() const { return pcre2_get_ovector_pointer(state_->match.get())[1]; }

std::optional<std::string_view> regex::group(const char* name) const {
  // Several groups may have one name. Each entry for it starts with a group's number, in two bytes.
  PCRE2_SPTR entry = nullptr, last = nullptr;
  const int size =
      pcre2_substring_nametable_scan(state_->code.get(), bytes_of(name), &entry, &last);
  const std::size_t* const offsets = pcre2_get_ovector_pointer(state_->match.get());
  for (; size > 0 && entry <= last; entry += size) {
    const std::size_t* const span = offsets + 2 * (std::size_t{entry[0]} << 8 | entry[1]);
    if (span[0] != PCRE2_UNSET)
      return state_->line.substr(span[0], span[1] - span[0]);
  }
  return std::nullopt;
}

}
