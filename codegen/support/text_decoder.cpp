#include "support/text_decoder.hpp"

#include <utf8.h>

#include <iterator>
#include <stdexcept>
#include <utility>

namespace codegen {

std::string_view text_decoder::decode(std::string_view bytes, bool is_last) {
  if (encoding_ == encoding::utf8)
    return bytes;
  pending_ += bytes;
  text_.clear();
  if (encoding_ == encoding::undecided)
    read_mark(is_last);
  if (encoding_ == encoding::utf8)
    text_.swap(pending_);
  else if (encoding_ != encoding::undecided)
    convert_utf16(is_last);
  return text_;
}

void text_decoder::read_mark(bool is_last) {
  constexpr std::pair<std::string_view, encoding> marks[] = {{"\xEF\xBB\xBF", encoding::utf8},
                                                             {"\xFF\xFE", encoding::utf16_little},
                                                             {"\xFE\xFF", encoding::utf16_big}};
  for (const auto& [mark, marked] : marks) {
    if (pending_.starts_with(mark)) {
      pending_.erase(0, mark.size());
      encoding_ = marked;
      return;
    }
    if (mark.starts_with(pending_) && !is_last)
      return;
  }
  encoding_ = encoding::utf8;
}

void text_decoder::convert_utf16(bool is_last) {
  const std::size_t high = encoding_ == encoding::utf16_big ? 0 : 1;
  std::u16string units(pending_.size() / 2, 0);
  for (std::size_t i = 0; i < units.size(); ++i)
    units[i] = static_cast<char16_t>(static_cast<unsigned char>(pending_[2 * i + high]) << 8 |
                                     static_cast<unsigned char>(pending_[2 * i + 1 - high]));
  if (!units.empty() &&
      (units.back() & 0xFC00) == 0xD800) // the first of a pair waits for the second
    units.pop_back();
  pending_.erase(0, 2 * units.size());
  try {
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text_));
  } catch (const utf8::exception&) {
    throw std::runtime_error{"its UTF-16 text is damaged"};
  }
  if (is_last && !pending_.empty())
    throw std::runtime_error{"its UTF-16 text ends inside a character"};
}

}
