# Fails if the Wormhole firmware ELF could load from bytes that a store still in its queue covers
# from another start address. The queue is empty after three more stores, and aligned words overlap
# only if they start together. So it is enough that three word stores stand right before each narrow
# load, with no way to jump past them, and right after each narrow store.
execute_process(COMMAND "${OBJDUMP}" -d --no-show-raw-insn "${ELF}" OUTPUT_VARIABLE code
  COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[0-9a-f]+:\t[^\n]*" instructions "${code}")

set(guards "")   # the addresses of the stores to -4(sp) that came last in a row
set(owed 0)      # how many of them a narrow store still needs
set(narrow 0)
foreach(instruction IN LISTS instructions)
  string(REGEX MATCH "^[0-9a-f]+" address "${instruction}")
  if(instruction MATCHES "\tsw\tzero,-4\\(sp\\)")
    list(PREPEND guards ${address})
    math(EXPR owed "${owed} - 1")
    continue()
  endif()
  if(owed GREATER 0)
    message(FATAL_ERROR "hazard: a narrow store is too close before ${instruction}")
  endif()
  if(instruction MATCHES "\tl[bh]u?\t")
    math(EXPR narrow "${narrow} + 1")
    list(LENGTH guards count)
    if(count LESS 3)
      message(FATAL_ERROR "hazard: nothing empties the store queue before ${instruction}")
    endif()
    list(GET guards 0 third)
    list(GET guards 1 second)
    if(code MATCHES "[\t,](${second}|${third}|${address}) <")
      message(FATAL_ERROR "hazard: a jump goes past the stores before ${instruction}")
    endif()
  elseif(instruction MATCHES "\ts[bh]\t")
    math(EXPR narrow "${narrow} + 1")
    set(owed 3)
  endif()
  set(guards "")
endforeach()
if(narrow EQUAL 0)
  message(FATAL_ERROR "no narrow access was recognized, so nothing was checked")
endif()
message(STATUS "all ${narrow} narrow accesses are guarded")
