tilehal_add_test(description checks_test.cpp names_test.cpp regs_test.cpp)
