# Fails if FIRMWARE.bin has more than LIMIT bytes, or if FIRMWARE.elf makes an indirect call other
# than the one to the failure handler.
file(SIZE "${FIRMWARE}.bin" size)
message(STATUS "${size} of ${LIMIT} bytes")
if(size GREATER LIMIT)
  message(FATAL_ERROR "the image is too large")
endif()

execute_process(COMMAND "${OBJDUMP}" -d "${FIRMWARE}.elf" OUTPUT_VARIABLE code
  COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "\t(jalr|jr)\t" indirect "${code}")
list(LENGTH indirect count)
if(NOT count EQUAL 1)
  message(FATAL_ERROR "the firmware has ${count} indirect calls")
endif()
