include_guard(GLOBAL)
cmake_policy(VERSION 3.25)

set(TILEHAL_COMMAND "" CACHE FILEPATH "The tilehal command that tilehal_generate runs, if not its own")

# tilehal_generate(<target> NAME <n> INPUTS <input>... [OVERLAYS <file>...] [STRICT] [AS_STATED]
#                  [INCLUDE_DIRS <folder>...] [DEFINES <name>[=<text>]...] [TOP <addrmap>]
#                  [TOP_ADDRESS <address>|base] [PARAMETERS <name>=<value>...])
#
# Makes #include "<n>.hpp" and "<n>/<module>.hpp" work in <target> and in what links to it. An input
# is a file, a folder or a built-in device. The headers are made again when an input, an overlay, an
# included file, a folder's list of files or the command changes, or when one of them is deleted.
# STRICT turns warnings into errors. AS_STATED makes no guesses, for a file that is known to be
# complete. The last five are for SystemRDL, and PARAMETERS for IP-XACT too.
function(tilehal_generate target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "STRICT;AS_STATED" "NAME;TOP;TOP_ADDRESS"
    "INPUTS;OVERLAYS;INCLUDE_DIRS;DEFINES;PARAMETERS")
  if(NOT TARGET "${target}")
    message(FATAL_ERROR "tilehal_generate: \"${target}\" is no target; add it before this call.")
  endif()
  if(DEFINED arg_UNPARSED_ARGUMENTS OR NOT DEFINED arg_NAME OR NOT DEFINED arg_INPUTS)
    message(FATAL_ERROR "Usage: tilehal_generate(<target> NAME <n> INPUTS <input>... \
[OVERLAYS <file>...] [STRICT] [AS_STATED] [INCLUDE_DIRS <folder>...] [DEFINES <name>[=<text>]...] \
[TOP <addrmap>] [TOP_ADDRESS <address>|base] [PARAMETERS <name>=<value>...])")
  endif()
  if(NOT arg_NAME MATCHES "^[A-Za-z_][A-Za-z0-9_]*$")
    message(FATAL_ERROR "tilehal_generate: NAME \"${arg_NAME}\" is no C++ identifier.")
  endif()

  set(arguments "")
  set(files "")
  foreach(input IN LISTS arg_INPUTS)
    _tilehal_add_input("${input}")
  endforeach()
  foreach(overlay IN LISTS arg_OVERLAYS)
    list(APPEND arguments --overlay)
    _tilehal_add_input("${overlay}")
  endforeach()
  if(arg_STRICT)
    list(APPEND arguments --strict)
  endif()
  if(arg_AS_STATED)
    list(APPEND arguments --as-stated)
  endif()
  foreach(folder IN LISTS arg_INCLUDE_DIRS)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    list(APPEND arguments "--include-dir=${folder}")
  endforeach()
  list(TRANSFORM arg_DEFINES PREPEND --define=)
  list(TRANSFORM arg_TOP PREPEND --top=)
  list(TRANSFORM arg_TOP_ADDRESS PREPEND --top-address=)
  list(TRANSFORM arg_PARAMETERS PREPEND --parameter=)
  list(APPEND arguments ${arg_DEFINES} ${arg_TOP} ${arg_TOP_ADDRESS} ${arg_PARAMETERS})

  # This file changes when a folder gains or loses a file, whatever that file's age.
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/generated/${target}")
  set(listing "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.${arg_NAME}.inputs")
  file(CONFIGURE OUTPUT "${listing}" CONTENT "@arguments@\n@files@\n" @ONLY)

  _tilehal_find_command(command maker)
  set(stamp "${folder}/${arg_NAME}.stamp")
  set(depfile "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.${arg_NAME}.d")
  add_custom_command(OUTPUT "${stamp}"
    BYPRODUCTS "${folder}/${arg_NAME}.hpp"
    COMMAND "${command}" generate ${arguments} --name "${arg_NAME}" -o "${folder}"
            --stamp --depfile "${depfile}"
    DEPFILE "${depfile}"
    DEPENDS "${command}" ${maker} ${files} "${listing}"
    COMMENT "Generating ${arg_NAME}.hpp"
    VERBATIM)
  add_custom_target(${target}_generate_${arg_NAME} DEPENDS "${stamp}")
  add_dependencies(${target} ${target}_generate_${arg_NAME})

  # Properties, as target_link_libraries would clash with a caller that uses its plain form.
  get_target_property(type ${target} TYPE)
  foreach(prefix "" INTERFACE_)
    if(prefix STREQUAL "" AND type STREQUAL "INTERFACE_LIBRARY")
      continue()
    endif()
    set_property(TARGET ${target} APPEND PROPERTY ${prefix}LINK_LIBRARIES tilehal::tilehal)
    set_property(TARGET ${target} APPEND PROPERTY
      ${prefix}INCLUDE_DIRECTORIES "$<BUILD_INTERFACE:${folder}>")
  endforeach()
