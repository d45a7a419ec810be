#include "bringup/ai_engine/stall_printing.hpp"
#include "commands/bringup_options.hpp"
#include "support/failure.hpp"

namespace codegen {

void run_stalls(command_line& line) {
  bringup::request asked;
  line.example("tilehal stalls aie2p --core-dump dump.bin");
  line.example("tilehal stalls aie1 --dev-mem --tile '6..9,*'");
  const backend_options backends{line};
  line.option("DEVICE", "", asked.inputs.inputs, "aie1, aieml or aie2p");
  line.option("--overlay", "FILE", asked.inputs.overlays, "Correct the device; may be repeated");
  line.option("--tile", "C,R", asked.tile,
              "Read only the columns of these tiles, such as '6..9,*'");
  line.address("--base", asked.base, "The address of an array that is placed at run time");
  line.flag("--json", asked.json, "Print JSON");
  line.parse();
  if (asked.inputs.inputs.empty())
    throw usage_error{"the device is missing: name aie1, aieml or aie2p"};
  const std::unique_ptr<bringup::backend> bus = backends.chosen();
  print_stalls(asked, load_for(*bus, asked), *bus, !backends.names_hardware());
}

}
