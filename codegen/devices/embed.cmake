# Writes OUTPUT, the source of builtin_devices(), from the .regs files listed in DEVICES.
set(entries "")
foreach(file IN LISTS DEVICES)
  get_filename_component(name "${file}" NAME_WE)
  file(READ "${file}" text)
  string(APPEND entries "    {\"${name}\", R\"tilehal_regs(${text})tilehal_regs\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"devices/builtin_devices.hpp\"

std::vector<codegen::builtin_device> codegen::builtin_devices() {
  return {
${entries}  };
}
")
