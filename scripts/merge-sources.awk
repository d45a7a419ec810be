# Usage: awk -v top=CHECKOUT -v work=FOLDER -f merge-sources.awk LIST compile_commands.json
# Prints the files that clang-tidy must read to cover the sources in LIST. Most of its time goes on
# headers, so the doctest sources of a folder that have the same flags become one file in FOLDER,
# each in a namespace of its own. FOLDER also gets these files' compile_commands.json.

FILENAME == ARGV[1] { wanted[top "/" $0] = 1; next }

/^ *"directory":/ { directory = $0 }
/^ *"command":/ { flags = $0; sub(/ -o .*/, "", flags) }
/^ *"file":/ {
  source = $0
  gsub(/^ *"file": "|",?$/, "", source)
  if (!(source in wanted) || !is_mergeable(source))
    next
  delete wanted[source]
  folder = source
  sub(/\/[^\/]*$/, "", folder)
  if (!((folder, flags) in group_of)) {
    group_of[folder, flags] = ++groups
    entry[groups] = directory "\n" flags " -iquote \\\"" folder "\\\" -c \\\"" merged(groups) "\\\"\","
  }
  group = group_of[folder, flags]
  member[group, ++size[group]] = source
}

END {
  database = work "/compile_commands.json"
  print "[" >database
  for (group = 1; group <= groups; ++group) {
    print (group > 1 ? "," : "") "{\n" entry[group] "\n\"file\": \"" merged(group) "\"}" >database
    print (size[group] == 1 ? member[group, 1] : write_group(group))
  }
  print "]" >database
  for (source in wanted)
    print source
}

function merged(group) { return work "/" group ".cpp" }

# A source that sets a macro for its headers, or adds to a named namespace, must stand alone.
function is_mergeable(source,    line, has_cases, has_macro, stands_alone) {
  while ((getline line <source) > 0) {
    has_cases += line ~ /^TEST_CASE/
    has_macro += line ~ /^#define/
    stands_alone += (has_macro && line ~ /^#include/) || line ~ /^(namespace [a-z_:0-9]+ \{|template <> struct)/
  }
  close(source)
  return has_cases && !stands_alone
}

# The headers come first, so that including them again inside a namespace adds nothing.
function write_group(group,    file, i, line) {
  file = merged(group)
  for (i = 1; i <= size[group]; ++i) {
    while ((getline line <member[group, i]) > 0)
      if (line ~ /^#(include|if|elif|else|endif)/)
        print line (line ~ /^#include/ ? " // NOLINT(readability-duplicate-include)" : "") >file
    close(member[group, i])
  }
  for (i = 1; i <= size[group]; ++i) {
    print "namespace source_" i " {\n#include \"" member[group, i] "\"\n}" >file
    print member[group, i] >(file ".sources")
  }
  close(file)
  close(file ".sources")
  return file
}