endfunction()

# Adds an input to the caller's `arguments`, and what it is made of to the caller's `files`.
function(_tilehal_add_input input)
  cmake_path(ABSOLUTE_PATH input NORMALIZE OUTPUT_VARIABLE path)
  if(IS_DIRECTORY "${path}")
    string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${path}")
    file(GLOB contents LIST_DIRECTORIES false CONFIGURE_DEPENDS "${pattern}/[!.]*")
    list(APPEND files ${contents})
  elseif(EXISTS "${path}" OR input MATCHES "[./]")
    list(APPEND files "${path}")
  else()
    set(path "${input}") # a built-in device
  endif()
  list(APPEND arguments "${path}")
  return(PROPAGATE arguments files)
endfunction()

# Sets `command_out` to a tilehal command that runs on this machine, and `maker_out` to any target
# that builds it.
function(_tilehal_find_command command_out maker_out)
  set(${maker_out} "" PARENT_SCOPE)
  if(TILEHAL_COMMAND)
    set(command "${TILEHAL_COMMAND}")
  elseif(TARGET tilehal AND CMAKE_CROSSCOMPILING)
    _tilehal_build_for_host(command)
    set(${maker_out} tilehal_host_cli PARENT_SCOPE)
  elseif(TARGET tilehal::cli)
    set(command tilehal::cli)
  else()
    find_program(tilehal_on_path tilehal NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
    if(NOT tilehal_on_path)
      message(FATAL_ERROR "tilehal_generate needs the tilehal command. Build tilehal with \
TILEHAL_BUILD_CLI, put the command on the PATH, or name it in TILEHAL_COMMAND.")
    endif()
    set(command "${tilehal_on_path}")
  endif()
  set(${command_out} "${command}" PARENT_SCOPE)
endfunction()

# Builds the command from tilehal's sources with the host's default compiler.
function(_tilehal_build_for_host command_out)
  get_target_property(source tilehal SOURCE_DIR)
  get_target_property(binary tilehal BINARY_DIR)
  set(host "${binary}/host")
  set(command "${host}/tilehal")
  if(CMAKE_HOST_WIN32)
    string(APPEND command .exe)
  endif()
  set(${command_out} "${command}" PARENT_SCOPE)
  if(TARGET tilehal_host_cli)
    return()
  endif()

  set(host_cmake "${CMAKE_COMMAND}" -E env --unset=CXX --unset=CXXFLAGS --unset=LDFLAGS
    --unset=CMAKE_TOOLCHAIN_FILE "${CMAKE_COMMAND}")
  add_custom_command(OUTPUT "${host}/configured"
    COMMAND ${host_cmake} -S "${source}" -B "${host}" -G "${CMAKE_GENERATOR}"
            "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}" -DCMAKE_BUILD_TYPE=Release
            "-DCMAKE_RUNTIME_OUTPUT_DIRECTORY_RELEASE=${host}"
            -DTILEHAL_BUILD_TESTS=OFF -DTILEHAL_BUILD_BENCH=OFF -DTILEHAL_BUILD_EXAMPLES=OFF
    COMMAND "${CMAKE_COMMAND}" -E touch "${host}/configured"
    VERBATIM)
  add_custom_target(tilehal_host_cli
    COMMAND ${host_cmake} --build "${host}" --config Release --target tilehal_cli
    DEPENDS "${host}/configured"
    BYPRODUCTS "${command}"
    COMMENT "Building the tilehal command for the host"
    VERBATIM)
endfunction()
