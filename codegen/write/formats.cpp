#include "write/formats.hpp"

#include "write/c/writer.hpp"
#include "write/html/writer.hpp"
#include "write/regs/writer.hpp"
#include "write/svd/writer.hpp"

namespace codegen {
namespace {

constexpr output_format formats[] = {
    {.name = "regs", .write = [](const write_request& asked) { return write_regs(asked.chip); }},
    {.name = "svd", .mark = svd_mark, .write = write_svd},
    {.name = "h", .mark = c_header_mark, .write = write_c_header},
    {.name = "html", .mark = html_mark, .write = write_html, .shows_overlays = true},
};

}

std::span<const output_format> output_formats() { return formats; }

}
