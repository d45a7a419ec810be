# Puts Debian's cloud kernel and its UIO modules in FOLDER. The package is unpacked, not installed.
# If the environment's TILEHAL_KERNEL_CACHE names a folder, the package is kept there and reused.
cmake_minimum_required(VERSION 3.25)
if(EXISTS "${FOLDER}/vmlinuz")
  return()
endif()

set(cache "$ENV{TILEHAL_KERNEL_CACHE}")
set(work "${FOLDER}/work")
file(REMOVE_RECURSE "${work}")
file(MAKE_DIRECTORY "${work}")

if(cache)
  file(GLOB packages "${cache}/linux-image-*.deb")
endif()
if(NOT packages)
  execute_process(COMMAND apt-cache depends linux-image-cloud-amd64
    OUTPUT_VARIABLE dependencies ERROR_VARIABLE problem)
  if(dependencies MATCHES "linux-image-[0-9][^ \n]*")
    execute_process(COMMAND apt-get download "${CMAKE_MATCH_0}" WORKING_DIRECTORY "${work}"
      RESULT_VARIABLE failed ERROR_VARIABLE problem)
    file(GLOB packages "${work}/*.deb")
  endif()
  if(failed OR NOT packages)
    message("Skipped: cannot download the kernel; try `apt-get update`.\n${problem}")
    return()
  endif()
  if(cache)
    cmake_path(GET packages FILENAME name)
    file(MAKE_DIRECTORY "${cache}")
    file(COPY_FILE "${packages}" "${cache}/partial")
    file(RENAME "${cache}/partial" "${cache}/${name}")
  endif()
endif()

list(GET packages -1 package)
execute_process(
  COMMAND dpkg-deb --fsys-tarfile "${package}"
  COMMAND tar -x --wildcards "*/vmlinuz-*" "*/uio.ko*" "*/uio_pci_generic.ko*"
  WORKING_DIRECTORY "${work}" COMMAND_ERROR_IS_FATAL ANY)
foreach(name uio.ko uio_pci_generic.ko vmlinuz) # the last marks the folder as complete
  file(GLOB_RECURSE found "${work}/${name}*")
  list(GET found 0 found)
  if(found MATCHES "\\.xz$")
    execute_process(COMMAND xz -dc "${found}" OUTPUT_FILE "${FOLDER}/${name}"
      COMMAND_ERROR_IS_FATAL ANY)
  else()
    file(RENAME "${found}" "${FOLDER}/${name}")
  endif()
endforeach()
file(REMOVE_RECURSE "${work}")
