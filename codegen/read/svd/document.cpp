#include "read/svd/document.hpp"

#include "read/svd/line_table.hpp"
#include "read/svd/number.hpp"
#include "read/svd/schema.hpp"

#include <tilehal/description/limits.hpp>

#include <pugixml.hpp>

namespace codegen::svd {
namespace {

bool same_content(std::string_view a, std::string_view b) {
  return a == b || (parse_number(a) && parse_number(a) == parse_number(b));
}

class tree_builder {
public:
  tree_builder(std::string_view file, line_table& lines, text_pool& texts, defect_log& log)
      : file_{file}, lines_{lines}, texts_{texts}, log_{log} {}

  element_tree build(pugi::xml_node root) {
    add_part(root, part::device, nullptr, 0);
    // A part's path is known only once its name, which may come last, has been read.
    for (const oddity& each : oddities_) {
      if (each.repeats)
        log_.doubt("element-repeated", *each.owner, each.given, text{"contradicts an earlier one"},
                   "the first is used");
      else
        log_.warn("element-unknown", *each.owner, each.given,
                  text{"is not in SVD at this place; it is ignored"});
    }
    return std::move(tree_);
  }

private:
  struct oddity {
    const element* owner;
    property given;
    bool repeats;
  };

  void add_part(pugi::xml_node node, part kind, element* parent, std::uint32_t clusters) {
    element& added = tree_.emplace_back(element{
        .kind = kind, .where = {file_, lines_.line(node.offset_debug())}, .parent = parent});
    if (parent != nullptr)
      parent->children.push_back(&added);
    if (const pugi::xml_attribute base = node.attribute("derivedFrom"))
      added.derived_from = keep(base.value());
    if (kind == part::cluster && ++clusters > limits::cluster_depth)
      refuse("limit", added.where,
             text{"clusters nest past the limit of ", limits::cluster_depth, " levels"});
    added.properties.reserve(kind == part::value_set ? 0 : kind == part::value ? 3 : 5);
    add_children(node, added, clusters, 0);
  }

  void add_children(pugi::xml_node node, element& owner, std::uint32_t clusters, int wrappers) {
    for (pugi::xml_node child = node.first_child(); child; child = child.next_sibling()) {
      if (child.type() != pugi::node_element)
        continue;
      const auto known = schema_.find(child.name());
      if (known == schema_.end()) {
        add_stranger(child, owner);
        continue;
      }
      const meaning& means = known->second;
      if (means.gives && may_state(owner.kind, *means.gives))
        add_property(owner, read_property(child, *means.gives, known->first));
      else if (means.begins && may_hold(owner.kind, *means.begins))
        add_part(child, *means.begins, &owner, clusters);
      else if (means.wraps && wrappers < 2)
        add_children(child, owner, clusters, wrappers + 1);
      else if (means.gives || means.begins || means.wraps)
        add_stranger(child, owner);
    }
  }

  void add_stranger(pugi::xml_node node, const element& owner) {
    oddities_.push_back({&owner, read_property(node, tag::name, keep(node.name())), false});
  }

  property read_property(pugi::xml_node node, tag which, std::string_view spelling) {
    property given{.which = which, .line = lines_.line(node.offset_debug()), .spelling = spelling};
    if (!node.first_child()) {
      given.content = keep(node.value());
      return given;
    }
    std::string joined = node.value(); // a comment or CDATA splits the text
    for (const pugi::xml_node piece : node.children())
      joined += piece.value();
    given.content = keep(joined);
    return given;
  }

  void add_property(element& owner, const property& given) {
    if (given.content.empty())
      return;
    const auto earlier = std::ranges::find(owner.properties, given.which, &property::which);
    if (earlier == owner.properties.end()) {
      owner.properties.push_back(given);
    } else if (given.which != tag::alternate && !same_content(earlier->content, given.content)) {
      earlier->ambiguous = true;
      oddities_.push_back({&owner, given, true});
    }
  }

  /// A lasting copy of `raw`, trimmed, with each run of white space made one space.
  std::string_view keep(std::string_view raw) {
    if (raw.size() >= room_) {
      room_ = std::max<std::size_t>(raw.size() + 1, 1 << 16);
      free_ = texts_.adopt(std::vector<char>(room_));
    }
    std::size_t size = 0;
    bool gap = false;
    for (const char letter : raw) {
      if (letter == ' ' || letter == '\n' || letter == '\t' || letter == '\r') {
        gap = size != 0;
        continue;
      }
      if (std::exchange(gap, false))
        free_[size++] = ' ';
      free_[size++] = letter;
    }
    room_ -= size + 1;
    return {std::exchange(free_, free_ + size + 1), size};
  }

  const std::unordered_map<std::string_view, meaning>& schema_ = schema();
  std::string_view file_;
  line_table& lines_;
  text_pool& texts_;
  defect_log& log_;
  element_tree tree_;
  std::vector<oddity> oddities_;
  char* free_ = nullptr;
  std::size_t room_ = 0;
};

}

element_tree parse_document(std::string_view xml, std::string_view file, text_pool& texts,
                            defect_log& log) {
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(
      xml.data(), xml.size(), pugi::parse_cdata | pugi::parse_escapes | pugi::parse_embed_pcdata);
  if (parsed.status == pugi::status_out_of_memory)
    throw std::bad_alloc{};
  line_table lines{xml, parsed.encoding};
  if (!parsed && parsed.encoding == pugi::encoding_utf8 && xml.find('\0') != xml.npos)
    refuse("xml", {file, lines.line(static_cast<std::ptrdiff_t>(xml.find('\0')))},
           text{"the file has a null byte: it is damaged, or not text"});
  if (!parsed)
    refuse("xml", {file, lines.line(parsed.offset)},
           text{"the XML is not well-formed, or is cut short: ", parsed.description()});

  const pugi::xml_node root = document.document_element();
  if (std::string_view{root.name()} != "device")
    refuse("not-svd", {file, lines.line(root.offset_debug())},
           text{"an SVD file starts with <device>, not <", root.name(), '>'});
  for (pugi::xml_node other = root.next_sibling(); other; other = other.next_sibling())
    if (other.type() == pugi::node_element)
      refuse("xml", {file, lines.line(other.offset_debug())},
             text{'<', other.name(), "> comes after the end of <device>"});
  return tree_builder{file, lines, texts, log}.build(root);
}

}
