# Programs that use only what the manual shows. A change that breaks one needs an upgrade step in
# CHANGELOG.md.
tilehal_add_kernel(manual_earlier earlier_kernel.cpp ARGS 2)
tilehal_add_kernel(manual_later later_kernel.cpp DEFINES ROWS_OF_TILES=1 FLOAT32_BUFFERS 2
  NAMED_ARGS width=2 NAMED_RUNTIME_ARGS strips NAMED_COMMON_ARGS key NAMED_BUFFERS in=0 out=16)
tilehal_add_kernel(manual_for_chip earlier_kernel.cpp ARGS 2 CHIP blackhole)
foreach(kernel manual_earlier manual_later manual_for_chip)
  tilehal_own_target(${kernel})
endforeach()

set(stored "${CMAKE_CURRENT_SOURCE_DIR}/../compatibility_files")
tilehal_add_command_test(manual registers.cpp engines.cpp command.cpp c_header.cpp)
target_link_libraries(test_manual PRIVATE manual_earlier manual_later manual_for_chip)
tilehal_generate(test_manual NAME kept INPUTS "${stored}/kept.regs" OVERLAYS "${stored}/kept.overlay" STRICT)
tilehal_generate(test_manual NAME design INPUTS design.rdl
  INCLUDE_DIRS include DEFINES ROWS=2 TOP design TOP_ADDRESS base PARAMETERS COLUMNS=3 STRICT)

add_custom_command(OUTPUT kept_regs.h
  COMMAND tilehal_cli convert "${stored}/kept.regs" --name kept -o kept_regs.h
  DEPENDS tilehal_cli "${stored}/kept.regs"
  VERBATIM)
target_sources(test_manual PRIVATE kept_regs.h)
target_include_directories(test_manual SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
