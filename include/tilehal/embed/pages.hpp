#pragma once

#include <tilehal/description/merge.hpp>
#include <tilehal/description/page_reader.hpp>
#include <tilehal/embed/objects.hpp>

#include <initializer_list>

namespace tilehal::inline TILEHAL_ABI::embed {

namespace detail {

constexpr description::reading read_pages(std::initializer_list<std::string_view> texts) {
  description::reading all;
  std::size_t number = 0;
  for (const std::string_view text : texts) {
    // An error's message starts with a file name. With several pages, "page N: " takes its place.
    const std::string_view file =
        texts.size() == 1 ? "" : all.result.texts.keep(description::text{"page ", ++number, ": "});
    description::reading page = description::read_page(text, file);
    if (texts.size() == 1)
      return page;
    for (description::diagnostic& each : page.found)
      all.found.push_back(std::move(each));
    description::merge(all.result, std::move(page.result), all.found);
  }
  return all;
}

template <const auto&... Texts> struct pages_source {
  static constexpr frozen parsed = freeze(read_pages({view_of(Texts)...}));
};

}

/// The device that pages of a manual describe, read, merged and checked by the compiler. Each text
/// is a `constexpr` array or `string_view` with static storage.
template <const auto&... Texts>
  requires(sizeof...(Texts) != 0)
inline constexpr detail::Device<detail::pages_source<Texts...>> pages{};

}
