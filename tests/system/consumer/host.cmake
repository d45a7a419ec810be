include("${CMAKE_CURRENT_LIST_DIR}/steps.cmake")

run(${configure} "-DCMAKE_CXX_COMPILER=${CXX}" ${without_boost})
run(${build})
run("${binary}/app")
expect_output("1024 of 1024")
