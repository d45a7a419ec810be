include_guard(GLOBAL)

# tilehal_find_hana(<folder> <missing>): sets <folder> to an include folder that has Boost.Hana, or
# <missing> to a message. Hana is only headers, so a cross build can use the host's.
function(tilehal_find_hana folder missing)
  find_path(TILEHAL_HANA_INCLUDE_DIR boost/hana.hpp
    HINTS ${Boost_INCLUDE_DIR} ${Boost_ROOT} ${BOOST_ROOT} ENV Boost_ROOT ENV BOOST_ROOT
    PATHS /usr/local/include /usr/include
    PATH_SUFFIXES include
    DOC "The folder that holds boost/hana.hpp"
    CMAKE_FIND_ROOT_PATH_BOTH)
  if(NOT EXISTS "${TILEHAL_HANA_INCLUDE_DIR}/boost/hana.hpp")
    set(${missing} "tilehal needs Boost.Hana's headers. Install them (on Debian, libboost-dev), \
or set TILEHAL_HANA_INCLUDE_DIR to the folder that holds boost/hana.hpp." PARENT_SCOPE)
    return()
  endif()

  set(found "${TILEHAL_HANA_INCLUDE_DIR}")
  if(CMAKE_CROSSCOMPILING)
    # The host's C library lies beside Boost, and would hide the target's.
    set(found "${CMAKE_BINARY_DIR}/tilehal-hana")
    file(MAKE_DIRECTORY "${found}")
    file(CREATE_LINK "${TILEHAL_HANA_INCLUDE_DIR}/boost" "${found}/boost" SYMBOLIC)
  endif()
  set(${folder} "${found}" PARENT_SCOPE)
  set(${missing} "" PARENT_SCOPE)
endfunction()
