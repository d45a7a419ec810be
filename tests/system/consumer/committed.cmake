# A project that commits its headers needs no command in its build.
include("${CMAKE_CURRENT_LIST_DIR}/steps.cmake")

# The headers are the same wherever the project lies, so a colleague's run changes nothing.
file(COPY "${source}/" DESTINATION "${WORK}/elsewhere")
foreach(folder "${source}" "${WORK}/elsewhere")
  run("${PREFIX}/bin/tilehal" generate "${folder}/register files" --overlay "${folder}/fixes.overlay"
    --name board -o "${folder}/generated")
endforeach()
run(diff -r "${source}/generated" "${WORK}/elsewhere/generated")

file(COPY "${PREFIX}/include/tilehal" DESTINATION "${source}/third_party")
run("${CXX}" -std=c++20 "-I${source}/third_party" "-I${source}/generated" "${source}/uart_test.cpp"
  -o "${WORK}/uart_test")
run("${WORK}/uart_test")
