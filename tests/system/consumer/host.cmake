include("${CMAKE_CURRENT_LIST_DIR}/steps.cmake")

run(${configure} "-DCMAKE_CXX_COMPILER=${CXX}" ${without_boost})
run(${build})
run("${binary}/app")
expect_output("1024 of 1024")

# AS_STATED reaches the command, which then does not say that it guessed.
file(COPY "${CMAKE_CURRENT_LIST_DIR}/../../../examples/tutorial/stand-in.svd" DESTINATION "${source}")
file(APPEND "${source}/CMakeLists.txt" [=[
add_library(chip INTERFACE)
tilehal_generate(chip NAME guessed INPUTS stand-in.svd)
tilehal_generate(chip NAME stated INPUTS stand-in.svd AS_STATED)
]=])
run(${configure})
run(${build} --target chip_generate_guessed)
expect_output("suspect")
run(${build} --target chip_generate_stated)
if(output MATCHES "suspect")
  message(FATAL_ERROR "AS_STATED still made guesses:\n${output}")
endif()
