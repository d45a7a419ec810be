#include "read/formats.hpp"

#include "read/ipxact/reader.hpp"
#include "read/json/reader.hpp"
#include "read/svd/reader.hpp"
#include "read/systemrdl/reader.hpp"
#include "support/lower_case.hpp"

#include <tilehal/description/page_reader.hpp>
#include <tilehal/description/regs_reader.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <pugixml.hpp>

#include <filesystem>
#include <fstream>

namespace codegen {
namespace {

namespace description = tilehal::description;

/// Adapts a reader that needs only one file's content and name.
template <auto Read> description::reading one_file(const read_request& request) {
  return Read(request.files.front().content, request.files.front().name);
}

description::reading all_components(const read_request& request) {
  return read_components(request.files, request.options.parameters);
}

constexpr input_format formats[] = {
    {.extension = ".regs", .repaired = false, .read = one_file<description::read_regs>},
    {.extension = ".txt", .read = one_file<description::read_page>},
    {.extension = ".svd", .read = one_file<read_svd>},
    {.extension = ".xml", .xml_root = "device", .read = one_file<read_svd>},
    {.extension = ".xml",
     .xml_root = "component",
     .reads_all_at_once = true,
     .has_parameters = true,
     .read = all_components},
    {.extension = ".json", .read = one_file<read_json>},
    {.extension = ".rdl",
     .reads_all_at_once = true,
     .has_top = true,
     .has_parameters = true,
     .read = read_systemrdl},
};

/// The name of a file's root element, without its prefix. Empty if there is none to be seen.
std::string xml_root_of(const std::string& file) {
  if (std::error_code absent; !std::filesystem::is_regular_file(file, absent))
    return {}; // a pipe can be read only once
  std::string start(std::size_t{1} << 18, '\0');
  std::ifstream stream{std::filesystem::path{file}, std::ios::binary};
  start.resize(static_cast<std::size_t>(stream.read(start.data(), std::ssize(start)).gcount()));
  // Parsing fails where the text was cut, but pugixml keeps the elements before that place.
  pugi::xml_document document;
  document.load_buffer(start.data(), start.size(), pugi::parse_minimal);
  const std::string name = document.document_element().name();
  return name.substr(name.find(':') + 1);
}

}

const input_format* input_format_of(const std::string& file) {
  const std::string extension = lower_case(std::filesystem::path{file}.extension().string());
  const std::string root = extension == ".xml" ? xml_root_of(file) : "";
  const input_format* found = nullptr;
  for (const input_format& each : formats)
    if (each.extension == extension && (found == nullptr || each.xml_root == root))
      found = &each;
  return found;
}

std::string input_extensions() {
  std::vector<std::string_view> names;
  for (const input_format& each : formats)
    if (std::ranges::find(names, each.extension) == names.end())
      names.push_back(each.extension);
  return fmt::format("{} or {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
}

}
