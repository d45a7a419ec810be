# Packs INIT, TESTS, COMMAND and the libraries that they load, with DESCRIPTION and the modules in
# KERNEL, into the archive OUTPUT.
cmake_minimum_required(VERSION 3.25)
if(NOT EXISTS "${KERNEL}/vmlinuz")
  message("Skipped: there is no kernel.")
  return()
endif()

set(root "${OUTPUT}.root")
file(REMOVE_RECURSE "${root}")
foreach(folder dev proc sys tmp libraries lib64)
  file(MAKE_DIRECTORY "${root}/${folder}")
endforeach()
file(COPY_FILE "${INIT}" "${root}/init")
file(COPY_FILE "${TESTS}" "${root}/tests")
file(COPY_FILE "${COMMAND}" "${root}/tilehal")
file(COPY "${DESCRIPTION}" "${KERNEL}/uio.ko" "${KERNEL}/uio_pci_generic.ko" DESTINATION "${root}")

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${TESTS}" "${COMMAND}"
  RESOLVED_DEPENDENCIES_VAR libraries CONFLICTING_DEPENDENCIES_PREFIX conflicts)
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  file(COPY_FILE "${library}" "${root}/libraries/${name}")
endforeach()
file(COPY_FILE /lib64/ld-linux-x86-64.so.2 "${root}/lib64/ld-linux-x86-64.so.2")

execute_process(COMMAND find . COMMAND "${CPIO}" --quiet -o -H newc -R 0:0
  WORKING_DIRECTORY "${root}" OUTPUT_FILE "${OUTPUT}" COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE_RECURSE "${root}")
