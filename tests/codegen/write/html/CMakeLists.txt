if(NOT TARGET tilehal_cli)
  return()
endif()
tilehal_add_command_test(html html_test.cpp)

add_test(NAME html.browser COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/in-browser" $<TARGET_FILE:tilehal_cli>
  "${CMAKE_CXX_COMPILER}")
set_tests_properties(html.browser PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300 LABELS own-compiler)
