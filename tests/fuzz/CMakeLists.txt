# libFuzzer targets for the readers; docs/pages.md says how to run them. They are built only when
# asked for.
if(NOT TARGET tilehal_cli)
  return()
endif()

find_package(fmt REQUIRED)
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
set(writer "${PROJECT_SOURCE_DIR}/codegen/write/regs")
foreach(reader page regs)
  set(target fuzz_${reader})
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    add_executable(${target} EXCLUDE_FROM_ALL fuzzer.cpp "${writer}/words.cpp" "${writer}/writer.cpp")
    target_compile_options(${target} PRIVATE -O1 -gline-tables-only ${sanitizers})
    target_link_options(${target} PRIVATE ${sanitizers})
  else() # only Clang has libFuzzer, but the linter still needs the flags
    add_library(${target} OBJECT EXCLUDE_FROM_ALL fuzzer.cpp)
  endif()
  tilehal_own_target(${target})
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/codegen")
  target_compile_definitions(${target} PRIVATE READER=read_${reader} _GLIBCXX_ASSERTIONS)
  target_link_libraries(${target} PRIVATE fmt::fmt)
endforeach()
