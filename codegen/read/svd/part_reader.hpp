#pragma once

#include "read/svd/defect_log.hpp"
#include "read/svd/element.hpp"
#include "support/lower_case.hpp"

#include <optional>
#include <string>

namespace codegen::svd {

/// Why one of the three properties that make up an access cannot be trusted.
struct access_doubt {
  std::string_view cause{}; ///< empty if there is no doubt
  std::string_view word{};  ///< what the file says
  bool plain_either_way = false;

  explicit operator bool() const { return !cause.empty(); }
  friend bool operator==(const access_doubt&, const access_doubt&) = default;
};

/// The properties that a part passes on to the parts inside it.
struct defaults {
  std::uint32_t width = 32;
  bool width_in_doubt = false;
  std::uint64_t bus_width = 0; ///< 0 if the device states none
  bool big_endian = false;
  std::optional<tilehal::register_bits> reset{};
  std::optional<tilehal::register_bits> reset_mask{};
  tilehal::access_kind access{};
  evidence access_evidence = evidence::unknown;
  bool states_write_effect = false;
  access_doubt rights_doubt{}, write_doubt{}, read_doubt{};

  /// The widest access that the bus carries.
  [[nodiscard]] std::uint32_t bus_word_bits() const {
    return bus_width == 0 || bus_width / 32 == 1 ? 32
           : bus_width >= 64                     ? 64
           : bus_width >= 16                     ? 16
                                                 : 8;
  }

  friend bool operator==(const defaults&, const defaults&) = default;
};

/// Whether a part can be read, and whether it can be written.
struct directions {
  bool reads = false;
  bool writes = false;

  directions() = default;
  explicit directions(tilehal::access_kind access)
      : reads{access.readable}, writes{access.writable} {}

  /// False for a read-only and a write-only part, which can share their bits.
  [[nodiscard]] bool meets(directions other) const {
    return (reads && other.reads) || (writes && other.writes);
  }

  void operator|=(directions other) {
    reads = reads || other.reads;
    writes = writes || other.writes;
  }
};

/// A word that a property may hold.
template <class Value> struct keyword {
  std::string_view spelling;
  Value value;
  std::string_view stands_for{}; ///< SVD's word for it, if `spelling` is not in SVD
};

/// Reads the properties of one part. It warns about those that are faulty, and remembers whether
/// the part must be left out or locked because of them.
class part_reader {
public:
  part_reader(const element& stated, text_pool& pool, defect_log& defects)
      : source{stated}, texts{pool}, log{defects}, omitted{stated.orphan} {}

  /// For a part within the one that `outer` reads.
  part_reader(const element& stated, const part_reader& outer)
      : part_reader{stated, outer.texts, outer.log} {
    outer_ = &outer;
  }

  /// A number up to `maximum`; nothing if it is not given or cannot be read.
  std::optional<std::uint64_t> number(tag which, std::uint64_t maximum = UINT64_MAX);

  /// A number without which the part cannot be placed. If it is not given, the part is left out.
  std::optional<std::uint64_t> required_number(tag which, std::string_view spelling);

  /// Whether a Boolean property is given and true.
  bool is_set(tag which);

  /// What `given` means; nothing if it is none of `words`. Another letter case, or other hyphens,
  /// get a warning.
  template <class Value, std::size_t Count>
  std::optional<Value> meaning_of(const property& given, const keyword<Value> (&words)[Count]) {
    for (const keyword<Value>& each : words)
      if (each.spelling == given.content && each.stands_for.empty())
        return each.value;
    for (const keyword<Value>& each : words) {
      if (!same_keyword(each.spelling, given.content))
        continue;
      log.warn(
          "odd-spelling", source, given,
          text{"is read as '", each.stands_for.empty() ? each.spelling : each.stands_for, '\''});
      return each.value;
    }
    return std::nullopt;
  }

  /// What a property means; nothing if it is not given. If it is none of `words`, it is in doubt.
  template <class Value, std::size_t Count>
  std::optional<Value> choice(tag which, const keyword<Value> (&words)[Count]) {
    const property* given = use(which);
    const std::optional<Value> value = given ? meaning_of(*given, words) : std::nullopt;
    if (given != nullptr && !value)
      doubt("unknown-word", *given, text{"is no word of SVD"});
    return value;
  }

  /// Returns `outer`, with each property that this part states overridden.
  defaults refine(defaults outer);

  /// Gives `target` its name, summary and place in the file; and its array, if it can have one.
  /// Throws `refusal` for an array past the limit.
  void name(item& target, array_shape* array = nullptr);

  /// The path by which an overlay names the part, once `name` has been called.
  [[nodiscard]] std::string overlay_path() const;

  /// The property, if it is given. If the file contradicts it, the part is left out or locked.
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
  std::string_view model_name; ///< what the part is called in the device that is being built

private:
  std::optional<tilehal::register_bits> wide_number(tag which);
  void read_array(item& target, array_shape& array);

  const part_reader* outer_ = nullptr;
};

}
