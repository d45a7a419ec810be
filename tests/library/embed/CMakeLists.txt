set(description "${CMAKE_CURRENT_SOURCE_DIR}/../access/sample.regs")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${description}")
file(READ "${description}" text)
file(CONFIGURE OUTPUT generated/sample.regs.inc CONTENT "R\"regs(@text@)regs\"\n" @ONLY)

tilehal_add_test(embed regs_test.cpp sharing_test.cpp)
target_include_directories(test_embed PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_link_libraries(test_embed PRIVATE sample_device)
