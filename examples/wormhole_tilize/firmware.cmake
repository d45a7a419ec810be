# wormhole_firmware(<name> <source> [<compiler option>...]) is tilehal_add_tensix_firmware for
# Wormhole, under the name that it had in release 0.1. WORMHOLE_FIRMWARE_TOOLS says whether it works.

tilehal_find_tensix_tools(WORMHOLE_FIRMWARE_TOOLS)

function(wormhole_firmware name source)
  tilehal_add_tensix_firmware(${name} "${source}" CHIP wormhole OPTIONS ${TILEHAL_WARNINGS} ${ARGN})
endfunction()
