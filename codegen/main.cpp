#include "commands/command_line.hpp"
#include "support/failure.hpp"
#include "support/output.hpp"
#include "support/printable.hpp"
#include "support/system.hpp"

#include <cstdio>
#include <new>

namespace codegen {

#define TILEHAL_COMMAND(name, summary) void run_##name(command_line& line);
#include "commands/all.inc"
#undef TILEHAL_COMMAND

namespace {

struct subcommand {
  const char* name;
  const char* summary;
  void (*run)(command_line&);
};

constexpr subcommand subcommands[] = {
#define TILEHAL_COMMAND(name, summary) {#name, summary, run_##name},
#include "commands/all.inc"
#undef TILEHAL_COMMAND
};

/// Runs the subcommand that the first word names, and adds its name to `caller`.
void dispatch(const std::vector<std::string>& words, std::string& caller) {
  for (const subcommand& each : subcommands) {
    if (!words.empty() && words[0] == each.name) {
      caller += " " + words[0];
      command_line line{caller, each.summary, {words.begin() + 1, words.end()}};
      return each.run(line);
    }
  }
  if (!words.empty() && !words[0].starts_with('-'))
    throw usage_error{"there is no subcommand '" + words[0] + "'"};

  command_line line{caller, "Turns register descriptions into type-safe C++ headers", words};
  line.version("tilehal " TILEHAL_RELEASE);
  line.example("tilehal generate nrf51.svd --name nrf51 -o include");
  for (const subcommand& each : subcommands)
    line.subcommand(each.name, each.summary);
  line.parse();
  throw usage_error{"the subcommand comes first"};
}

}
}

int main(int argc, char** argv) {
  codegen::prepare_standard_streams();
  std::string caller = "tilehal";
  try {
    codegen::dispatch({argv + 1, argv + argc}, caller);
    codegen::flush_standard_output();
    return 0;
  } catch (const codegen::early_exit& done) {
    return done.status;
  } catch (const codegen::usage_error& error) {
    std::fprintf(stderr, "tilehal: error: %s\nTry '%s --help'.\n",
                 codegen::printable(error.what()).c_str(), caller.c_str());
    return 2;
  } catch (const std::bad_alloc&) {
    std::fputs("tilehal: error: out of memory\n", stderr);
    return 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "tilehal: error: %s\n", codegen::printable(error.what()).c_str());
    return 1;
  }
}
