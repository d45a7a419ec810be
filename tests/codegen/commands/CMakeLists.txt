if(NOT TARGET tilehal_cli)
  return()
endif()

tilehal_add_test(command command_test.cpp output_test.cpp)
target_link_libraries(test_command PRIVATE tilehal_codegen)
target_compile_definitions(test_command PRIVATE TILEHAL_COMMAND_PATH="$<TARGET_FILE:tilehal_cli>")
add_dependencies(test_command tilehal_cli)
