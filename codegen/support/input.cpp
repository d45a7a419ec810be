#include "support/input.hpp"

#include "support/text_decoder.hpp"

#include <tilehal/description/limits.hpp>

#include <fmt/format.h>

#include <filesystem>

namespace codegen {
namespace {

/// All that `follow` gives of a file.
std::string gather(const std::string& path,
                   void (*follow)(const std::string&, const piece_handler&)) {
  constexpr std::uint64_t limit = tilehal::description::limits::file_bytes;
  const auto refuse_past_limit = [&](std::uint64_t size) {
    if (size > limit)
      throw std::runtime_error{fmt::format("{} is past the limit of {} MiB", path, limit >> 20)};
  };
  std::string content;
  std::error_code no_size; // a pipe has none
  if (const std::uint64_t size = std::filesystem::file_size(path, no_size); !no_size) {
    refuse_past_limit(size);
    content.reserve(size);
  }
  follow(path, [&](std::string_view piece) {
    refuse_past_limit(content.size() + piece.size());
    content += piece;
  });
  return content;
}

}

std::string read_file(const std::string& path) { return gather(path, read_pieces); }

std::string read_text(const std::string& path) { return gather(path, follow_text); }

void follow_text(const std::string& path, const piece_handler& take) {
  text_decoder decoder;
  const auto decoded = [&](std::string_view bytes, bool is_last) {
    try {
      return decoder.decode(bytes, is_last);
    } catch (const std::runtime_error& damage) {
      throw std::runtime_error{path + ": " + damage.what()};
    }
  };
  read_pieces(path, [&](std::string_view bytes) { take(decoded(bytes, false)); });
  take(decoded({}, true));
}

}
