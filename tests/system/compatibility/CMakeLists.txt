# A program written against release 0.1. Later releases must pass it unedited: add files, and change none.
tilehal_add_test(compatibility registers_0_1.cpp engines_0_1.cpp)
tilehal_generate(test_compatibility NAME kept INPUTS kept_0_1.regs STRICT)
