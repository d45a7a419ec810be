# What find_package(tilehal) reads. Every path is relative to this file, so the prefix can move.
# The one component, `cli`, is the command.

if(CMAKE_VERSION VERSION_LESS 3.25)
  set(tilehal_FOUND FALSE)
  set(tilehal_NOT_FOUND_MESSAGE "tilehal needs CMake 3.25 or later.")
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/tilehal-hana.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/tilehal-generate.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/tilehal-tensix.cmake")

tilehal_find_hana(tilehal_hana tilehal_NOT_FOUND_MESSAGE)
if(tilehal_NOT_FOUND_MESSAGE)
  set(tilehal_FOUND FALSE)
  return()
endif()

if(NOT TARGET tilehal::tilehal)
  include("${CMAKE_CURRENT_LIST_DIR}/tilehal-targets.cmake")
  target_include_directories(tilehal::tilehal SYSTEM INTERFACE "${tilehal_hana}")
endif()
if(NOT TARGET tilehal::cli)
  include("${CMAKE_CURRENT_LIST_DIR}/tilehal-cli-targets.cmake" OPTIONAL)
endif()
if(TARGET tilehal::cli)
  set(tilehal_cli_FOUND TRUE)
endif()

foreach(tilehal_component IN LISTS tilehal_FIND_COMPONENTS)
  if(tilehal_FIND_REQUIRED_${tilehal_component} AND NOT tilehal_${tilehal_component}_FOUND)
    set(tilehal_FOUND FALSE)
    set(tilehal_NOT_FOUND_MESSAGE "This tilehal has no component \"${tilehal_component}\".")
  endif()
endforeach()
