if(NOT TARGET tilehal_cli)
  return()
endif()
tilehal_add_test(html html_test.cpp)
target_compile_definitions(test_html PRIVATE TILEHAL_CLI="$<TARGET_FILE:tilehal_cli>")
add_dependencies(test_html tilehal_cli)

add_test(NAME html.browser COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/in-browser" $<TARGET_FILE:tilehal_cli>)
set_tests_properties(html.browser PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
