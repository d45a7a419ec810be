if(NOT TARGET tilehal_cli)
  return()
endif()

tilehal_add_test(json json_test.cpp)
target_link_libraries(test_json PRIVATE tilehal_codegen)

# AMD's own file is not part of the project, so this is skipped unless the reference folder has it.
add_test(NAME reference.json COMMAND test_json --no-skip --test-suite=reference)
set_tests_properties(reference.json PROPERTIES SKIP_RETURN_CODE 77)
