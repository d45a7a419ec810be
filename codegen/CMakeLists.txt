include(../cmake/command-libraries.cmake)

# Compiles the files that match `pattern` into the command; see support/embedded_file.hpp.
function(tilehal_embed function pattern)
  file(GLOB files CONFIGURE_DEPENDS "${pattern}")
  set(source "${CMAKE_CURRENT_BINARY_DIR}/generated/${function}.cpp")
  add_custom_command(OUTPUT "${source}"
    COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${source}" "-DFUNCTION=${function}" "-DFILES=${files}"
            -P "${CMAKE_CURRENT_SOURCE_DIR}/support/embed.cmake"
    DEPENDS ${files} support/embed.cmake
    COMMENT "Embedding ${pattern}"
    VERBATIM)
  set_source_files_properties("${source}" PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
  target_sources(tilehal_codegen PRIVATE "${source}")
endfunction()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources "${CMAKE_CURRENT_SOURCE_DIR}/main.cpp")
add_library(tilehal_codegen STATIC ${sources})
tilehal_embed(builtin_devices "devices/*.regs")
tilehal_embed(reference_page_files "write/html/page/*.*")
target_include_directories(tilehal_codegen PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(tilehal_codegen PUBLIC TILEHAL_MODEL_USES_STD_VECTOR)
target_link_libraries(tilehal_codegen
  PUBLIC tilehal::tilehal tilehal_fmt
  PRIVATE CLI11::CLI11 taocpp::pegtl nlohmann_json::nlohmann_json tilehal_pcre2 tilehal_pugixml
          tilehal_utfcpp)

# Most of a source's compile time goes on headers that its neighbours include too. So each folder is
# compiled as one file, in a third of the time, and a name in an unnamed namespace must be unique
# in its folder.
set_target_properties(tilehal_codegen PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(RELATIVE_PATH folder)
  string(MAKE_C_IDENTIFIER "${folder}" group)
  set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
endforeach()

# Never built: it gives editors each source's flags.
add_library(tilehal_codegen_sources OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(tilehal_codegen_sources
  PRIVATE "$<TARGET_PROPERTY:tilehal_codegen,LINK_LIBRARIES>" tilehal_codegen)
tilehal_own_target(tilehal_codegen_sources)

add_executable(tilehal_cli main.cpp)
add_executable(tilehal::cli ALIAS tilehal_cli)
set_target_properties(tilehal_cli PROPERTIES OUTPUT_NAME tilehal)
target_compile_definitions(tilehal_cli PRIVATE TILEHAL_RELEASE="${PROJECT_VERSION}")
target_link_libraries(tilehal_cli PRIVATE tilehal_codegen tilehal_utf8_program)
if(TILEHAL_STANDALONE AND MINGW)
  target_link_options(tilehal_cli PRIVATE -static)
elseif(TILEHAL_STANDALONE AND NOT APPLE)
  target_link_options(tilehal_cli PRIVATE -static-libstdc++ -static-libgcc -Wl,--as-needed,--gc-sections)
endif()

# The command runs in its users' builds, so it is optimised even when no build type is chosen.
foreach(target tilehal_codegen tilehal_cli)
  tilehal_own_target(${target})
  target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O2>)
endforeach()
# Parsing a dozen words takes no time, whereas optimising CLI11 does.
set_source_files_properties(commands/command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)
