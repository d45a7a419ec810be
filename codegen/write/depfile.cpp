#include "write/depfile.hpp"

#include <stdexcept>

namespace codegen {
namespace {

std::string escaped(const std::string& path) {
  if (path.find_first_of("\r\n") != path.npos)
    throw std::runtime_error{"a depfile cannot name '" + path + "', which has a line break"};
  std::string result;
  std::size_t backslashes = 0; // those just before the present character
  for (const char each : path) {
    if (each == ' ' || each == '\t' || each == '#' || each == ':')
      result.append(backslashes + 1, '\\');
    else if (each == '$')
      result += '$';
    result += each;
    backslashes = each == '\\' ? backslashes + 1 : 0;
  }
  return result;
}

}

std::string write_depfile(const std::string& target, const std::vector<std::string>& files) {
  std::string rule = escaped(target) + ':', empty_rules;
  for (const std::string& file : files) {
    rule += " \\\n  " + escaped(file);
    empty_rules += escaped(file) + ":\n";
  }
  return rule + '\n' + empty_rules;
}

}
