# What the consumer tests share. Each starts with a copy of the project in an empty folder.
cmake_policy(VERSION 3.25)

set(source "${WORK}/my project")
set(binary "${WORK}/my build")
file(REMOVE_RECURSE "${WORK}")
file(COPY "${CMAKE_CURRENT_LIST_DIR}/project/" DESTINATION "${source}")

# Runs a command that must succeed, and sets `output` to what it printed.
function(run)
  execute_process(COMMAND ${ARGN} RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${ARGN} gave ${status}:\n${output}")
  endif()
  return(PROPAGATE output)
endfunction()

# Runs a command that must fail, and print something that matches `pattern`.
function(run_failing pattern)
  execute_process(COMMAND ${ARGN} RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(status EQUAL 0 OR NOT output MATCHES "${pattern}")
    message(FATAL_ERROR "${ARGN} should fail with \"${pattern}\", and gave ${status}:\n${output}")
  endif()
  return(PROPAGATE output)
endfunction()

function(expect_output pattern)
  if(NOT output MATCHES "${pattern}")
    message(FATAL_ERROR "Expected \"${pattern}\" in:\n${output}")
  endif()
endfunction()

# The package must ask for none of the command's libraries.
set(configure "${CMAKE_COMMAND}" -S "${source}" -B "${binary}" -G "${GENERATOR}"
  "-DCMAKE_PREFIX_PATH=${PREFIX}" "-DCMAKE_RUNTIME_OUTPUT_DIRECTORY=$<1:${binary}>")
foreach(library CLI11 fmt pegtl pugixml nlohmann_json doctest)
  list(APPEND configure -DCMAKE_DISABLE_FIND_PACKAGE_${library}=ON)
endforeach()
set(build "${CMAKE_COMMAND}" --build "${binary}" --parallel 1)
