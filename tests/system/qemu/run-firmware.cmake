# Runs IMAGE on QEMU's micro:bit and checks what it prints, and what the image must not contain.
cmake_minimum_required(VERSION 3.25)
execute_process(
  COMMAND "${QEMU}" -accel tcg -M microbit -nic none -display none -monitor none -serial stdio
          -semihosting-config enable=on,target=native -kernel "${IMAGE}"
  INPUT_FILE /dev/null OUTPUT_VARIABLE output RESULT_VARIABLE status TIMEOUT 120)
if(NOT status EQUAL 0 OR NOT output STREQUAL "uart: ok\ngpio: ok\ntimers: ok\nrefused: pin\n")
  message(FATAL_ERROR "The firmware ended with ${status}, and printed:\n${output}")
endif()

execute_process(COMMAND "${READELF}" --wide --section-headers --symbols "${IMAGE}"
  OUTPUT_VARIABLE contents COMMAND_ERROR_IS_FATAL ANY)
set(heap "malloc|_sbrk|_Zn[wa]j")
set(constructors "\\.init_array|_GLOBAL__sub_I|__cxa_guard|atexit")
set(exceptions "\\.ARM\\.ex(idx|tab)|\\.eh_frame|__cxa_|_Unwind|personality")
if(NOT contents MATCHES "FUNC +GLOBAL +DEFAULT +1 reset")
  message(FATAL_ERROR "The image's symbols cannot be read:\n${contents}")
elseif(contents MATCHES "${heap}|${constructors}|${exceptions}")
  message(FATAL_ERROR "The image has ${CMAKE_MATCH_0}:\n${contents}")
endif()
