#include "write/formats.hpp"

#include "write/regs/writer.hpp"

namespace codegen {
namespace {

constexpr output_format formats[] = {
    {.name = "regs", .write = [](const write_request& asked) { return write_regs(asked.chip); }},
};

}

std::span<const output_format> output_formats() { return formats; }

}
