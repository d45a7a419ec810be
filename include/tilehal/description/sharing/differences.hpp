#pragma once

#include <tilehal/description/model.hpp>
#include <tilehal/description/regs/access_words.hpp>
#include <tilehal/description/sharing/guesses.hpp>

// Why two parts cannot stand for each other. Each function gives the first reason as a phrase about
// `part`, such as "is 16 bits wide, not 32", or an empty text if there is none.
namespace tilehal::inline TILEHAL_ABI::description::detail {

constexpr text bits_phrase(const field& named) {
  if (named.bits == 1)
    return text{"bit ", named.lsb};
  return text{"bits ", named.lsb + named.bits - 1, ':', named.lsb};
}

/// Numbered arrays may differ in length, since the shorter is then the start of the longer.
constexpr text shape_difference(const array_shape& part, const array_shape& model) {
  if ((part.count == 0) != (model.count == 0))
    return text{part.count == 0 ? "is not an array" : "is an array"};
  if (part.stride != model.stride)
    return text{"has the stride ", part.stride, ", not ", model.stride};
  if (part.first != model.first || part.labels != model.labels ||
      part.dimensions != model.dimensions)
    return text{"has other indices"};
  return {};
}

constexpr text access_phrase(access_kind access) {
  return text{access_words(access), access.single_pulse ? " singlepulse" : ""};
}

/// Parts may differ in access, as long as both can be read or both can be written.
constexpr text direction_difference(access_kind part, access_kind model) {
  if ((part.readable && model.readable) || (part.writable && model.writable))
    return {};
  return text{"is ", access_phrase(part), ", not ", access_phrase(model)};
}

/// Compares two fields, ignoring their names and positions.
constexpr text difference(const field& part, const field& model) {
  if (part.bits != model.bits)
    return text{"is ", part.bits, " bits wide, not ", model.bits};
  if (part.minus_one != model.minus_one)
    return text{part.minus_one ? "is" : "is not", " minus-one"};
  if (part.msb0 != model.msb0 && part.bits > 1)
    return text{part.msb0 ? "is" : "is not", " msb0"};
  if (part.is_signed != model.is_signed)
    return text{part.is_signed ? "is" : "is not", " signed"};
  if (part.run_length != model.run_length ||
      (part.run_length != 0 && part.array.count != model.array.count))
    return text{"runs through its registers differently"};
  if (text shape = shape_difference(part.array, model.array); !shape.view().empty())
    return shape;
  return direction_difference(part.access, model.access);
}

/// Compares two members, ignoring their names, offsets and contents.
constexpr text difference(const member& part, const member& model) {
  if (part.is_cluster != model.is_cluster)
    return text{part.is_cluster ? "is a cluster, not a register" : "is a register, not a cluster"};
  if (part.width != model.width)
    return text{"is ", part.width, " bits wide, not ", model.width};
  if (word_bits(part) != word_bits(model))
    return text{"has the access width ", word_bits(part), ", not ", word_bits(model)};
  if (part.window != model.window)
    return text{"has a window of ", part.window, " bytes, not ", model.window};
  if (part.high_first != model.high_first || part.big_endian != model.big_endian ||
      part.word_addressed != model.word_addressed)
    return text{"has its bytes or words at other addresses"};
  if (part.shadowed != model.shadowed)
    return text{part.shadowed ? "is" : "is not", " shadowed"};
  if (!part.is_cluster && part.fields.empty() && model.fields.empty()) {
    if (part.is_signed != model.is_signed)
      return text{part.is_signed ? "is" : "is not", " signed"};
    if (text direction = direction_difference(part.access, model.access); !direction.view().empty())
      return direction;
  }
  return shape_difference(part.array, model.array);
}

/// The elements of a field array are stored by one piece of code, so they must also agree in
/// access, as far as it is known.
constexpr text element_difference(const field& part, const field& model) {
  if (!may_agree_in_access(part, model))
    return text{"is ", access_phrase(part.access), ", not ", access_phrase(model.access)};
  if ((part.limit == write_limit::always || model.limit == write_limit::always) &&
      (part.limit != model.limit || part.minimum != model.minimum))
    return text{"differs in its 'always' value"};
  return difference(part, model);
}
constexpr text element_difference(const member& part, const member& model) {
  return difference(part, model);
}

/// Where a part lies in what holds it.
constexpr std::uint64_t position_of(const member& part) { return part.offset; }
constexpr std::uint64_t position_of(const field& part) { return part.lsb; }

constexpr void move_up(member& part, std::uint64_t distance) { part.offset += distance; }
constexpr void move_up(field& part, std::uint64_t distance) {
  part.lsb += static_cast<std::uint32_t>(distance);
}

constexpr text position_phrase(const member& part) { return text{"offset ", hex{part.offset}}; }
constexpr text position_phrase(const field& part) { return bits_phrase(part); }

}
