if(NOT TARGET tilehal_cli)
  return()
endif()

tilehal_add_test(svd reader_test.cpp defects_test.cpp accounting_test.cpp suggestions_test.cpp
  round_trip_test.cpp)
target_link_libraries(test_svd PRIVATE tilehal_codegen)

tilehal_add_test(svd.accesses accesses_test.cpp)
# This file is faulty on purpose, so its warnings go to a log and not among the build's own.
add_custom_command(OUTPUT generated/misread.stamp
  COMMAND tilehal_cli generate "${CMAKE_CURRENT_SOURCE_DIR}/misread.svd" --name misread -o generated
          --stamp 2> misread.log
  DEPENDS tilehal_cli misread.svd
  VERBATIM)
target_sources(test_svd_accesses PRIVATE generated/misread.stamp)
target_include_directories(test_svd_accesses PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")

tilehal_add_test(reference.svd reference_test.cpp use_all.cpp)
target_link_libraries(test_reference_svd PRIVATE tilehal_codegen)
target_compile_definitions(test_reference_svd PRIVATE
  TILEHAL_COMMAND_PATH="$<TARGET_FILE:tilehal_cli>"
  COMPILER="${CMAKE_CXX_COMPILER}")
add_dependencies(test_reference_svd tilehal_cli)
