# libFuzzer targets; docs/pages.md says how to run them. They are built only when asked for.
if(NOT TARGET tilehal_cli)
  return()
endif()

set(sanitizers address,undefined -fno-sanitize-recover=all)

# The command's code again, instrumented. Only Clang has libFuzzer.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  find_package(fmt REQUIRED)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/codegen/*.cpp")
  list(FILTER sources EXCLUDE REGEX "/codegen/(main\\.cpp|commands/[^/]*)$")
  add_library(fuzzed_codegen STATIC EXCLUDE_FROM_ALL ${sources})
  set_target_properties(fuzzed_codegen PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # linted once already
  tilehal_compile_by_folder(fuzzed_codegen ${sources})
  target_include_directories(fuzzed_codegen PUBLIC "$<TARGET_PROPERTY:tilehal_codegen,INCLUDE_DIRECTORIES>")
  target_compile_definitions(fuzzed_codegen PUBLIC _GLIBCXX_ASSERTIONS TILEHAL_MODEL_USES_STD_VECTOR)
  target_compile_options(fuzzed_codegen PUBLIC -O1 -gline-tables-only -fsanitize=fuzzer-no-link,${sanitizers})
  target_link_options(fuzzed_codegen INTERFACE -fsanitize=fuzzer,${sanitizers})
  # The plain library comes last on the link line, and adds the embedded files and the dependencies.
  target_link_libraries(fuzzed_codegen PUBLIC tilehal::tilehal fmt::fmt PRIVATE tilehal_codegen)
  target_compile_definitions(fuzzed_codegen PRIVATE "$<TARGET_PROPERTY:tilehal_codegen,COMPILE_DEFINITIONS>")
endif()

# tilehal_add_fuzzer(<name> <source> [<definition>...]): the program fuzz_<name>.
function(tilehal_add_fuzzer name source)
  if(TARGET fuzzed_codegen)
    add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${source})
    target_link_libraries(fuzz_${name} PRIVATE fuzzed_codegen)
  else() # nothing to run, but the linter still needs the source's flags
    add_library(fuzz_${name} OBJECT EXCLUDE_FROM_ALL ${source})
    target_link_libraries(fuzz_${name} PRIVATE tilehal_codegen)
  endif()
  tilehal_own_target(fuzz_${name})
  target_compile_definitions(fuzz_${name} PRIVATE ${ARGN})
endfunction()

# fuzzer.cpp serves any function that takes a file's text and name, and returns a `reading`.
tilehal_add_fuzzer(page fuzzer.cpp READER=read_page HEADER="tilehal/description/page_reader.hpp")
tilehal_add_fuzzer(regs fuzzer.cpp READER=read_regs HEADER="tilehal/description/regs_reader.hpp")
tilehal_add_fuzzer(svd fuzzer.cpp READER=codegen::read_svd HEADER="read/svd/reader.hpp")
tilehal_add_fuzzer(json fuzzer.cpp READER=codegen::read_json HEADER="read/json/reader.hpp")
tilehal_add_fuzzer(systemrdl fuzzer.cpp READER=read_fuzzed_systemrdl HEADER="systemrdl.hpp")
tilehal_add_fuzzer(ipxact fuzzer.cpp READER=codegen::read_ipxact HEADER="read/ipxact/reader.hpp")
tilehal_add_fuzzer(log log_fuzzer.cpp)
tilehal_add_fuzzer(transaction transaction.cpp)
tilehal_add_fuzzer(overlay overlay.cpp)
