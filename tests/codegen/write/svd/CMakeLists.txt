if(NOT TARGET tilehal_cli)
  return()
endif()

tilehal_add_test(svd_writer writer_test.cpp)
target_link_libraries(test_svd_writer PRIVATE tilehal_codegen)
