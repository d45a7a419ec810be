# Writes OUTPUT, the source of FUNCTION, which returns the text of each of FILES by its name.
set(entries "")
foreach(file IN LISTS FILES)
  get_filename_component(name "${file}" NAME_WE)
  file(READ "${file}" text)
  string(APPEND entries "    {\"${name}\", R\"tilehal_file(${text})tilehal_file\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"support/embedded_file.hpp\"

std::vector<codegen::embedded_file> codegen::${FUNCTION}() {
  return {
${entries}  };
}
")
