# Passes if compiling SOURCE fails with the message that its first line expects: "// expect: REGEX".
# Where Clang's words differ from GCC's, a line "// expect from clang: REGEX" gives them. GCC is also
# held to the length of its error, and to the line that the words are on.
set(most_lines 15)

set(ENV{LC_ALL} C)
execute_process(COMMAND "${COMPILER}" -std=c++20 -fsyntax-only -Werror=unused-result
  -Werror=unused-value ${INCLUDES} "${SOURCE}" RESULT_VARIABLE status ERROR_VARIABLE output)
if(NOT status EQUAL 1)
  message(FATAL_ERROR "the compiler did not refuse the mistake (${status}):\n${output}")
endif()

file(READ "${SOURCE}" source)
if(COMPILER_ID MATCHES "Clang" AND source MATCHES "\n// expect from clang: ([^\n]+)")
  set(expected "${CMAKE_MATCH_1}")
elseif(source MATCHES "^// expect: ([^\n]+)")
  set(expected "${CMAKE_MATCH_1}")
else()
  message(FATAL_ERROR "${SOURCE} must start with \"// expect: \" and the error's words")
endif()
# Clang 19 prints the names and the overlay line in pieces, and then the reason.
if(output MATCHES "error: [^\n]*'holds_for<[^\n]*")
  string(REGEX REPLACE "\"}, string_constant<[^>]*>{\"" "" line "${CMAKE_MATCH_0}")
  string(REGEX REPLACE ": |\\.\\*" ";" parts "${expected}")
  foreach(part IN LISTS parts)
    if(NOT line MATCHES "${part}")
      message(FATAL_ERROR "expected \"${part}\" on the first error's line in:\n${output}")
    endif()
  endforeach()
  return()
endif()
if(NOT output MATCHES "${expected}")
  message(FATAL_ERROR "expected \"${expected}\" in:\n${output}")
endif()
if(NOT COMPILER_ID STREQUAL "GNU")
  return()
endif()

# Where a message names a register or a range, it does so on the first line that says "error:".
string(REGEX MATCH "error: [^\n]*" first_error "${output}")
set(named "${expected}")
set(counted "${output}")
if(COMPILER_VERSION VERSION_GREATER_EQUAL 14)
  # It gives the reason for refusing a constant in a second error, quotes the source at each step that
  # led to an error, and explains a constraint at more length.
  string(REGEX REPLACE "^constant_is_[a-z_]*" "" named "${expected}")
  string(REGEX REPLACE "\n +[0-9+]* \\|[^\n]*" "" counted "${output}")
  set(most_lines 20)
endif()
if(expected MATCHES "^[A-Z][^ ]*: |^constant_is_.*\\*" AND NOT first_error MATCHES "${named}")
  message(FATAL_ERROR "expected \"${named}\" on the first error's line in:\n${output}")
endif()
string(REGEX MATCHALL "\n" lines "${counted}")
list(LENGTH lines count)
if(count GREATER most_lines)
  message(FATAL_ERROR "the error has ${count} lines, over ${most_lines}:\n${output}")
endif()
