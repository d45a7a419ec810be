#include "commands/command_line.hpp"
#include "commands/load.hpp"
#include "defects/remarks.hpp"
#include "defects/suggest.hpp"
#include "support/output.hpp"
#include "support/printable.hpp"
#include "support/sharing.hpp"

#include <fmt/format.h>

namespace codegen {
namespace {

using namespace description;

struct totals {
  std::uint64_t registers = 0;
  std::uint64_t fields = 0;

  void add(const std::vector<member>& members, std::uint64_t copies) {
    for (const member& each : members) {
      if (each.omitted)
        continue;
      const std::uint64_t instances = copies * each.array.instances();
      add(each.members, instances);
      registers += each.is_cluster ? 0 : instances;
      for (const field& part : each.fields)
        fields += part.omitted ? 0 : instances * part.array.instances();
    }
  }
};

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// Comment lines that say what the device's families and folds leave out.
std::string left_out(const device& chip) {
  diagnostics notes;
  copy_with_shared_parts(chip, notes);
  std::string lines =
      notes.empty() ? "" : "\n# Families and folds have only what all of their members share:\n";
  for (const diagnostic& each : notes)
    lines.append("#   ").append(printable(each.message)).append("\n");
  return lines;
}

}

void run_check(command_line& line) {
  input_options inputs;
  bool all_folds = false;
  line.example("tilehal check nrf51.svd --overlay nrf51.overlay --strict");
  line.inputs(inputs);
  line.flag("--all-folds", all_folds, "Suggest every fold, even if there are many");
  line.parse();
  const loaded_device loaded = load_for_advice(inputs);
  const device& chip = loaded.chip;

  std::uint64_t modules = 0;
  totals total;
  for (const module& each : chip.modules) {
    if (each.omitted)
      continue;
    ++modules;
    total.add(layout_of(chip, each).members, 1);
  }
  write_standard_output(fmt::format("ok: {}, {}, {}\n", counted(modules, "module"),
                                    counted(total.registers, "register"),
                                    counted(total.fields, "field")));
  std::string advice =
      suggest_overlay(chip, {.all_folds = all_folds, .corrections = loaded.guessed});
  if (loaded.trial)
    advice = loaded.trial->without_failing_rules(advice);
  write_standard_output(left_out(chip) + remarks_on(chip) + advice);
}

}
