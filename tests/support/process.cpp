#include "support/process.hpp"

#include "support/files.hpp"
#include "support/spawn.hpp"

#include <algorithm>
#include <string_view>

namespace support {

outcome run(const std::vector<std::string>& command, const surroundings& given) {
  const scratch_folder folder;
  const standard_files files{folder.write("input", given.input), folder.write("output", ""),
                             folder.write("errors", "")};
  std::vector<std::string> environment = own_environment();
  for (const std::string& variable : given.variables) {
    const std::string_view name = std::string_view{variable}.substr(0, variable.find('=') + 1);
    std::erase_if(environment, [&](const std::string& old) { return old.starts_with(name); });
    environment.push_back(variable);
  }
  const int status = spawn_and_wait(command, environment, given.folder, files);
  return {status, read_file(files.output), read_file(files.errors)};
}

}
