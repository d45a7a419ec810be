if(NOT TARGET tilehal_cli)
  return()
endif()

tilehal_add_command_test(command command_test.cpp output_test.cpp)
target_link_libraries(test_command PRIVATE tilehal_codegen)
