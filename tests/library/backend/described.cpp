#include "described.hpp"

#include <tilehal/description/regs_reader.hpp>
#include <tilehal/description/sharing.hpp>
#include <tilehal/description/tables.hpp>

#include <list>
#include <stdexcept>

const tilehal::description::tables& tables_of(std::string_view modules) {
  using namespace tilehal::description;
  static std::list<tables> kept;
  reading read = read_regs("tilehal 1\ndevice test\n" + std::string{modules});
  if (read.ok())
    add_shared_parts(read.result, read.found);
  if (const diagnostic* error = first_error(read.found))
    throw std::runtime_error{std::string{error->message.view()}};
  return kept.emplace_back(read.result);
}

const std::vector<tilehal::module_spec>& described(std::string_view modules) {
  static std::list<std::vector<tilehal::module_spec>> lists;
  const auto& specs = tables_of(modules).modules();
  return lists.emplace_back(specs.begin(), specs.end());
}
