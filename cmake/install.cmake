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
  # A command built for another machine is of no use to the builds that find this package.
  if(NOT CMAKE_CROSSCOMPILING)
    install(EXPORT tilehal-cli-targets NAMESPACE tilehal:: DESTINATION "${package_folder}")
  endif()
endif()

# What works with one release works with every later one.
write_basic_package_version_file(tilehal-config-version.cmake
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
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
install(FILES CONTRIBUTING.md LICENSE README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)
