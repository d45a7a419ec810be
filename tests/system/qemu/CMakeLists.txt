# The core's own registers, on QEMU's Cortex-M0. The firmware has its own compiler.
find_program(TILEHAL_ARM_CXX arm-none-eabi-g++)
find_program(TILEHAL_QEMU_ARM qemu-system-arm)
set(image "${CMAKE_CURRENT_BINARY_DIR}/core.elf")
add_test(NAME qemu.core COMMAND "${TILEHAL_QEMU_ARM}" -accel tcg -M microbit -nic none -display none
  -monitor none -serial null -semihosting-config enable=on,target=native -kernel "${image}")
set_tests_properties(qemu.core PROPERTIES LABELS own-compiler TIMEOUT 120)
if(TILEHAL_ARM_CXX AND TILEHAL_QEMU_ARM)
  add_custom_command(OUTPUT "${image}"
    COMMAND "${TILEHAL_ARM_CXX}" -std=c++20 -Os -mthumb -mcpu=cortex-m0 ${TILEHAL_WARNINGS}
            -ffreestanding -fno-exceptions -fno-rtti "-I${PROJECT_SOURCE_DIR}/include" -nostdlib
            -T "${CMAKE_CURRENT_SOURCE_DIR}/core.ld" -MMD -MF "${image}.d"
            "${CMAKE_CURRENT_SOURCE_DIR}/core_firmware.cpp" -o "${image}"
    DEPENDS core_firmware.cpp core.ld
    DEPFILE "${image}.d"
    COMMENT "Building core.elf"
    VERBATIM)
  add_custom_target(qemu_core_firmware ALL DEPENDS "${image}")
else()
  set_tests_properties(qemu.core PROPERTIES DISABLED ON)
endif()

# qemu.cortex_m, which runs run-firmware.cmake, is declared beside its firmware in examples/microbit.
find_program(TILEHAL_QEMU_X86 qemu-system-x86_64)
find_program(TILEHAL_CPIO cpio)
find_program(TILEHAL_APT_GET apt-get)

# The guest runs this build's own programs, with their libraries and sanitizers.
if(NOT (TILEHAL_QEMU_X86 AND TILEHAL_CPIO AND TILEHAL_APT_GET AND TARGET tilehal_cli AND
        CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64))
  add_test(NAME qemu.devmem COMMAND false)
  set_tests_properties(qemu.devmem PROPERTIES DISABLED ON)
  return()
endif()

add_executable(qemu_guest_init init.cpp)
target_compile_options(qemu_guest_init PRIVATE ${TILEHAL_WARNINGS} -fno-sanitize=all)
target_link_options(qemu_guest_init PRIVATE -static -fno-sanitize=all)

add_executable(qemu_guest_tests guest.cpp guest_test.cpp)
tilehal_own_target(qemu_guest_tests)
tilehal_generate(qemu_guest_tests NAME edu INPUTS edu.regs STRICT)
target_link_libraries(qemu_guest_tests PRIVATE test_support)

set(kernel "${CMAKE_CURRENT_BINARY_DIR}/kernel")
set(initrd "${CMAKE_CURRENT_BINARY_DIR}/initrd")
tilehal_add_test(qemu.devmem devmem_test.cpp)
add_dependencies(test_qemu_devmem qemu_guest_init qemu_guest_tests tilehal_cli)
target_compile_definitions(test_qemu_devmem PRIVATE
  QEMU="${TILEHAL_QEMU_X86}" KERNEL="${kernel}/vmlinuz" INITRD="${initrd}")

add_test(NAME qemu.kernel COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${kernel}"
  -P "${CMAKE_CURRENT_SOURCE_DIR}/unpack-kernel.cmake")
add_test(NAME qemu.initrd COMMAND "${CMAKE_COMMAND}" "-DKERNEL=${kernel}" "-DOUTPUT=${initrd}"
  "-DINIT=$<TARGET_FILE:qemu_guest_init>" "-DTESTS=$<TARGET_FILE:qemu_guest_tests>"
  "-DCOMMAND=$<TARGET_FILE:tilehal_cli>" "-DDESCRIPTION=${CMAKE_CURRENT_SOURCE_DIR}/edu.regs"
  "-DCPIO=${TILEHAL_CPIO}" -P "${CMAKE_CURRENT_SOURCE_DIR}/pack-initrd.cmake")
set_tests_properties(qemu.kernel qemu.initrd PROPERTIES SKIP_REGULAR_EXPRESSION "^Skipped: ")
set_tests_properties(qemu.kernel PROPERTIES FIXTURES_SETUP guest_kernel)
set_tests_properties(qemu.initrd PROPERTIES FIXTURES_REQUIRED guest_kernel FIXTURES_SETUP guest)
set_tests_properties(qemu.devmem PROPERTIES FIXTURES_REQUIRED guest)
set_tests_properties(qemu.kernel qemu.initrd qemu.devmem PROPERTIES LABELS own-compiler)
