// The subcommands. TILEHAL_COMMAND(x, ...) needs `void codegen::run_x(command_line&)`, in x.cpp.
TILEHAL_COMMAND(list, "Print every field of every instance and tile")
TILEHAL_COMMAND(check, "Report a description's defects, and side effects that look unmarked")
