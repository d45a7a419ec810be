#include "read/svd/document.hpp"

#include "read/svd/number.hpp"
#include "read/svd/schema.hpp"
#include "read/xml/document.hpp"
#include "support/suggestions.hpp"
#include "support/white_space.hpp"

#include <tilehal/description/limits.hpp>

#include <algorithm>
#include <map>

namespace codegen::svd {
namespace {

bool same_content(std::string_view a, std::string_view b) {
  return a == b || (parse_number(a) && parse_number(a) == parse_number(b));
}

bool is_plain_access(std::string_view word) { return word == "read-only" || word == "read-write"; }

class tree_builder {
public:
  tree_builder(const xml::document& source, std::string_view file, text_pool& texts,
               defect_log& log)
      : source_{source}, file_{file}, texts_{texts}, log_{log} {}

  element_tree build() {
    add_part(source_.root(), part::device, nullptr, 0);
    // A message starts with its part's path, which is known only once every name has been read.
    for (const auto& [owner, given] : contradictions_)
      log_.doubt("element-repeated", *owner, given, text{"contradicts an earlier one"},
                 given.which == tag::reset_value || given.which == tag::reset_mask
                     ? "the reset value counts as unknown"
                     : "the first is used");
    for (const auto& [owner, given] : strangers_)
      report_stranger(*owner, given);
    for (const remark& each : remarks_)
      log_.add(each.level, each.kind, *each.owner, each.line, each.message);
    return std::move(tree_);
  }

private:
  struct remark {
    severity level;
    std::string_view kind;
    const element* owner;
    std::uint32_t line;
    text message;
  };

  void add_part(pugi::xml_node node, part kind, element* parent, std::uint32_t clusters) {
    element& added = tree_.emplace_back(
        element{.kind = kind, .where = {file_, source_.line(node)}, .parent = parent});
    if (parent != nullptr)
      parent->children.push_back(&added);
    if (kind == part::cluster && ++clusters > limits::cluster_depth)
      refuse("limit", added.where,
             text{"clusters nest past the limit of ", limits::cluster_depth, " levels"});
    added.properties.reserve(kind == part::value_set ? 0 : kind == part::value ? 3 : 5);
    read_attributes(node, added, parent != nullptr);
    add_children(node, added, clusters, 0);
  }

  /// Takes `derivedFrom` if `may_derive`, and reports any attribute that SVD does not have.
  void read_attributes(pugi::xml_node node, element& owner, bool may_derive = false) {
    for (pugi::xml_attribute each = node.first_attribute(); each; each = each.next_attribute()) {
      const std::string_view name = each.name();
      if (may_derive && name == "derivedFrom" && owner.derived_from.empty()) {
        owner.derived_from = keep(each.value());
      } else if (!is_xml_bookkeeping(name)) {
        suggestions nearest{name};
        nearest.consider("derivedFrom");
        const auto known = schema_.find(name);
        const bool is_element = known != schema_.end() && known->second.gives;
        text message{"the attribute ", name, "='", std::string_view{each.value()}.substr(0, 60),
                     "' is not in SVD at this place; it is ignored"};
        if (is_element)
          message << "; did you mean the element <" << name << ">?";
        else if (name != "derivedFrom")
          message << nearest.text();
        const bool matters = is_element || !nearest.nearest().empty();
        remarks_.push_back({matters ? severity::warning : severity::note, "attribute-unknown",
                            &owner, source_.line(node), std::move(message)});
      }
    }
  }

  void add_children(pugi::xml_node node, element& owner, std::uint32_t clusters, int wrappers) {
    note_loose_text(node, owner);
    for (pugi::xml_node child = node.first_child(); child; child = child.next_sibling()) {
      if (child.type() != pugi::node_element) {
        note_loose_text(child, owner);
        continue;
      }
      const auto known = schema_.find(child.name());
      if (known == schema_.end()) {
        add_stranger(child, owner);
        continue;
      }
      const meaning& means = known->second;
      if (means.gives && may_state(owner.kind, *means.gives)) {
        add_property(child, *means.gives, known->first, owner);
      } else if (means.begins && may_hold(owner.kind, *means.begins)) {
        add_part(child, *means.begins, &owner, clusters);
      } else if (means.wraps && wrappers < 2) {
        read_attributes(child, owner);
        add_children(child, owner, clusters, wrappers + 1);
      } else if (means.gives || means.begins || means.wraps) {
        add_stranger(child, owner);
      } else if (known->first != "vendorExtensions") {
        search_unused(child, owner);
      }
    }
  }

  /// Looks into an element that has no bearing on access, for `<endian>` and for misplaced parts.
  void search_unused(pugi::xml_node node, element& owner) {
    const bool is_cpu = owner.kind == part::device && std::string_view{node.name()} == "cpu";
    for (const pugi::xml_node child : node.children()) {
      const std::string_view name = child.name();
      const auto known = schema_.find(name);
      if (is_cpu && name == "endian")
        add_property(child, tag::endian, known->first, owner);
      else if (known != schema_.end() ? known->second.begins || known->second.wraps
                                      : is_cpu && nearest_element(name, owner.kind) == "endian")
        add_stranger(child, owner);
    }
  }

