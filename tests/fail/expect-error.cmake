# Passes if compiling SOURCE fails with the message that its first line expects, in few lines.
# Only GCC is held to the words and the length; another compiler must just refuse the file.
set(most_lines 15)

set(ENV{LC_ALL} C)
execute_process(COMMAND "${COMPILER}" -std=c++20 -fsyntax-only -Werror=unused-result ${INCLUDES}
  "${SOURCE}" RESULT_VARIABLE status ERROR_VARIABLE output)
if(NOT status EQUAL 1)
  message(FATAL_ERROR "the compiler did not refuse the mistake (${status}):\n${output}")
endif()
if(NOT COMPILER_ID STREQUAL "GNU")
  return()
endif()

file(STRINGS "${SOURCE}" expected LIMIT_COUNT 1 REGEX "^// expect: ")
string(REPLACE "// expect: " "" expected "${expected}")
if(expected STREQUAL "" OR NOT output MATCHES "${expected}")
  message(FATAL_ERROR "expected \"${expected}\" in:\n${output}")
endif()
# Where a message names a register or a range, it does so on the first line that says "error:".
string(REGEX MATCH "error: [^\n]*" first_error "${output}")
if(expected MATCHES "^[A-Z][^ ]*: |^constant_is_.*\\*" AND NOT first_error MATCHES "${expected}")
  message(FATAL_ERROR "expected \"${expected}\" on the first error's line in:\n${output}")
endif()
string(REGEX MATCHALL "\n" lines "${output}")
list(LENGTH lines count)
if(count GREATER most_lines)
  message(FATAL_ERROR "the error has ${count} lines, over ${most_lines}:\n${output}")
endif()
