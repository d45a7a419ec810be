if(NOT TARGET tilehal_cli)
  return()
endif()

tilehal_add_test(ipxact reader_test.cpp)
target_link_libraries(test_ipxact PRIVATE tilehal_codegen)
tilehal_add_reader_reference_test(ipxact)
