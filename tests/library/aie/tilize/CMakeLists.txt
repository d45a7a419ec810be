tilehal_add_test(aie.tilize aie1.cpp aie_ml.cpp)

add_library(aie_tilize_firmware OBJECT firmware.cpp)
tilehal_own_target(aie_tilize_firmware)
target_compile_options(aie_tilize_firmware PRIVATE
  -Os -ffreestanding -fno-exceptions -fno-rtti -fno-sanitize=all -fno-stack-protector)
add_test(NAME aie.tilize_freestanding COMMAND "${CMAKE_NM}" $<TARGET_OBJECTS:aie_tilize_firmware>)
set_tests_properties(aie.tilize_freestanding PROPERTIES
  PASS_REGULAR_EXPRESSION "T tilize_on_both"
  FAIL_REGULAR_EXPRESSION "_GLOBAL__sub_I; U _Z; U __cxa; U malloc")
