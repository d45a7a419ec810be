#include "defects/remarks.hpp"

#include "overlay/shorten.hpp"
#include "support/printable.hpp"

#include <tilehal/description/check/fields.hpp>
#include <tilehal/description/names.hpp>

#include <fmt/format.h>

namespace codegen {
namespace {

using namespace tilehal::description;

/// Whether a `write` of one field would fill another setting with a reset value that is not known.
bool write_would_guess(const member& reg) {
  std::size_t writable = 0;
  bool unknown = false;
  for (const field& each : reg.fields)
    if (each.access.writable && detail::has_cpp_name(each)) {
      writable += each.array.instances();
      unknown = unknown || (each.access == tilehal::access_kind{} &&
                            (detail::field_mask(each) & reg.reset_unknown) != 0);
    }
  return unknown && writable > 1;
}

/// Counts over a device's layouts. An array counts once.
struct survey {
  std::size_t guessed = 0; ///< registers for which `write_would_guess`
  std::string first_guessed{};
  std::size_t fields = 0;
  std::size_t long_names = 0;

  void add(const std::vector<member>& members, std::string_view path) {
    for (const member& reg : members) {
      if (reg.omitted)
        continue;
      const text name = without_index(reg.name), whole{path, '.', name.view()};
      add(reg.members, whole);
      if (write_would_guess(reg) && guessed++ == 0)
        first_guessed = printable(whole.view());
      fields += reg.fields.size();
      for (const field& each : reg.fields)
        long_names += overlay::without_holder(each.name, name) != each.name ? 1u : 0u;
    }
  }
};

}

std::string remarks_on(const device& chip) {
  survey all;
  for (const module& each : chip.modules)
    if (!each.omitted)
      all.add(each.members, each.name);
  std::string lines;
  if (all.guessed != 0)
    lines += fmt::format(
        "\n# The reset value of {}{} is not known, so a write there must name each\n"
        "# field. Use modify or write_from_zero, or give the value with 'set PATH reset N'.\n",
        all.first_guessed, all.guessed == 1 ? "" : fmt::format(" (and {} more)", all.guessed - 1));
  if (2 * all.long_names > all.fields)
    lines += "\n# Most fields repeat their register's name. To drop it, start an overlay with\n"
             "# 'shorten *', and run check with that overlay, since folds then share more.\n";
  return lines;
}

}
