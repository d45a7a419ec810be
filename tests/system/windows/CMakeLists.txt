# The command for Windows, under Wine. TILEHAL_COMMAND is the same command for the host.
if(NOT (WIN32 AND CMAKE_CROSSCOMPILING_EMULATOR AND TILEHAL_COMMAND AND TARGET tilehal_cli))
  return()
endif()

add_test(NAME windows.same_bytes COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/same-bytes"
  "${TILEHAL_COMMAND}" $<TARGET_FILE:tilehal_cli>)
add_test(NAME windows.zip COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/use-zip" "${PROJECT_BINARY_DIR}")
set_tests_properties(windows.zip PROPERTIES SKIP_RETURN_CODE 77)
