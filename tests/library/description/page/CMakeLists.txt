tilehal_add_test(pages reader_test.cpp)

if(TARGET tilehal_cli)
  tilehal_add_test(reference.pages reference_test.cpp)
  target_compile_definitions(test_reference_pages PRIVATE
    TILEHAL_COMMAND_PATH="$<TARGET_FILE:tilehal_cli>"
    COMPILER="${CMAKE_CXX_COMPILER}")
  add_dependencies(test_reference_pages tilehal_cli)
endif()
