#pragma once

#include "support/white_space.hpp"

#include <tilehal/description/model.hpp>

#include <algorithm>
#include <charconv>
#include <optional>

namespace codegen::svd {

namespace detail {

inline std::optional<std::uint32_t> index_in(std::string_view digits) {
  std::int32_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error != std::errc{} || end != digits.data() + digits.size() || value < 0)
    return std::nullopt;
  return static_cast<std::uint32_t>(value);
}

inline bool read_range(std::string_view first, std::string_view last,
                       tilehal::description::array_shape& array) {
  if (const auto from = index_in(first), to = index_in(last); from && to) {
    if (*to < *from || *to - *from + 1 != array.count)
      return false;
    array.first = *from;
    return true;
  }
  constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  const std::size_t from = letters.find(first), to = letters.find(last);
  if (first.size() != 1 || last.size() != 1 || from > to || from / 26 != to / 26 ||
      to == letters.npos || to - from + 1 != array.count)
    return false;
  for (std::size_t letter = from; letter <= to; ++letter)
    array.labels.push_back(letters.substr(letter, 1));
  return true;
}

}

/// Labels the elements of `array` from a `<dimIndex>`: "3-6", "A-D" or "RX,TX". Rising numbers
/// become its indices. Gives false, and changes nothing, unless each element gets one label.
inline bool read_dim_index(std::string_view spelling, tilehal::description::array_shape& array) {
  if (const std::size_t dash = spelling.find('-');
      dash != spelling.npos && spelling.find(',') == spelling.npos)
    return detail::read_range(trimmed(spelling.substr(0, dash)), trimmed(spelling.substr(dash + 1)),
                              array);

  std::vector<std::string_view> labels;
  for (std::size_t comma = 0; comma != spelling.npos && labels.size() <= array.count;
       spelling.remove_prefix(comma + 1)) {
    comma = spelling.find(',');
    labels.push_back(trimmed(spelling.substr(0, comma)));
  }
  if (labels.size() != array.count || std::ranges::count(labels, std::string_view{}) != 0)
    return false;

  const auto first = detail::index_in(labels[0]);
  bool rising = first.has_value();
  for (std::uint32_t i = 0; rising && i < array.count; ++i)
    rising = labels[i] == tilehal::description::text{*first + i}.view();
  if (rising && *first + array.count - 1 <= INT32_MAX)
    array.first = *first;
  else
    array.labels = std::move(labels);
  return true;
}

}