  void note_loose_text(pugi::xml_node node, const element& owner) {
    if (*node.value() == '\0')
      return;
    if (const std::string_view loose = keep(node.value()); !loose.empty())
      remarks_.push_back(
          {severity::note, "text-ignored", &owner, source_.line(node),
           text{"the text '", loose.substr(0, 60), "' stands between elements; it is ignored"}});
  }

  void add_stranger(pugi::xml_node node, element& owner) {
    strangers_.emplace_back(&owner, read_property(node, tag::name, keep(node.name())));
  }

  /// The element of SVD that `name` could be a misspelling of, in a part of kind `owner`.
  const std::string& nearest_element(std::string_view name, part owner) {
    const auto [entry, fresh] = nearest_.try_emplace({std::string{name}, owner});
    if (!fresh || schema_.contains(name))
      return entry->second;
    suggestions names{name};
    for (const auto& [known, means] : schema_entries)
      if (means.gives ? may_state(owner, *means.gives)
                      : !means.begins || may_hold(owner, *means.begins))
        names.consider(known);
    return entry->second = names.nearest().empty() ? "" : names.nearest().front();
  }

  void report_stranger(element& owner, property given) {
    const std::string& meant = nearest_element(given.spelling, owner.kind);
    text message{describe(given), "is not in SVD at this place; it is ignored"};
    if (!meant.empty())
      message << "; did you mean <" << meant << ">?";
    log_.add(given.spelling == "dataType" ? severity::note : severity::warning, "element-unknown",
             owner, given.line, message);
    // To pass over a misspelt side effect would let `modify` harm the field, and to pass over a
    // misspelt reset would let `write` store the inherited one.
    const auto which = meant.empty() ? std::nullopt : schema_.at(meant).gives;
    const bool is_reset = which == tag::reset_value || which == tag::reset_mask;
    if ((which == tag::modified_write_values || which == tag::read_action ||
         (is_reset && owner.kind != part::field)) &&
        owner.find(*which) == nullptr) {
      given.which = *which;
      given.state = certainty::misspelt;
      owner.add(given);
    }
  }

  property read_property(pugi::xml_node node, tag which, std::string_view spelling) {
    return {.which = which,
            .line = source_.line(node),
            .spelling = spelling,
            .content = node.first_child() ? keep(xml::text_of(node)) : keep(node.value())};
  }

  void add_property(pugi::xml_node node, tag which, std::string_view spelling, element& owner) {
    property given = read_property(node, which, spelling);
    if (which == tag::description)
      given.content = without_line_marks(given.content);
    read_attributes(node, owner);
    for (pugi::xml_node child = node.first_child(); child; child = child.next_sibling())
      if (child.type() == pugi::node_element && which != tag::description)
        remarks_.push_back({severity::note, "element-unknown", &owner, source_.line(child),
                            text{'<', child.name(), "> stands within <", spelling,
                                 ">; only its text is read, as part of that"}});
    if (given.content.empty())
      return;
    const auto earlier = std::ranges::find(owner.properties, which, &property::which);
    if (earlier == owner.properties.end()) {
      owner.add(given);
    } else if (which != tag::alternate && !same_content(earlier->content, given.content)) {
      const bool plain = which == tag::access && earlier->state != certainty::contradicted &&
                         is_plain_access(earlier->content) && is_plain_access(given.content);
      earlier->state = plain ? certainty::plain_either_way : certainty::contradicted;
      contradictions_.emplace_back(&owner, given);
    }
  }

  /// SVD lets a description mark a line break with a backslash and an n. Each becomes a space.
  std::string_view without_line_marks(std::string_view description) {
    constexpr std::string_view mark = "\\n";
    if (description.find(mark) == description.npos)
      return description;
    std::string spaced{description};
    for (std::size_t at = 0; (at = spaced.find(mark, at)) != spaced.npos;)
      spaced.replace(at, mark.size(), "  ");
    return keep(spaced);
  }

  /// A lasting copy of `raw`, trimmed, with each run of white space made one space.
  std::string_view keep(std::string_view raw) {
    if (raw.size() >= room_) {
      room_ = std::max<std::size_t>(raw.size() + 1, 1 << 16);
      free_ = texts_.adopt(std::vector<char>(room_));
    }
    const std::size_t size = copy_collapsed(raw, free_);
    room_ -= size + 1;
    return {std::exchange(free_, free_ + size + 1), size};
  }

  const schema_index& schema_ = schema();
  const xml::document& source_;
  std::string_view file_;
  text_pool& texts_;
  defect_log& log_;
  element_tree tree_;
  std::vector<std::pair<element*, property>> contradictions_, strangers_;
  std::vector<remark> remarks_;
  std::map<std::pair<std::string, part>, std::string> nearest_;
  char* free_ = nullptr;
  std::size_t room_ = 0;
};

}

element_tree read_elements(const xml::document& source, std::string_view file, text_pool& texts,
                           defect_log& log) {
  const pugi::xml_node root = source.root();
  if (std::string_view{root.name()} != "device")
    refuse("not-svd", {file, source.line(root)},
           text{"an SVD file starts with <device>, not <", root.name(), '>'});
  return tree_builder{source, file, texts, log}.build();
}

}
