#include "read/systemrdl/source_map.hpp"

#include <algorithm>

namespace codegen::systemrdl {

using tilehal::description::location;

const source_map::file& source_map::add_file(std::string_view name, std::string_view content) {
  file& added = files_.emplace_back(file{name, {0}});
  for (std::uint32_t i = 0; i < content.size(); ++i)
    if (content[i] == '\n' || (content[i] == '\r' && !content.substr(i + 1).starts_with('\n')))
      added.line_starts.push_back(i + 1);
  return added;
}

void source_map::add_text(std::string_view text, std::vector<segment> segments) {
  texts_[text.data() + text.size()] = {text, std::move(segments)};
}

location source_map::locate(position place) {
  if (place.in == nullptr)
    return {};
  const std::vector<std::uint32_t>& starts = place.in->line_starts;
  const auto next_line = std::ranges::upper_bound(starts, place.offset);
  return {place.in->name, static_cast<std::uint32_t>(next_line - starts.begin()),
          place.offset - next_line[-1] + 1};
}

location source_map::locate(const char* character) const {
  const auto found = texts_.lower_bound(character);
  if (found == texts_.end() || std::less{}(character, found->second.text.data()))
    return {};
  const auto& [text, segments] = found->second;
  const auto offset = static_cast<std::uint32_t>(character - text.data());
  const segment& holder = std::ranges::upper_bound(segments, offset, {}, &segment::start)[-1];
  return locate(
      {holder.origin.in, holder.origin.offset + (holder.from_macro ? 0 : offset - holder.start)});
}

}
