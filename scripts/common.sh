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
  cmake -S . -B "$folder" -G Ninja --log-level=WARNING "$@" >/dev/null
}
