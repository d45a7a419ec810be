if(NOT TARGET tilehal_cli)
  return()
endif()
tilehal_add_command_test(diff diff_test.cpp)

tilehal_add_test(diff_property property_test.cpp)
target_link_libraries(test_diff_property PRIVATE tilehal_codegen)
