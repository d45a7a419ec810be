#include "bringup/log/forms.hpp"

#include "bringup/ai_engine/listing.hpp"

namespace codegen::bringup {
namespace {

// In these expressions white space means nothing, and case is ignored.
constexpr log_form forms[] = {
    {.name = "plain", .make_parser = plain_parser},
    {.name = "csv", .make_parser = csv_parser},
    // The original devmem2 prints "Written" on the line after its "Value at address".
    // OpenEmbedded's version prints "Read at" and "Write at".
    // Only the latter pads a value with zeros, so that its digits give the width.
    {.name = "devmem2",
     .accesses = R"(Value \s+ at \s+ address \s+ (?<address> 0x\w+) \s+ \( \S+ \): \s+
                      (?: (?<words> 0x (?: 0\w | 0\w{3} | 0\w{7} | \w{16})) | (?<value> 0x\w+))
                    | (?<direction> Read | Write) \s+ at \s+ address \s+
                      (?<address> 0x\w+) \s+ \( \S+ \): \s+
                      (?: (?<words> 0x (?: \w{2} | \w{4} | \w{8} | \w{16})) | (?<value> 0x\w+))
                      (?: , \s+ readback \s+ (?<readback> 0x\w+))?
                    | (?<direction> Written) \s+ (?<value> 0x\w+) ; \s+
                      readback \s+ (?<readback> 0x\w+))",
     .other_output = R"(/dev/mem \s+ opened\. | Memory \s+ mapped \s+ at \s .* | .* devmem2 \s .*)",
     .action = "read"},
    {.name = "gdb",
     .accesses = R"((?<address> 0x\w+) (?: \s+ <.*>)? : (?<words> (?: \s+ 0x\w+)++))",
     .other_output = R"(\(gdb\) .*)",
     .action = "read"},
    // One space comes before each word, unlike in GDB's decimal and octal dumps.
    {.name = "openocd",
     .accesses = R"((?<address> 0x\w+) : (?<words> (?: \x20 [0-9a-f]++)++))",
     .other_output = R"(> .* | (?: Info | Warn | Debug) \s* : .* | Open \s On-Chip \s Debugger .*)",
     .action = "read"},
    // One space comes before each word, and two or more before the same bytes as text.
    {.name = "uboot",
     .accesses = R"((?<address> [0-9a-f]{8,16}) : (?<words> (?: \s [0-9a-f]++)++)
                    (?: \s{2,}+ .{1,16})?)",
     .action = "read"},
    // The time and the mapping's number come before the address, and a PC and a process after.
    {.name = "mmiotrace",
     .accesses = R"((?<direction> [RW]) \s+ (?<size> \d+) \s+ [\d.]+ \s+ \d+ \s+
                    (?<address> 0x\w+) \s+ (?<value> 0x\w+) \s+ 0x\w+ \s+ \d+)",
     .other_output = R"((?: VERSION | PCIDEV | LSPCI | MAP | UNMAP | MARK) \s .* | \# .*)"},
    {.name = "qemu",
     .accesses = R"((?: \S+ : \s*)? memory_region_ops_ (?<direction> read | write) \s+
                    cpu \s+ \S+ \s+ mr \s+ \S+ \s+ addr \s+ (?<address> 0x\w+) \s+
                    value \s+ (?<value> 0x\w+) \s+ size \s+ (?<size> \d+) (?: \s+ name \s .*)?)"},
    {.name = "regex"},
    {.name = "transaction", .decode_binary = decode_transaction},
    {.name = "cdo", .decode_binary = decode_cdo},
};

}

std::span<const log_form> log_forms() { return forms; }

}
