# Programs and files written against release 0.2. Later releases must pass them unedited.
tilehal_add_kernel(kernel_0_2_earlier earlier_kernel.cpp ARGS 2)
tilehal_add_kernel(kernel_0_2_later later_kernel.cpp DEFINES ROWS_OF_TILES=1 FLOAT32_BUFFERS 2
  NAMED_ARGS width=2 NAMED_RUNTIME_ARGS strips NAMED_COMMON_ARGS key NAMED_BUFFERS in=0 out=16)
tilehal_add_kernel(kernel_0_2_for_chip earlier_kernel.cpp ARGS 2 CHIP blackhole)
tilehal_own_target(kernel_0_2_for_chip)
tilehal_own_target(kernel_0_2_earlier)
tilehal_own_target(kernel_0_2_later)

tilehal_add_test(compatibility.release_0_2 registers.cpp engines.cpp command.cpp c_header.cpp)
target_link_libraries(test_compatibility_release_0_2
  PRIVATE kernel_0_2_earlier kernel_0_2_later kernel_0_2_for_chip)
tilehal_generate(test_compatibility_release_0_2 NAME kept INPUTS kept.regs OVERLAYS kept.overlay STRICT)
tilehal_generate(test_compatibility_release_0_2 NAME design INPUTS design.rdl
  INCLUDE_DIRS include DEFINES ROWS=2 TOP design TOP_ADDRESS base PARAMETERS COLUMNS=3 STRICT)

add_custom_command(OUTPUT kept_regs.h
  COMMAND tilehal_cli convert "${CMAKE_CURRENT_SOURCE_DIR}/kept.regs" --name kept -o kept_regs.h
  DEPENDS tilehal_cli kept.regs
  VERBATIM)
target_sources(test_compatibility_release_0_2 PRIVATE kept_regs.h)
target_include_directories(test_compatibility_release_0_2 SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_definitions(test_compatibility_release_0_2 PRIVATE
  TILEHAL_COMMAND="$<TARGET_FILE:tilehal_cli>")

# The headers in generated/ were written by release 0.2's command, from the same inputs as above.
tilehal_add_test(compatibility.header_0_2 registers.cpp)
target_include_directories(test_compatibility_header_0_2 PRIVATE generated)
