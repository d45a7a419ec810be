# tilehal_add_reader_reference_test(<format>): the test reference.<format>, from the current folder's
# reference_test.cpp. It runs the command and the compiler.
function(tilehal_add_reader_reference_test format)
  tilehal_add_test(reference.${format} reference_test.cpp)
  target_compile_definitions(test_reference_${format} PRIVATE
    TILEHAL_COMMAND_PATH="$<TARGET_FILE:tilehal_cli>"
    COMPILER="${CMAKE_CXX_COMPILER}")
  add_dependencies(test_reference_${format} tilehal_cli)
endfunction()
