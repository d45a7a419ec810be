# What the consumer tests share. Each starts with a copy of the project in an empty folder.
cmake_policy(VERSION 3.25)

set(source "${WORK}/my project")
set(binary "${WORK}/my build")
file(REMOVE_RECURSE "${WORK}")
file(COPY "${CMAKE_CURRENT_LIST_DIR}/project/" DESTINATION "${source}")

# Runs a command, and sets `status` and `output`. File times move in steps, and a build tool misses
# an edit that is no newer than its last output. So this returns only after the next step.
function(execute)
  execute_process(COMMAND ${ARGN} RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  file(TOUCH "${WORK}/finished" "${WORK}/now")
  while("${WORK}/finished" IS_NEWER_THAN "${WORK}/now") # true of equal times too
    file(TOUCH "${WORK}/now")
  endwhile()
  return(PROPAGATE status output)
endfunction()

# Runs a command that must succeed, and sets `output` to what it printed.
function(run)
  execute(${ARGN})
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${ARGN} gave ${status}:\n${output}")
  endif()
  return(PROPAGATE output)
endfunction()

# Runs a command that must fail, and print something that matches `pattern`.
function(run_failing pattern)
  execute(${ARGN})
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
set(without_boost "-DTILEHAL_HANA_INCLUDE_DIR=${WORK}/nowhere")
set(build "${CMAKE_COMMAND}" --build "${binary}" --parallel 1)
