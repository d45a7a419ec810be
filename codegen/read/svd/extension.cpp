#include "read/svd/extension.hpp"

#include "overlay/overlay.hpp"
#include "support/msb0.hpp"
#include "support/white_space.hpp"

#include <tilehal/description/regs/options.hpp>

#include <algorithm>

namespace codegen::svd {
namespace {

/// For other tools, the file gives an `msb0` field's enumerators as its bits, and says so in its
/// description. This undoes both.
void restore_msb0(std::vector<member>& members) {
  for (member& each : members) {
    restore_msb0(each.members);
    for (field& part : each.fields) {
      if (!part.msb0)
        continue;
      part.enumerators = in_field_order(part, part.enumerators);
      if (part.summary.ends_with(msb0_remark))
        part.summary = trimmed(part.summary.substr(0, part.summary.size() - msb0_remark.size()));
    }
  }
}

/// Gives parts the names and array shapes that `<original>` records.
class name_restorer {
public:
  name_restorer(std::unordered_map<std::string, extension::original> originals, device& chip,
                std::string_view file, diagnostics& found)
      : left_{std::move(originals)}, chip_{chip}, file_{file}, found_{found} {}

  void run() {
    renamings renamed;
    for (auto& each : chip_.modules) {
      const std::string_view name = each.name;
      restore_members(each.members, std::string{name});
      restore(each, nullptr, std::string{name});
      renamed.emplace(name, each.name);
    }
    for (auto& each : chip_.modules)
      follow(each.like, renamed);
    for (const auto& [path, record] : left_)
      refuse(record, text{"the file has no part ", path});
  }

private:
  using renamings = std::unordered_map<std::string_view, std::string_view>;

  static void follow(std::string_view& reference, const renamings& renamed) {
    if (const auto found = renamed.find(reference); found != renamed.end())
      reference = found->second;
  }

  void refuse(const extension::original& record, const text& why) {
    found_.push_back({severity::error,
                      "extension",
                      {file_, record.line},
                      text{"this <original> does not suit the file, which was edited: ", why}});
  }

  /// Returns how many of the file's parts stand for `part`.
  std::uint32_t restore(item& part, array_shape* array, const std::string& path) {
    const auto entry = left_.extract(path);
    if (entry.empty())
      return 1;
    const extension::original& record = entry.mapped();
    diagnostics mistakes;
    line_words words{chip_.texts.keep(record.words), file_, chip_.texts, mistakes};
    item named;
    array_shape shape;
    words.next_line();
    read_name(words, named, array != nullptr ? &shape : nullptr);
    read_options(words, named, "an original", [] { return false; });
    if (const diagnostic* mistake = first_error(mistakes))
      refuse(record, mistake->message);
    part.name = named.name;
    part.identifier = named.identifier;
    shape.stride = record.stride;
    if (array != nullptr)
      *array = std::move(shape);
    return std::max(record.parts, 1U);
  }

  void restore_members(std::vector<member>& members, const std::string& outer) {
    std::vector<member> restored;
    renamings renamed;
    for (std::size_t next = 0; next < members.size();) {
      member& each = restored.emplace_back(std::move(members[next]));
      const std::string_view name = each.name;
      const std::string path = outer + '.' + std::string{name};
      restore_members(each.members, path);
      for (field& part : each.fields)
        restore(part, &part.array, path + '.' + std::string{part.name});
      next += restore(each, &each.array, path);
      renamed.emplace(name, each.name);
    }
    for (member& each : restored)
      follow(each.acts_on, renamed);
    members = std::move(restored);
  }

  std::unordered_map<std::string, extension::original> left_;
  device& chip_;
  std::string_view file_;
  diagnostics& found_;
};

}

extension::extension(const xml::document& source) {
  const pugi::xml_node ours = source.root().child("vendorExtensions").child("tilehal");
  is_guessed_ = ours.attribute("guessed").as_bool();
  std::uint32_t last_line = 1;
  for (const pugi::xml_node each : ours.children()) {
    const std::string_view kind = each.name();
    if (kind == "rule" || kind == "value") {
      // Blank lines keep each rule on its line of the SVD file, so that errors point there.
      const std::uint32_t line = std::max(last_line + 1, source.line(each));
      overlay_.append(line - last_line, '\n').append(kind == "value" ? "  " : "");
      overlay_ += xml::text_of(each);
      last_line = line;
    } else if (kind == "sharedValues") {
      shared_values_.insert(xml::text_of(each));
    } else if (kind == "sharedRegisters") {
      shared_registers_.insert(xml::text_of(each));
    } else if (kind == "original") {
      originals_[each.attribute("path").value()] = {xml::text_of(each), source.line(each),
                                                    each.attribute("stride").as_ullong(),
                                                    each.attribute("parts").as_uint()};
    }
  }
}

void extension::remove_copies(element_tree& tree) const {
  if (shared_values_.empty() && shared_registers_.empty())
    return;
  for (element& each : tree) {
    if (each.kind == part::peripheral && shared_registers_.contains(std::string{each.name()}))
      std::erase_if(each.children,
                    [](const element* child) { return child->kind != part::interrupt; });
    if (each.kind == part::value_set && shared_values_.contains(std::string{each.derived_from})) {
      each.derived_from = {};
      each.parent->has_shared_values = true;
    }
  }
}

void extension::restore(device& chip, std::string_view file, diagnostics& found) const {
  if (!overlay_.empty()) {
    // Drop the notes that a rule also changes other modules of the layout. These rules mean to.
    diagnostics applied;
    apply_overlay(chip, "tilehal overlay 1" + overlay_ + '\n', file, applied);
    std::ranges::copy_if(applied, std::back_inserter(found),
                         [](const diagnostic& each) { return each.level != severity::note; });
    for (auto& each : chip.modules)
      restore_msb0(each.members);
  }
  if (!originals_.empty() && first_error(found) == nullptr)
    name_restorer{originals_, chip, file, found}.run();
}

}
