#include "bringup/refusal.hpp"

#include <tilehal/core/refusal_text.hpp>

#include <fmt/format.h>

namespace codegen::bringup {
namespace {

using tilehal::detail::mistake;

/// The library's words for `problem`, unless they speak of calls where the command has options.
std::string words_for(mistake problem) {
  switch (problem) {
    case mistake::read_only: return "it is read-only";
    case mistake::locked: return "it is reserved, or locked because its description is defective";
    case mistake::bits_of_a_flag:
    case mistake::bits_not_plain:
      return "only a plain read-write field can be set, cleared or toggled; assign it a value";
    case mistake::unknown_reset:
      return "the reset value is unknown; name these fields too, use --from-zero, or leave out "
             "--no-read";
    case mistake::read_has_effect:
      return "a read has a side effect on it, so the other fields cannot be kept; name them all, "
             "or reset them with --no-read";
    case mistake::read_is_suspect:
      return "it looks like received data, which a read takes away, so the other fields cannot be "
             "kept; name them all, or reset them with --no-read";
    case mistake::kept_bit_unreadable:
      return "it cannot be read, so it cannot be kept; name it too, or reset it with --no-read";
    case mistake::no_harmless_value:
      return "any write changes it; name it too, or reset it with --no-read";
    case mistake::alias_blocked:
      return "its alias is the address of another register; correct the aliases in the overlay, or "
             "assign a value";
    default: return tilehal::detail::message_of(problem);
  }
}

/// The name of a field among the bits `at_fault` for which no effect of a write is described.
std::optional<std::string> undescribed_field(const catalog& device, const match& target,
                                             const register_bits& at_fault) {
  for (const decoded_field& each : device.fields_of(target.site))
    if (each.spec->access.on_write == tilehal::write_effect::unknown &&
        (each.mask() & at_fault) != 0)
      return each.spec->name;
  return std::nullopt;
}

}

void refuse(const std::string& subject, const std::string& problem) {
  throw std::runtime_error{subject + ": " + problem};
}

void require_none(mistake problem, const catalog& device, const match& target,
                  const register_bits& at_fault) {
  if (problem == mistake::none)
    return;
  const tilehal::layout_spec& layout = target.site.module->layout;
  std::string subject = target.name(), path = device.overlay_path_of(target.site);
  tilehal::detail::append_fields(subject, layout, *target.site.node, at_fault);
  if (const auto field = undescribed_field(device, target, at_fault);
      field && (problem == mistake::locked || problem == mistake::unknown_effect)) {
    tilehal::detail::append_overlay_name(path += field->empty() ? "" : ".", field->c_str());
    refuse(subject, fmt::format("the description does not say what a write does to it; an overlay "
                                "can, such as with 'set {} w1c'",
                                path));
  }
  std::string message = words_for(problem);
  tilehal::detail::append_overlay_line(message, problem, path.c_str(), layout, *target.site.node);
  refuse(subject, message);
}

}
