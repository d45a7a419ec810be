#include "write/html/writer.hpp"

#include "support/embedded_file.hpp"
#include "write/html/data.hpp"

#include <algorithm>

namespace codegen {
namespace {

std::string_view page_file(std::string_view name) {
  const std::vector<embedded_file> files = reference_page_files();
  return std::ranges::find(files, name, &embedded_file::name)->text;
}

}

std::string write_html(const write_request& asked) {
  std::string html{html_mark};
  // Replace each {{name}} in the page with the device's data, or with the page's file of that name.
  std::string_view page = page_file("page");
  html += ". Edit the description, not this file. -->\n";
  for (std::size_t open = 0; (open = page.find("{{")) != page.npos;) {
    const std::size_t close = page.find("}}", open);
    const std::string_view part = page.substr(open + 2, close - open - 2);
    html += page.substr(0, open);
    if (part == "data")
      append_reference_data(html, asked);
    else
      html += page_file(part.substr(0, part.find('.')));
    page.remove_prefix(close + 2);
  }
  return html.append(page);
}

}
