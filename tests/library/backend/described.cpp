#include "described.hpp"

#include <tilehal/description/regs_reader.hpp>
#include <tilehal/description/tables.hpp>

#include <list>
#include <stdexcept>

const std::vector<tilehal::module_spec>& described(const std::string& modules) {
  using namespace tilehal::description;
  static std::list<tables> kept;
  const reading read = read_regs("tilehal 1\ndevice test\n" + modules);
  if (const diagnostic* error = first_error(read.found))
    throw std::runtime_error{std::string{error->message.view()}};
  static std::list<std::vector<tilehal::module_spec>> lists;
  const auto& specs = kept.emplace_back(read.result).modules();
  return lists.emplace_back(specs.begin(), specs.end());
}
