# Builds stepping.cpp with FLAGS, and drives it with gdb on QEMU's micro:bit. Each of the four
# modify lines turns one more pin into an output, so the pins show which accesses have been made.
cmake_minimum_required(VERSION 3.25)
set(source "${CMAKE_CURRENT_LIST_DIR}/stepping.cpp")
set(board "${TOP}/examples/microbit")
execute_process(COMMAND "${TOP}/scripts/cross-compile" cortex-m0 gcc -std=c++20 -g ${FLAGS}
  -fno-rtti -ffunction-sections "-I${board}" -nostdlib -Wl,--gc-sections -T "${board}/microbit.ld"
  "${board}/startup.cpp" "${source}" -lgcc -o "${IMAGE}"
  ERROR_VARIABLE said RESULT_VARIABLE status)
if(NOT status EQUAL 0 OR said)
  message(FATAL_ERROR "The firmware must build with no warning or note:\n${said}")
endif()

file(READ "${source}" text)
foreach(n RANGE 4)
  string(FIND "${text}" "// line ${n}" at)
  string(SUBSTRING "${text}" 0 ${at} before)
  string(REGEX MATCHALL "\n" breaks "\n${before}")
  list(LENGTH breaks line_${n})
endforeach()

# Runs `commands` in gdb. Sets `output`, and `stops` to what each `report` among them found.
function(debug commands)
  file(WRITE "${IMAGE}.gdb" "
    define report
      printf \"outputs %d at \", (*(int*)0x50000700 & 1) + (*(int*)0x50000704 & 1) + \
                                 (*(int*)0x50000708 & 1) + (*(int*)0x5000070C & 1)
      backtrace 1
    end
    set width 0
    ${SETTINGS}
    target remote | exec '${QEMU}' -accel tcg -M microbit -nic none -display none -monitor none \
      -serial none -semihosting-config enable=on,target=native -S -gdb stdio -kernel '${IMAGE}'
    ${commands}
    kill
  ")
  execute_process(COMMAND "${GDB}" -batch -nx -x "${IMAGE}.gdb" "${IMAGE}"
    OUTPUT_VARIABLE output ERROR_VARIABLE output TIMEOUT 60)
  string(REGEX REPLACE "[][;]" " " output "${output}")
  string(REGEX MATCHALL "outputs [0-9] at #0[^\n]*" stops "${output}")
  list(TRANSFORM stops REPLACE "outputs (.) at .* at ([^:]*/)?([^/:]*):([0-9]+)$" "\\1 \\3:\\4")
  return(PROPAGATE output stops)
endfunction()

foreach(n RANGE 3)
  list(APPEND each_line_before_its_access "${n} stepping.cpp:${line_${n}}")
  string(APPEND breakpoints "break stepping.cpp:${line_${n}}\n")
endforeach()

function(expect_each_line what commands)
  debug("${commands}")
  if(NOT stops STREQUAL each_line_before_its_access)
    message(SEND_ERROR "${what} stopped at ${stops}, not ${each_line_before_its_access}:\n${output}")
  endif()
endfunction()

string(REPEAT "continue\nreport\n" 4 continuing)
expect_each_line(Breakpoints "${breakpoints}${continuing}")
foreach(command next step)
  string(REPEAT "${command}\nreport\n" 3 moving)
  expect_each_line(${command} "tbreak stepping.cpp:${line_0}\ncontinue\nreport\n${moving}")
endforeach()

debug("break stepping.cpp:${line_4}\ncontinue\nprint seen")
string(TOLOWER "${output}" output)
if(NOT output MATCHES "dir = (1|[^,]*output).*input = (1|[^,]*disconnect).*pull = (0|[^,]*disabled)")
  message(SEND_ERROR "gdb did not print the snapshot's fields:\n${output}")
endif()
