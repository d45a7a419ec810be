// A form that a regular expression describes. Its named groups give the parts of an access:
//   address    if it takes no part, the address of the line before
//   value      one value, or instead:
//   words      hexadecimal values of one width, at rising addresses
//   readback   a value that was then read from the same address
//   direction, size (in bytes) and mask

#include "bringup/log/forms.hpp"
#include "bringup/log/regex.hpp"
#include "bringup/log/words.hpp"
#include "support/failure.hpp"
#include "support/lower_case.hpp"
#include "support/white_space.hpp"

#include <utility>

namespace codegen::bringup {
namespace {

class pattern_form : public line_parser {
public:
  pattern_form(const log_form& form, const log_options& options)
      : is_users_{form.accesses.empty()}, action_{form.action},
        radix_{is_users_ ? options.radix : 16},
        accesses_{is_users_ ? options.pattern : form.accesses,
                  is_users_ ? regex::style::as_typed : regex::style::whole_line},
        other_output_{form.other_output.empty() ? "(*FAIL)" : form.other_output,
                      regex::style::whole_line} {
    if (!accesses_.has_group("address") ||
        (!accesses_.has_group("value") && !accesses_.has_group("words")))
      throw usage_error{"--pattern needs the groups (?<address>...) and (?<value>...)"};
  }

  bool parse(std::string_view line, std::vector<logged_access>& accesses) override {
    const std::optional<std::uint64_t> address_before = std::exchange(last_address_, std::nullopt);
    line = is_users_ ? line : trimmed(line);
    for (std::size_t at = 0; at < line.size() && accesses_.search(line, at);
         at = accesses_.match_end())
      add_match(address_before, accesses);
    if (!accesses.empty()) {
      last_address_ = accesses.back().address;
      return true;
    }
    if (other_output_.search(line) || (!is_users_ && prompt_.search(line)))
      return true;
    // A user's pattern picks lines out of a mixed log, so a line that it misses is never an error.
    if (!is_users_ && has_hex_number(words_of(line)))
      throw foreign_line{"it is not of this form"};
    return false;
  }

private:
  [[nodiscard]] std::optional<std::uint64_t> number(const char* group, unsigned radix) const {
    const auto text = accesses_.group(group);
    return text ? std::optional{number_in(lower_case(trimmed(*text)), radix)} : std::nullopt;
  }

  void add_match(std::optional<std::uint64_t> address_before,
                 std::vector<logged_access>& accesses) const {
    const std::optional<std::uint64_t> address = number("address", radix_);
    if (!address && !address_before)
      throw bad_line{"it has no address, and nor has the line before"};
    logged_access access{action_, address ? *address : *address_before};
    if (const auto word = accesses_.group("direction"))
      access.action = stated_direction(lower_case(trimmed(*word)));
    if (const auto size = number("size", 10))
      access.set_width(*size);
    access.mask &= number("mask", radix_).value_or(UINT64_MAX);

    if (const auto dumped = accesses_.group("words")) {
      add_words(access, words_of(*dumped), accesses);
    } else if (const std::optional<std::uint64_t> value = number("value", radix_)) {
      access.value = *value;
      accesses.push_back(access);
    } else {
      throw bad_line{"it has no value"};
    }
    if (const auto readback = number("readback", radix_)) {
      const logged_access stored = accesses.back();
      accesses.push_back({"read", stored.address, *readback, stored.mask, stored.bytes});
    }
  }

  /// A dump pads each word with zeros, so the number of digits gives the width.
  static void add_words(logged_access access, const words& dumped,
                        std::vector<logged_access>& accesses) {
    for (const std::string& word : dumped) {
      const std::size_t digits = word.size() - (has_hex_prefix(word) ? 2 : 0);
      if (digits % 2 != 0 || word.size() != dumped.front().size())
        throw bad_line{"its words do not all have 2, 4, 8 or 16 digits"};
      access.set_width(digits / 2);
      access.value = number_in(word, 16);
      if (&word != dumped.data() && access.address < access.bytes)
        throw bad_line{"its words run past the last address"};
      accesses.push_back(access);
      access.address += access.bytes;
    }
  }

  bool is_users_;
  std::string_view action_;
  unsigned radix_;
  regex accesses_, other_output_;
  /// A prompt and what was typed at it, such as "=> md 0", "MX6 U-Boot > md 0" or "root@pi:~# ls".
  regex prompt_{R"((?! 0x) (?: \S*? | [^:<>\#$]*) [>\#$] (?: \s .*)?)", regex::style::whole_line};
  std::optional<std::uint64_t> last_address_;
};

}

std::unique_ptr<line_parser> pattern_parser(const log_form& form, const log_options& options) {
  return std::make_unique<pattern_form>(form, options);
}

}
