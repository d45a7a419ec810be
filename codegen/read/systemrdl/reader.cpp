#include "read/systemrdl/reader.hpp"

#include "read/expression/parser.hpp"
#include "read/sources.hpp"
#include "read/systemrdl/binder.hpp"
#include "read/systemrdl/elaborate.hpp"
#include "read/systemrdl/frame.hpp"
#include "read/systemrdl/modules.hpp"
#include "read/systemrdl/parser.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

namespace codegen::systemrdl {
namespace {

using namespace tilehal::description;

/// Says where the first of two types with one name comes from.
text origin_of(const location& first, const location& second) {
  const auto file_of = [](const location& place) {
    return std::filesystem::path{place.file}.lexically_normal();
  };
  if (first.line != second.line || first.column != second.column ||
      file_of(first) != file_of(second))
    return text{", from ", first.file, ':', first.line};
  // The preprocessor keeps one name for each included file, apart from those of the inputs.
  if (first.file.data() == second.file.data())
    return text{", since this file is included twice; a guard holds only within one input"};
  return text{
      ", since this file is both an input and included; name only the file that includes it"};
}

std::string parameter_names(const definition& owner) {
  std::string names;
  for (const parameter& each : owner.parameters)
    names.append(names.empty() ? "" : ", ").append(name_of(*each.name));
  return names.empty() ? "none" : names;
}

class design_reader {
public:
  design_reader(const input_options& options, reading& out) : options_{options}, out_{out} {}

  void read(std::span<const source_text> files, const file_opener& open) {
    std::optional<diagnostic> error;
    try {
      const char* const end = bind(files, open);
      const definition& top = choose_top(end);
      refuse_root_address(top);
      note_dropped_properties();
      instance_store store;
      make_device(elaborate(design_, top, top_arguments(top), values_, store), options_, places_,
                  out_);
    } catch (const repeated_type& found) {
      error = as_diagnostic(severity::error, found);
      error->message << origin_of(places_.locate(found.first), error->where);
    } catch (const fault& found) {
      error = as_diagnostic(severity::error, found);
    } catch (diagnostic& found) {
      error = std::move(found);
    }
    for (const fault& each : design_.warnings)
      out_.found.push_back(as_diagnostic(severity::warning, each));
    if (error)
      out_.found.push_back(std::move(*error));
  }

private:
  /// Returns the end of the last file's text.
  const char* bind(std::span<const source_text> files, const file_opener& open) {
    preprocessor expander{options_.include_folders, options_.macros, open, places_, texts_};
    std::string_view text;
    for (const source_text& each : files) {
      text = expander.run(each.name, each.content);
      binder_.add_file(parse_file(text, nodes_));
    }
    return text.data() + text.size();
  }

  const definition& choose_top(const char* end) const {
    const std::vector<const definition*>& maps = design_.addrmaps;
    if (maps.empty())
      throw fault{"no-top", end,
                  "the input defines no addrmap; name the file that does after this one"};
    if (options_.top.empty())
      return *maps.back();
    std::vector<std::string_view> names;
    for (const definition* each : maps) {
      if (each->name == options_.top)
        return *each;
      names.push_back(each->name);
    }
    throw fault{"no-top", nullptr,
                fmt::format("--top {} is not among the addrmaps: {}", options_.top,
                            fmt::join(names, ", "))};
  }

  /// SystemRDL 2.0 ignores an address at the root, but its author may well have meant it.
  void refuse_root_address(const definition& top) {
    const auto stated = design_.root_addresses.find(&top);
    if (stated == design_.root_addresses.end() || !options_.top_address.empty())
      return;
    if (const std::uint64_t address = values_.number(*stated->second, frame{design_}); address != 0)
      throw fault{"root-instance", stated->second->begin,
                  fmt::format("SystemRDL gives the top no address; say where it lies with "
                              "--top-address {:#x}, or with --top-address 0",
                              address)};
  }

  void note_dropped_properties() {
    std::vector<std::string_view> names;
    names.reserve(design_.dropped_properties.size());
    for (const node* each : design_.dropped_properties)
      names.push_back(name_of(*each));
    if (!names.empty())
      out_.found.push_back(as_diagnostic(
          severity::note,
          {"user-property", design_.dropped_properties.front()->begin,
           fmt::format("tilehal knows no meaning for these user-defined properties: {}; if one "
                       "changes how a register is accessed, say so in an overlay",
                       fmt::join(names, ", "))}));
  }

  argument_list top_arguments(const definition& top) {
    argument_list arguments;
    for (const std::string& each : options_.parameters) {
      const auto [name, spelling] = split_parameter(each);
      const auto found = top.parameter_index.find(name);
      if (found == top.parameter_index.end())
        throw fault{"parameter", top.keyword->begin,
                    fmt::format("--parameter {}: {} has no such parameter; it has {}", name,
                                top.name, parameter_names(top))};
      if (each.find('=') == each.npos &&
          top.parameters[found->second].kind != expression::value_kind::string)
        throw fault{"parameter", nullptr, fmt::format("--parameter {0}: write {0}=VALUE", name)};
      // A string may come without its quotes, since a shell removes them.
      const bool is_bare = top.parameters[found->second].kind == expression::value_kind::string &&
                           !spelling.starts_with('"');
      const std::string_view source =
          texts_.keep(is_bare ? text{'"', spelling, '"'} : text{spelling});
      const auto& file = places_.add_file(texts_.keep(text{"--parameter ", name}), source);
      places_.add_text(source, {{{&file, 0}, 0, false}});
      const node& expression = parse_expression(source, nodes_);
      binder_.resolve(expression);
      arguments[found->second] = &expression;
    }
    return arguments;
  }

  [[nodiscard]] diagnostic as_diagnostic(severity level, const fault& found) const {
    return {level, found.kind, places_.locate(found.at), text{found.message}};
  }

  const input_options& options_;
  reading& out_;
  text_pool& texts_ = out_.result.texts;
  source_map places_;
  expression::node_store nodes_;
  expression::evaluator values_{expression::dialect::systemrdl, texts_};
  design design_;
  binder binder_{design_, values_};
};

}
}

namespace codegen {

using tilehal::description::reading;

reading read_systemrdl_from(std::span<const source_text> files, const input_options& options,
                            const systemrdl::file_opener& open) {
  reading out;
  systemrdl::design_reader{options, out}.read(files, open);
  return out;
}

reading read_systemrdl(const read_request& request) {
  // With a misspelt folder, a later one might supply another file of the same name.
  for (const std::string& folder : request.options.include_folders)
    if (std::error_code absent; !std::filesystem::is_directory(folder, absent))
      return {
          .found = {{tilehal::description::severity::error,
                     "include",
                     {},
                     tilehal::description::text{"--include-dir ", folder, " is not a folder"}}}};
  const auto open = [&](const std::string& path) -> std::optional<std::string> {
    if (std::error_code absent; !std::filesystem::is_regular_file(path, absent))
      return std::nullopt;
    request.included.push_back(path);
    return read_text(path);
  };
  return read_systemrdl_from(request.files, request.options, open);
}

}
