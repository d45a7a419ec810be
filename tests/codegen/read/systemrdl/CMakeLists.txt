if(NOT TARGET tilehal_cli)
  return()
endif()

tilehal_add_test(systemrdl reader_test.cpp faults_test.cpp)
target_link_libraries(test_systemrdl PRIVATE tilehal_codegen)
tilehal_add_reader_reference_test(systemrdl)
