#include "bringup/ai_engine/file_kind.hpp"

#include "support/failure.hpp"
#include "support/input.hpp"

#include <tilehal/aie/cdo_file.hpp>
#include <tilehal/aie/transaction_binary.hpp>

#include <fmt/format.h>

#include <filesystem>
#include <fstream>

namespace codegen::bringup {
namespace {

bool succeeds(auto attempt) {
  try {
    attempt();
    return true;
  } catch (const std::exception&) {
    return false;
  }
}

const char* content_name(std::string_view format) {
  return format == "cdo" ? "a CDO" : "a transaction";
}

}

std::string_view binary_format_of(std::string_view content) {
  const auto bytes = std::as_bytes(std::span{content});
  if (succeeds([&] { tilehal::aie::transaction_binary::for_each_in(bytes, [](const auto&) {}); }))
    return "transaction";
  return succeeds([&] { return tilehal::aie::cdo_file{bytes}; }) ? "cdo" : "";
}

std::string_view binary_format_at(const std::string& path) {
  std::error_code absent;
  if (path == "-" || !std::filesystem::is_regular_file(path, absent))
    return "";
  // Each of these binaries has a null byte near its start, so a long log need not be read.
  std::string content(64, ' ');
  std::ifstream{std::filesystem::path{path}, std::ios::binary}.read(content.data(),
                                                                    std::ssize(content));
  if (content.find('\0') == std::string::npos || !succeeds([&] { content = read_file(path); }))
    return "";
  return binary_format_of(content);
}

void redirect_to_format(const std::string& file, std::string_view format) {
  if (!format.empty())
    throw std::runtime_error{
        fmt::format("{} holds {}: use --format {}", file, content_name(format), format)};
}

void refuse_binary_as_device(const std::string& input) {
  if (const std::string_view format = binary_format_at(input); !format.empty())
    throw usage_error{fmt::format(
        "the device is missing: {0} holds {1}, and describes no registers. List it with "
        "'tilehal decode DEVICE {0} --format {2}', where DEVICE is aie1, aieml or aie2p",
        input, content_name(format), format)};
}

}
