tilehal_add_test(project project_test.cpp)
target_compile_definitions(test_project PRIVATE TILEHAL_COMMAND="$<TARGET_FILE:tilehal_cli>")
add_dependencies(test_project tilehal_cli)

add_test(NAME project.code_size
  COMMAND "${PROJECT_SOURCE_DIR}/bench/code_size/run" $<TARGET_FILE:tilehal_cli>)
set_tests_properties(project.code_size PROPERTIES SKIP_RETURN_CODE 77 LABELS own-compiler)

function(add_headers_test name mode)
  add_test(NAME project.headers.${name}
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/compile-headers" ${mode} "${TILEHAL_HANA_INCLUDE_DIR}"
            "${CMAKE_CXX_COMPILER}" ${TILEHAL_WARNINGS} ${ARGN})
endfunction()

add_headers_test(cxx23 together -std=c++2b)
add_headers_test(no_exceptions together -std=c++20 -fno-exceptions -fno-rtti)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_headers_test(libcxx together -std=c++20 -stdlib=libc++)
else()
  add_headers_test(alone alone -std=c++20)
  set_tests_properties(project.headers.alone PROPERTIES COST 1000 LABELS exhaustive)
endif()
