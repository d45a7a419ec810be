if(NOT TARGET tilehal_cli)
  return()
endif()

tilehal_add_test(svd reader_test.cpp defects_test.cpp)
target_link_libraries(test_svd PRIVATE tilehal_codegen)
