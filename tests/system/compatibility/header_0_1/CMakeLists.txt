# The headers in generated/ were written by release 0.1's command, from kept_0_1.regs and
# every_construct.regs. Later releases must compile them unedited.
tilehal_add_test(compatibility.header_0_1 ../registers_0_1.cpp every_construct_0_1.cpp)
target_include_directories(test_compatibility_header_0_1 PRIVATE generated)
