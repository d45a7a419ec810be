tilehal_add_test(backend described.cpp mock_test.cpp mock_buses_test.cpp modes_test.cpp
  cortex_m_test.cpp expectation_test.cpp trace_test.cpp mapped_test.cpp
  mapped_tilize_test.cpp)

add_executable(test_backend_no_exceptions no_exceptions.cpp)
tilehal_own_target(test_backend_no_exceptions)
target_compile_options(test_backend_no_exceptions PRIVATE -fno-exceptions -fno-rtti)
add_test(NAME backend.no_exceptions COMMAND test_backend_no_exceptions)
set_tests_properties(backend.no_exceptions PROPERTIES
  PASS_REGULAR_EXPRESSION "handled: 8-bit read at 0x1000 .* uart.CTRL takes 32-bit")
