set(includes
  "-I${PROJECT_SOURCE_DIR}/include"
  "-I${PROJECT_SOURCE_DIR}/tests"
  "-I$<JOIN:$<TARGET_PROPERTY:sample_device,INTERFACE_INCLUDE_DIRECTORIES>,$<SEMICOLON>-I>")
file(GLOB mistakes CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS mistakes)
  cmake_path(GET source STEM name)
  add_test(NAME fail.${name}
    COMMAND "${CMAKE_COMMAND}" "-DCOMPILER=${CMAKE_CXX_COMPILER}"
            "-DCOMPILER_ID=${CMAKE_CXX_COMPILER_ID}" "-DCOMPILER_VERSION=${CMAKE_CXX_COMPILER_VERSION}"
            "-DINCLUDES=${includes}" "-DSOURCE=${source}"
            -P "${CMAKE_CURRENT_SOURCE_DIR}/expect-error.cmake")
endforeach()
