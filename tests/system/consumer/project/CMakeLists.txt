# A project that uses tilehal: a program for the host, or in a cross build, firmware.
cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

if(TILEHAL_URL)
  include(FetchContent)
  FetchContent_Declare(tilehal GIT_REPOSITORY "${TILEHAL_URL}" GIT_TAG "${TILEHAL_TAG}")
  FetchContent_MakeAvailable(tilehal)
elseif(TILEHAL_FOLDER)
  add_subdirectory("${TILEHAL_FOLDER}" tilehal)
else()
  find_package(tilehal 0.3 REQUIRED)
endif()

# CMake would make an installed package's headers system headers, and so hide their warnings.
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror)

if(CMAKE_CROSSCOMPILING)
  add_executable(firmware firmware.cpp)
  target_compile_options(firmware PRIVATE -Os -ffreestanding -fno-exceptions -fno-rtti)
  target_link_options(firmware PRIVATE -nostdlib -Wl,--entry=reset)
  tilehal_generate(firmware NAME board INPUTS "register files" OVERLAYS fixes.overlay)
else()
  add_executable(app app.cpp)
  target_link_libraries(app PRIVATE tilehal::tilehal)
  tilehal_generate(app NAME board INPUTS "register files" OVERLAYS fixes.overlay)

  add_library(kernel OBJECT kernel.cpp)
  target_link_libraries(kernel PRIVATE tilehal::vendor)
  target_link_libraries(app PRIVATE kernel)
endif()
