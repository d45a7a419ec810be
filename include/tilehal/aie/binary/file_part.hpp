#pragma once

#include <tilehal/core/failure.hpp>
#include <tilehal/core/name_text.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

// What the readers of every binary file share: little-endian numbers, and errors that give a byte.
namespace tilehal::inline TILEHAL_ABI::aie::detail {

using namespace tilehal::detail;

/// Fails with the text "`place` `number`: " followed by `parts`, each a text or a number.
template <class... Parts>
[[noreturn]] TILEHAL_COLD void fail_at(const char* place, std::uint64_t number, Parts... parts) {
  fixed_text<64> subject;
  fixed_text<256> problem;
  append_text(subject, place);
  subject.push_back(' ');
  append_decimal(subject, number);
  const auto append = [&](auto part) {
    if constexpr (std::is_pointer_v<decltype(part)>)
      append_text(problem, part);
    else
      append_decimal(problem, part);
  };
  (append(parts), ...);
  fail(subject.c_str(), problem.c_str());
}

/// Word `index` of `data`, which need not be aligned.
constexpr std::uint32_t word_in(std::span<const std::byte> data, std::size_t index) {
  std::uint32_t word = 0;
  for (std::size_t i = 4; i-- > 0;)
    word = word << 8 | std::to_integer<std::uint32_t>(data[4 * index + i]);
  return word;
}

/// A stretch of a file. Its offsets count from its own start, and those in its errors from the
/// file's. No read or part of it can leave it.
struct file_part {
  std::span<const std::byte> bytes;
  const char* place = ""; ///< how an error begins, such as "xclbin, byte"
  std::size_t start = 0;  ///< in the file

  [[nodiscard]] constexpr std::size_t size() const { return bytes.size(); }

  /// Fails unless `condition` holds, and blames the byte at `offset`.
  template <class... Parts>
  constexpr void expect(bool condition, std::uint64_t offset, Parts... parts) const {
    if (!condition)
      fail_at(place, start + offset, parts...);
  }

  /// The little-endian number of `width` bytes at `offset`.
  [[nodiscard]] constexpr std::uint64_t number(std::uint64_t offset, unsigned width) const {
    expect(offset <= size() && width <= size() - offset, size(), "it is cut short");
    std::uint64_t value = 0;
    while (width-- > 0)
      value = value << 8 |
              std::to_integer<std::uint64_t>(bytes[static_cast<std::size_t>(offset) + width]);
    return value;
  }

  [[nodiscard]] constexpr std::uint32_t word(std::uint64_t offset) const {
    return static_cast<std::uint32_t>(number(offset, 4));
  }

  /// Whether the characters of `text` lie at `offset`.
  [[nodiscard]] constexpr bool has_text(std::uint64_t offset, const char* text) const {
    for (; *text != '\0'; ++text, ++offset)
      if (offset >= size() || number(offset, 1) != static_cast<unsigned char>(*text))
        return false;
    return true;
  }

  /// The `length` bytes at `offset`. If they are not all there, the error calls them `what`, and
  /// blames the byte `stated_at`, where the file gives their place.
  [[nodiscard]] constexpr file_part part(std::uint64_t offset, std::uint64_t length,
                                         std::uint64_t stated_at, const char* what) const {
    expect(offset <= size() && length <= size() - offset, stated_at, what, " has ", length,
           " bytes at ", start + offset, ", which is past the end at ", start + size());
    const auto first = static_cast<std::size_t>(offset);
    return {bytes.subspan(first, static_cast<std::size_t>(length)), place, start + first};
  }

  /// This stretch, with errors that begin with `other`.
  [[nodiscard]] constexpr file_part called(const char* other) const {
    return {bytes, other, start};
  }
};

/// A container that would be gone before a view of it was read.
template <class Bytes>
concept temporary_bytes =
    std::is_convertible_v<Bytes, std::span<const std::byte>> && !std::ranges::borrowed_range<Bytes>;

}
