#pragma once

#include "read/svd/defect_log.hpp"
#include "read/svd/element.hpp"

#include <optional>

namespace codegen::svd {

/// What a part hands down to those inside it.
struct defaults {
  std::uint32_t width = 32;
  std::uint32_t bus_width = 32;
  tilehal::access_kind access{};
  evidence access_evidence = evidence::unknown;
  std::optional<tilehal::register_bits> reset{};
  std::optional<tilehal::register_bits> reset_mask{};
  bool width_in_doubt = false;
  bool access_in_doubt = false;
  bool effects_in_doubt = false;

  friend bool operator==(const defaults&, const defaults&) = default;
};

/// Reads the properties of one part. It warns about those that are faulty, and remembers what that
/// costs the part.
class part_reader {
public:
  part_reader(const element& stated, text_pool& pool, defect_log& defects)
      : source{stated}, texts{pool}, log{defects}, omitted{stated.orphan} {}

  /// A number up to `maximum`; nothing if it is not given or cannot be read.
  std::optional<std::uint64_t> number(tag which, std::uint64_t maximum = UINT64_MAX);

  /// As `number`, for a property without which the part cannot be placed.
  std::optional<std::uint64_t> required_number(tag which, std::string_view spelling);

  /// Whether a Boolean property is given and true.
  bool is_set(tag which);

  /// The index of a property's word in `words`; nothing if it is not given or none of them.
  std::optional<std::size_t> choice(tag which, std::initializer_list<std::string_view> words);

  /// `outer`, with what this part states in its place.
  defaults refine(defaults outer);

  /// Gives `target` its name, summary and place in the file; and its array, if it can have one.
  /// Throws `refusal` for an array past the limit.
  void name(item& target, array_shape* array = nullptr);

  /// The property, if it is given. One that is given twice is then in doubt.
  const property* use(tag which);

  /// Warns that `given` has `fault`, and leaves out or locks the part accordingly.
  void doubt(std::string_view kind, const property& given, const text& fault);

  /// Warns with `fault`, and leaves the part out.
  void omit(std::string_view kind, const text& fault);

  const element& source;
  text_pool& texts;
  defect_log& log;
  bool omitted;
  bool locked = false;

private:
  std::optional<tilehal::register_bits> wide_number(tag which);
  void refine_access(defaults& result);
  void read_array(item& target, array_shape& array);
};

}
