# The installed tree. The library is only headers, so its package lies under share/ and suits every
# architecture: a firmware build finds the one that was installed for the host.

include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_DATADIR}/cmake/tilehal")

install(DIRECTORY include/ TYPE INCLUDE)
install(TARGETS tilehal tilehal_vendor EXPORT tilehal-targets)
install(EXPORT tilehal-targets NAMESPACE tilehal:: DESTINATION "${package_folder}")

if(TILEHAL_BUILD_CLI)
  set_target_properties(tilehal_cli PROPERTIES EXPORT_NAME cli)
  install(TARGETS tilehal_cli EXPORT tilehal-cli-targets)
  # A build can use only a command that runs on its host. So the file is named after the system,
  # and a cross build for another processor of this system, such as a board's, leaves it out.
  if(NOT CMAKE_CROSSCOMPILING OR NOT CMAKE_SYSTEM_NAME STREQUAL CMAKE_HOST_SYSTEM_NAME)
    install(EXPORT tilehal-cli-targets NAMESPACE tilehal:: DESTINATION "${package_folder}"
      FILE tilehal-cli-${CMAKE_SYSTEM_NAME}.cmake)
  endif()
endif()

write_basic_package_version_file(tilehal-config-version.cmake
  COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES
    cmake/tilehal-config.cmake cmake/tilehal-generate.cmake cmake/tilehal-hana.cmake
    cmake/tilehal-tensix.cmake
    "${PROJECT_BINARY_DIR}/tilehal-config-version.cmake"
  DESTINATION "${package_folder}")

block()
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX
    BASE_DIRECTORY "${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig" OUTPUT_VARIABLE prefix_from_pc)
  cmake_path(APPEND pc_includedir "\${prefix}" "${CMAKE_INSTALL_INCLUDEDIR}")
  configure_file(cmake/tilehal.pc.in tilehal.pc @ONLY)
endblock()
install(FILES "${PROJECT_BINARY_DIR}/tilehal.pc" DESTINATION "${CMAKE_INSTALL_DATADIR}/pkgconfig")

# The manual links to the examples, so they go with it.
install(FILES CHANGELOG.md CONTRIBUTING.md LICENSE README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

# The licences of the libraries inside a standalone command ask to travel with it.
if(TILEHAL_STANDALONE AND TILEHAL_BUILD_CLI)
  foreach(package libcli11-dev libfmt-dev libpcre2-dev libpugixml-dev libutfcpp-dev
                  nlohmann-json3-dev tao-pegtl-dev)
    install(FILES "/usr/share/doc/${package}/copyright" OPTIONAL
      DESTINATION "${CMAKE_INSTALL_DOCDIR}/licences" RENAME ${package}.txt)
  endforeach()
endif()
