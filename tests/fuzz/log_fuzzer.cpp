// Reads any bytes as a log. The first byte chooses the form, the radix, and where the log is cut.

#include "bringup/log/reader.hpp"
#include "require.hpp"

namespace {

using namespace codegen::bringup;

/// All that the reader says about `log`, when it gets it in pieces of this size.
std::string transcript(const log_form& form, unsigned radix, std::string_view log,
                       std::size_t piece) {
  std::string said;
  std::size_t last_line = 0;
  const auto on_accesses = [&](const std::vector<logged_access>& accesses) {
    for (const logged_access& each : accesses) {
      require(each.bytes <= 8, "an access has at most 8 bytes");
      said.append(each.action) += std::to_string(each.address) + '=' + std::to_string(each.value);
    }
  };
  const auto on_problem = [&](const log_problem& problem) {
    require(problem.line > last_line && problem.line <= log.size(), "a line is reported once");
    last_line = problem.line;
    said += std::to_string(problem.line) + problem.message;
  };
  log_reader reader{
      form,
      {radix, R"((?<direction>\w+)? (?<value>\S+) to (?<address>\S+)(?:/(?<size>\d+))?)"},
      on_accesses,
      on_problem};
  try {
    for (std::size_t at = 0; at < log.size(); at += piece)
      reader.feed(log.substr(at, piece));
    reader.finish();
  } catch (const bad_log& problem) {
    said += problem.what();
  }
  return said;
}

}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0)
    return 0;
  const log_form& form = log_forms()[data[0] % 16u % log_forms().size()];
  if (form.decode_binary != nullptr)
    return 0;
  constexpr unsigned radixes[] = {0, 10, 16, 0};
  const unsigned radix = radixes[data[0] / 16 % 4];
  const std::string_view log{reinterpret_cast<const char*>(data) + 1, size - 1};
  require(transcript(form, radix, log, size) == transcript(form, radix, log, 1 + data[0] / 64u),
          "how the log arrives changes nothing");
  return 0;
}
