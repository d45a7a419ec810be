# libFuzzer targets; CONTRIBUTING.md says how to fuzz with them. Only Clang has libFuzzer. In a build
# with its sanitizers, each target is also a test, which runs it once over each of its seeds.
if(NOT TARGET tilehal_cli)
  return()
endif()

# tilehal_add_fuzzer(<name> <source> [<definition>...] [SEEDS <pattern>...]): the program fuzz_<name>.
# Its seeds are the files in seeds/<name>/, and those at any depth below tests/ that a pattern matches.
function(tilehal_add_fuzzer name source)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" SEEDS)
  list(TRANSFORM arg_SEEDS PREPEND "${PROJECT_SOURCE_DIR}/tests/")
  file(GLOB_RECURSE seeds ${arg_SEEDS} "${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name}/*")

  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
    add_executable(fuzz_${name} ${source})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    add_test(NAME fuzz.${name} COMMAND fuzz_${name} -runs=1 ${seeds})
  else() # nothing to run, but editors still need the source's flags
    add_library(fuzz_${name} OBJECT EXCLUDE_FROM_ALL ${source})
  endif()
  tilehal_own_target(fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE tilehal_codegen)
  target_compile_definitions(fuzz_${name} PRIVATE ${arg_UNPARSED_ARGUMENTS})
endfunction()

# fuzzer.cpp serves any function that takes a file's text and name, and returns a `reading`.
tilehal_add_fuzzer(page fuzzer.cpp READER=read_page HEADER="tilehal/description/page_reader.hpp"
  SEEDS reference/pages/*.txt)
tilehal_add_fuzzer(regs fuzzer.cpp READER=read_regs HEADER="tilehal/description/regs_reader.hpp"
  SEEDS *.regs)
tilehal_add_fuzzer(svd fuzzer.cpp READER=codegen::read_svd HEADER="read/svd/reader.hpp"
  SEEDS *.svd)
tilehal_add_fuzzer(json fuzzer.cpp READER=codegen::read_json HEADER="read/json/reader.hpp")
tilehal_add_fuzzer(systemrdl fuzzer.cpp READER=read_fuzzed_systemrdl HEADER="systemrdl.hpp"
  SEEDS *.rdl)
tilehal_add_fuzzer(ipxact fuzzer.cpp READER=read_one_component
  HEADER="../codegen/read/ipxact/one_component.hpp" SEEDS *.xml)
tilehal_add_fuzzer(log log_fuzzer.cpp)
tilehal_add_fuzzer(transaction transaction.cpp SEEDS reference/ai-engine/transactions/*.bin)
tilehal_add_fuzzer(cdo cdo.cpp SEEDS reference/ai-engine/transactions/*.cdo)
tilehal_add_fuzzer(core_dump core_dump.cpp SEEDS reference/ai-engine/transactions/*.bin)
tilehal_add_fuzzer(overlay overlay.cpp SEEDS *.overlay)
