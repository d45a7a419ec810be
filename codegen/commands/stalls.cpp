#include "bringup/ai_engine/stall_printing.hpp"
#include "commands/bringup_options.hpp"

namespace codegen {

void run_stalls(command_line& line) {
  bringup::request asked;
  line.example("tilehal stalls aie2p --core-dump dump.bin");
  line.example("tilehal stalls aie1 --dev-mem --tile '6..9,*'");
  const backend_options backends{line};
  line.inputs(asked.inputs);
  line.option("--tile", "C,R", asked.tile,
              "Read only the columns of these tiles, such as '6..9,*'");
  line.address("--base", asked.base, "The address of an array that is placed at run time");
  line.flag("--json", asked.json, "Print JSON");
  line.parse();
  const std::unique_ptr<bringup::backend> bus = backends.chosen();
  print_stalls(asked, load_for(*bus, asked), *bus, !backends.names_hardware());
}

}
