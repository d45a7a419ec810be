if(NOT TARGET tilehal_cli)
  return()
endif()

tilehal_add_test(convert convert_test.cpp ../../read/svd/use_all.cpp)
target_link_libraries(test_convert PRIVATE tilehal_codegen)
target_compile_definitions(test_convert PRIVATE
  TILEHAL_COMMAND_PATH="$<TARGET_FILE:tilehal_cli>"
  COMPILER="${CMAKE_CXX_COMPILER}")
add_dependencies(test_convert tilehal_cli)
