if(NOT TARGET tilehal_cli)
  return()
endif()

tilehal_add_test(svd reader_test.cpp defects_test.cpp accounting_test.cpp suggestions_test.cpp
  round_trip_test.cpp)
target_link_libraries(test_svd PRIVATE tilehal_codegen)

tilehal_add_test(svd.accesses accesses_test.cpp)
tilehal_generate(test_svd_accesses NAME misread INPUTS misread.svd)

tilehal_add_test(reference.svd reference_test.cpp use_all.cpp)
target_link_libraries(test_reference_svd PRIVATE tilehal_codegen)
target_compile_definitions(test_reference_svd PRIVATE
  TILEHAL_COMMAND_PATH="$<TARGET_FILE:tilehal_cli>"
  COMPILER="${CMAKE_CXX_COMPILER}"
  HANA_DIR="${TILEHAL_HANA_INCLUDE_DIR}")
add_dependencies(test_reference_svd tilehal_cli)
