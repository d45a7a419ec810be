#include "read/xml/document.hpp"

#include "read/xml/encoding.hpp"
#include "support/white_space.hpp"

#include <algorithm>

namespace codegen::xml {
namespace {

using namespace tilehal::description;

/// Tells whether offsets into a file, which must be given in rising order, lie in comments.
class comment_finder {
public:
  explicit comment_finder(std::string_view file) : file_{file} {}

  bool covers(std::size_t offset) {
    while (end_ <= offset) {
      start_ = file_.find("<!--", end_);
      end_ = file_.find("-->", start_);
    }
    return start_ < offset;
  }

private:
  std::string_view file_;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
};

struct text_collector : pugi::xml_tree_walker {
  std::string joined;

  bool for_each(pugi::xml_node& node) override {
    joined += node.value();
    return true;
  }
};

}

document::document(std::string_view bytes, std::string_view file, diagnostics& found) {
  decoded_file decoded = decode(bytes);
  text_ = std::move(decoded.text);
  const char line_end = text_.find('\n') != text_.npos ? '\n' : '\r';
  for (std::size_t end = 0; (end = text_.find(line_end, end)) != text_.npos;)
    line_starts_.push_back(++end);
  const auto at = [&](std::size_t offset) {
    return location{file, line_at(static_cast<std::ptrdiff_t>(offset))};
  };

  diagnostics about_encoding;
  comment_finder comments{text_};
  std::uint32_t reported_line = 0;
  for (const std::size_t offset : decoded.misfits) {
    const location where = at(offset);
    if (std::exchange(reported_line, where.line) != where.line)
      about_encoding.push_back(
          {severity::note, "encoding", where,
           text{"this line has bytes that are not UTF-8; each is read as U+FFFD. Save the file as "
                "UTF-8, or declare windows-1252 in its first line"}});
    if (!comments.covers(offset))
      about_encoding.back().level = severity::warning;
  }

  const auto refuse = [&](location where, text message) {
    found.push_back({severity::error, "xml", where, std::move(message)});
  };
  const std::size_t null_byte = text_.find('\0');
  const pugi::xml_parse_result parsed = tree_.load_buffer_inplace(
      text_.data(), text_.size(),
      pugi::parse_cdata | pugi::parse_escapes | pugi::parse_embed_pcdata, pugi::encoding_utf8);
  if (parsed.status == pugi::status_out_of_memory)
    throw std::bad_alloc{};
  pugi::xml_node second = tree_.document_element().next_sibling();
  while (second && second.type() != pugi::node_element)
    second = second.next_sibling();

  if (!parsed && null_byte != text_.npos) {
    refuse(at(null_byte), text{"the file has a null byte: it is damaged, or not text"});
  } else if (!parsed) {
    refuse({file, line_at(parsed.offset)},
           text{"the XML is not well-formed, or is cut short: ", parsed.description()});
  } else if (second) {
    refuse({file, line(second)}, text{'<', second.name(), "> comes after the end of <",
                                      tree_.document_element().name(), '>'});
  } else {
    root_ = tree_.document_element();
    std::ranges::move(about_encoding, std::back_inserter(found));
  }
}

std::uint32_t document::line_at(std::ptrdiff_t offset) const {
  const auto wanted = static_cast<std::size_t>(std::max<std::ptrdiff_t>(offset, 0));
  const auto is_past = [&](std::size_t line) {
    return line >= line_starts_.size() || line_starts_[line] > wanted;
  };
  if (is_past(last_line_) || !is_past(last_line_ + 16))
    last_line_ = static_cast<std::size_t>(std::ranges::upper_bound(line_starts_, wanted) -
                                          line_starts_.begin() - 1);
  while (!is_past(last_line_ + 1))
    ++last_line_;
  return static_cast<std::uint32_t>(last_line_ + 1);
}

std::string text_of(pugi::xml_node node) {
  std::string result;
  if (!node.first_child()) {
    append_collapsed(result, node.value());
    return result;
  }
  text_collector pieces; // a comment, CDATA or markup splits the text
  pieces.joined = node.value();
  node.traverse(pieces);
  append_collapsed(result, pieces.joined);
  return result;
}

}
