find_package(nlohmann_json REQUIRED)

tilehal_add_test(aie.drivers descriptor_test.cpp maps_test.cpp operation_test.cpp)

tilehal_add_test(reference.ai_engine reference/reference_test.cpp)
target_link_libraries(test_reference_ai_engine PRIVATE nlohmann_json::nlohmann_json)

# The limits are for g++ -O2, whatever compiler and flags this build has.
add_test(NAME aie.cost
  COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/cost/measure.sh" "${CMAKE_CURRENT_BINARY_DIR}/cost"
    "-I${PROJECT_SOURCE_DIR}/include")
set_tests_properties(aie.cost PROPERTIES SKIP_RETURN_CODE 77 LABELS own-compiler)

# Gives those sources the project's warnings, as firmware compiles them.
add_library(aie_freestanding OBJECT cost/operations.cpp cost/main.cpp freestanding.cpp)
tilehal_own_target(aie_freestanding)
set_source_files_properties(cost/operations.cpp freestanding.cpp
  PROPERTIES COMPILE_OPTIONS "-ffreestanding;-fno-exceptions;-fno-rtti")
