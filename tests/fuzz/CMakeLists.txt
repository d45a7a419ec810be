# libFuzzer targets for the readers; docs/pages.md says how to run them. They need Clang, and are
# built only when asked for.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang" OR NOT TARGET tilehal_cli)
  return()
endif()

find_package(fmt REQUIRED)
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
foreach(reader page regs)
  add_executable(fuzz_${reader} EXCLUDE_FROM_ALL fuzzer.cpp
    "${PROJECT_SOURCE_DIR}/codegen/regs/spelling.cpp" "${PROJECT_SOURCE_DIR}/codegen/regs/writer.cpp")
  tilehal_own_target(fuzz_${reader})
  target_include_directories(fuzz_${reader} PRIVATE "${PROJECT_SOURCE_DIR}/codegen")
  target_compile_definitions(fuzz_${reader} PRIVATE READER=read_${reader} _GLIBCXX_ASSERTIONS)
  target_compile_options(fuzz_${reader} PRIVATE -O1 -gline-tables-only ${sanitizers})
  target_link_options(fuzz_${reader} PRIVATE ${sanitizers})
  target_link_libraries(fuzz_${reader} PRIVATE fmt::fmt)
endforeach()
