// The subcommands. TILEHAL_COMMAND(x, ...) needs `void codegen::run_x(command_line&)`, in x.cpp.
TILEHAL_COMMAND(generate, "Write C++ headers for typed access")
TILEHAL_COMMAND(list, "Print every field of every instance and tile")
TILEHAL_COMMAND(check, "Report a description's defects, and side effects that look unmarked")
TILEHAL_COMMAND(convert, "Write any inputs as one .regs file")
TILEHAL_COMMAND(show, "Print a register's fields and bit diagram, or what lives at an address")
TILEHAL_COMMAND(decode, "Split a value, or a log of accesses, into tiles, fields and enum names")
TILEHAL_COMMAND(read, "Read registers or fields by name")
TILEHAL_COMMAND(dump, "Read every register that can be read without harm")
