# Sourced by the scripts beside it. Leaves the shell in the checkout's top folder.
set -eu
cd "$(dirname "$0")/.."

# need COMMAND...: installs what packages.txt lists for these commands and this machine lacks.
# Without Debian's tools it names the packages, and leaves the build to find out what is missing.
need() {
  packages=$(for command in "$@"; do
    awk -v command="$command" '!/^#/ { for (i = 2; i <= NF; i++) if ($i == command) print $1 }' \
      scripts/packages.txt
  done | sort -u)
  if ! command -v apt-get >/dev/null; then
    echo "This needs your system's versions of these Debian packages:" $packages >&2
    return
  fi
  missing=
  for package in $packages; do
    dpkg-query --show --showformat='${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
      missing="$missing $package"
  done
  [ -n "$missing" ] || return 0
  echo "Installing$missing"
  as_root=
  [ "$(id -u)" -eq 0 ] || as_root=sudo
  $as_root apt-get update -qq
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing
}

jobs=$(getconf _NPROCESSORS_ONLN)

# configure FOLDER CMAKE-ARGUMENT...
configure() {
  folder=$1
  shift
  cmake -S . -B "$folder" -G Ninja --log-level=WARNING \
    --no-warn-unused-cli "-DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER:-}" "$@" >/dev/null
}

# build FOLDER [TARGET...]: goes on after an error, so that one run shows them all.
build() {
  folder=$1
  shift
  ninja -C "$folder" -j "$jobs" -k 0 "$@"
}

# run_tests FOLDER CTEST-ARGUMENT...: leaves the results in FOLDER/results.xml, for skipped_tests.
run_tests() {
  folder=$1
  shift
  ctest --test-dir "$folder" --parallel "$jobs" --output-on-failure --no-tests=error --timeout 900 \
    --test-output-size-passed 1000000 --output-junit results.xml "$@"
}

# The labels of tests that need one run, whatever builds the rest. Those of the first kind name their
# own cross compiler, emulator, debugger or browser.
once_only='own-compiler|exhaustive'

# skipped_tests FOLDER: prints "TEST: REASON" for each skip in the last run_tests.
skipped_tests() {
  awk -F '"' '
    /<testcase / {
      name = $2; reasons = 0
      skipped = /status="notrun"/
      if (/status="disabled"/) print name ": a tool that it needs was not found"
    }
    skipped && sub(/.*[Ss]kipped[:,] (as )?/, "") { sub(/<\/system-out>/, ""); print name ": " $0; ++reasons }
    skipped && /<\/testcase>/ && !reasons { print name ": it did not run" }
  ' "$1/results.xml" | sed "s/&apos;/'/g"
}

# copy_packages FOLDER PACKAGE...: copies installed Debian packages into FOLDER/usr. Another
# toolchain can then use these header-only libraries without seeing the rest of /usr/include.
copy_packages() {
  folder=$1
  shift
  mkdir -p "$folder"
  dpkg-query --listfiles "$@" | grep -E '^/usr/(include/|.*/cmake/)' |
    tar --create --no-recursion --files-from - 2>/dev/null | tar --extract --directory "$folder"
}
