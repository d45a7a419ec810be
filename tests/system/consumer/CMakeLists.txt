# Each test uses tilehal as a stranger's project would, from an installed prefix that has moved.
if(NOT TILEHAL_INSTALL OR NOT TILEHAL_BUILD_CLI)
  return()
endif()

# Gives that project's sources our warnings, and clang-tidy their flags.
add_library(consumer_sources OBJECT project/app.cpp project/firmware.cpp project/kernel.cpp
  project/uart_test.cpp)
tilehal_own_target(consumer_sources)
target_link_libraries(consumer_sources PRIVATE tilehal::vendor)
tilehal_generate(consumer_sources NAME board INPUTS "project/register files"
  OVERLAYS project/fixes.overlay)

find_program(TILEHAL_CORTEX_M_CXX arm-none-eabi-g++)
find_program(TILEHAL_PKG_CONFIG pkg-config)
find_program(TILEHAL_MESON meson)

set(prefix "${CMAKE_CURRENT_BINARY_DIR}/moved prefix")
function(add_consumer_test name)
  add_test(NAME consumer.${name}
    COMMAND "${CMAKE_COMMAND}" "-DBUILD=${PROJECT_BINARY_DIR}" "-DPREFIX=${prefix}"
      "-DWORK=${CMAKE_CURRENT_BINARY_DIR}/${name} work" "-DGENERATOR=${CMAKE_GENERATOR}"
      "-DCXX=${CMAKE_CXX_COMPILER}" "-DCXX_ID=${CMAKE_CXX_COMPILER_ID}"
      "-DVERSION=${PROJECT_VERSION}" "-DCONFIG=$<CONFIG>" "-DHANA=${TILEHAL_HANA_INCLUDE_DIR}"
      -P "${CMAKE_CURRENT_SOURCE_DIR}/${name}.cmake")
  set_tests_properties(consumer.${name} PROPERTIES SKIP_REGULAR_EXPRESSION "^skipped: " ${ARGN})
endfunction()

add_consumer_test(install FIXTURES_SETUP installed)
foreach(name host regenerate committed hana cortex_m pkg_config meson)
  add_consumer_test(${name} FIXTURES_REQUIRED installed)
endforeach()
set_tests_properties(consumer.cortex_m PROPERTIES LABELS own-compiler)
if(NOT TILEHAL_CORTEX_M_CXX)
  set_tests_properties(consumer.cortex_m PROPERTIES DISABLED TRUE)
endif()
if(NOT TILEHAL_PKG_CONFIG)
  set_tests_properties(consumer.pkg_config PROPERTIES DISABLED TRUE)
endif()
if(NOT TILEHAL_PKG_CONFIG OR NOT TILEHAL_MESON)
  set_tests_properties(consumer.meson PROPERTIES DISABLED TRUE)
endif()
