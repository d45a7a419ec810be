#include "bringup/ai_engine/file_kind.hpp"
#include "bringup/decoding.hpp"
#include "bringup/log/reader.hpp"
#include "commands/bringup_options.hpp"
#include "commands/load.hpp"
#include "commands/named_rows.hpp"
#include "support/failure.hpp"
#include "support/input.hpp"
#include "support/output.hpp"
#include "support/printable.hpp"
#include "support/typed_number.hpp"

#include <fmt/format.h>

#include <filesystem>

namespace codegen {
namespace {

using namespace bringup;

record decode_value(const catalog& device, const std::string& name, const register_bits& value,
                    bool written) {
  // A name may match the same register in several modules of one layout. Any of them will do.
  const selection all = device.find(name);
  const match& first = all.first_ones()[0];
  bool instances = all.size() > 1;
  all.for_each([&](const match& each) {
    instances = instances && each.site.node == first.site.node && each.site.path == first.site.path;
  });
  const match found = instances ? first : device.find_one(name, written);
  const register_site& site = found.site;
  const std::uint64_t address = site.address + found.offset.value_or(0);
  if (site.alias != tilehal::alias_kind::none)
    written = true;
  if ((address != site.address || site.alias != tilehal::alias_kind::none) &&
      tilehal::description::fits(value, 64))
    return decode_access(device, {written ? "write" : "", address, value.words[0]}).front();
  if (!tilehal::description::fits(value, access_bits(site)))
    throw std::runtime_error{fmt::format("{} does not fit the {} bits of {}",
                                         tilehal::to_hex(value), site.node->width, found.name())};
  record entry{site, address, site.node->width, own_bits(site, value)};
  entry.general_name = instances ? site.path : found.tiles.size() > 1 ? found.name() : "";
  for (const decoded_field& each : device.fields_asked(found, value, written))
    if (!each.spec->reserved || each.value != register_bits{})
      entry.fields.push_back(each);
  return entry;
}

/// Prints the lines of a log that gave no access, and past the first few, their count.
class problem_printer {
public:
  problem_printer(std::string_view file, const input_options& options)
      : file_{printable(file)}, options_{options} {}

  void print(const log_problem& problem) {
    const bool is_error = problem.is_error || options_.strict;
    if (++(is_error ? errors_ : warnings_) > shown_in_full && !options_.all_warnings)
      return;
    flush_standard_output();
    fmt::print(stderr, "{}{}:{}: {}{}\n", is_error ? "tilehal: error: " : "", file_, problem.line,
               is_error ? "" : "warning: ", printable(problem.message));
  }

  /// Prints the counts, and tells whether there was an error.
  [[nodiscard]] bool close() const {
    for (const auto& [level, count] : {std::pair{"warning", warnings_}, {"error", errors_}})
      if (count > shown_in_full && !options_.all_warnings)
        fmt::print(stderr, "tilehal: {}: {} more lines skipped; --all-warnings shows each\n", level,
                   count - shown_in_full);
    return errors_ != 0;
  }

private:
  static constexpr std::size_t shown_in_full = 20;

  std::string file_;
  const input_options& options_;
  std::size_t errors_ = 0, warnings_ = 0;
};

bool names_a_log(const std::string& word) {
  std::error_code absent;
  return word == "-" || std::filesystem::exists(word, absent);
}

void decode_log(const request& asked, const log_form& form, const std::string& pattern,
                bool written) {
  const std::string& path = asked.operands[0];
  const std::string file = path == "-" ? "<stdin>" : path;
  const catalog device{asked, load(asked.inputs)};
  record_printer out{asked.json, as_line};
  problem_printer problems{file, asked.inputs};
  bool any_access = false;
  const auto print_line = [&](const std::vector<logged_access>& accesses) {
    std::vector<record> records; // decode the whole line before printing any of it
    for (logged_access each : accesses) {
      if (written && each.action.empty())
        each.action = "write";
      std::ranges::move(decode_access(device, each), std::back_inserter(records));
    }
    for (const record& each : records)
      out.print(each);
    any_access = true;
  };
  log_reader reader{form, {asked.radix, pattern}, print_line, [&](const log_problem& each) {
                      problems.print(each);
                    }};
  try {
    follow_text(path, [&](std::string_view text) {
      reader.feed(text);
      flush_standard_output();
    });
    reader.finish();
  } catch (const bad_log& problem) {
    throw std::runtime_error{file + ": " + problem.what()};
  }
  const bool failed = problems.close();
  if (!any_access && !failed)
    throw std::runtime_error{file + " has no line with an address and a value"};
  out.close();
  flush_standard_output();
  if (failed)
    throw early_exit{1};
}

}

void run_decode(command_line& line) {
  request asked;
  std::string format, pattern;
  bool written = false;
  line.example("tilehal decode aie1 aie_memory_module.DMA_BD4_2D_Y 0x070f0040");
  line.example("tilehal decode aie1 0x2000189d08c=0x070f0040");
  line.example("tilehal decode aie1 accesses.log");
  line.example("tilehal decode nrf51.svd session.txt --format openocd");
  line.example("tilehal decode aie2p design.xclbin --format cdo");
  line.option("--format", "NAME", format, "The log's form").one_of(names_of_rows(log_forms()));
  line.option("--pattern", "REGEX", pattern,
              "The log's form as a regular expression, with (?<address>...) and (?<value>...)");
  line.flag("--written", written, "Name the value as one that was written, not read");
  declare_radix(line, asked);
  parse_request(line, asked, "WHAT",
                "A register or address and its value; or a log, with - for stdin");
  const log_form& form = *row_named(log_forms(), !format.empty()   ? format
                                                 : pattern.empty() ? "plain"
                                                                   : "regex");
  if ((form.name == "regex") == pattern.empty())
    throw usage_error{"--pattern goes with --format regex, and that with --pattern"};

  std::vector<std::string>& words = asked.operands;
  const std::size_t equals = words[0].rfind('=');
  if (words.size() == 1 && equals != std::string::npos && !names_a_log(words[0]))
    words = {words[0].substr(0, equals), words[0].substr(equals + 1)};
  if (words.size() > 2)
    throw usage_error{"give a register or address and then its value, or give one log"};
  if (words.size() == 1) {
    if (!names_a_log(words[0]))
      throw std::runtime_error{"there is no log '" + words[0] +
                               "'; if that is a register, give its value after it"};
    if (!asked.tile.empty())
      throw usage_error{"a log's addresses have their own tiles, so leave out --tile"};
    if (form.decode_binary != nullptr)
      return form.decode_binary(asked, load(asked.inputs), words[0]);
    redirect_to_format(words[0], binary_format_at(words[0]));
    return decode_log(asked, form, pattern, written);
  }

  if (&form != log_forms().data())
    throw usage_error{"--format and --pattern are for a log, not a single value"};
  const std::optional<register_bits> value = typed_number(words[1], asked.radix);
  if (!value)
    throw usage_error{"'" + words[1] + "' is no decimal, 0x or 0b number"};
  const catalog device{asked, load(asked.inputs)};
  record_printer out{asked.json};
  out.print(decode_value(device, words[0], *value, written));
  out.close();
}

}
