if(NOT TARGET tilehal_cli)
  return()
endif()

tilehal_add_test(c_writer writer_test.cpp)
target_link_libraries(test_c_writer PRIVATE tilehal_codegen)
target_compile_definitions(test_c_writer PRIVATE
  COMPILER="${CMAKE_CXX_COMPILER}")
