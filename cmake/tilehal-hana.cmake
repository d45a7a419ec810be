include_guard(GLOBAL)

# tilehal_add_hana_target([GLOBAL]): adds tilehal::hana, which is the library with Boost.Hana, if
# Hana is found. Hana is only headers, so a cross build can use the host's.
function(tilehal_add_hana_target)
  find_path(TILEHAL_HANA_INCLUDE_DIR boost/hana.hpp
    HINTS ${Boost_INCLUDE_DIR} ${Boost_ROOT} ${BOOST_ROOT} ENV Boost_ROOT ENV BOOST_ROOT
    PATHS /usr/local/include /usr/include
    PATH_SUFFIXES include
    DOC "The folder that holds boost/hana.hpp"
    CMAKE_FIND_ROOT_PATH_BOTH)
  set(folder "${TILEHAL_HANA_INCLUDE_DIR}")
  if(NOT EXISTS "${folder}/boost/hana.hpp")
    return()
  endif()

  if(CMAKE_CROSSCOMPILING AND EXISTS "${folder}/stdio.h")
    # The host's C library lies beside Boost, and would hide the target's.
    set(folder "${CMAKE_BINARY_DIR}/tilehal-hana")
    file(MAKE_DIRECTORY "${folder}")
    file(CREATE_LINK "${TILEHAL_HANA_INCLUDE_DIR}/boost" "${folder}/boost" SYMBOLIC)
  endif()
  add_library(tilehal::hana INTERFACE IMPORTED ${ARGN})
  target_include_directories(tilehal::hana SYSTEM INTERFACE "${folder}")
  target_link_libraries(tilehal::hana INTERFACE tilehal::tilehal)
endfunction()
