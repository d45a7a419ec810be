#!/bin/sh
# measure.sh WORK_FOLDER COMPILER_FLAG...
# Holds three operations to their instruction counts, and their code to 4 KiB, on x86-64.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
work=$1
shift
for tool in g++ valgrind size; do
  command -v "$tool" >/dev/null || { echo "skipped: $tool is not installed"; exit 77; }
done
[ "$(uname -m)" = x86_64 ] || { echo "skipped: the limits are for x86-64"; exit 77; }

mkdir -p "$work"
g++ -std=c++20 -O2 "$@" -c "$here/operations.cpp" -o "$work/operations.o"
g++ -std=c++20 -O2 "$@" "$here/main.cpp" "$work/operations.o" -o "$work/program"

status=0
hold() {
  echo "$1: $2 $4 (limit $3)"
  [ "$2" -gt 0 ] && [ "$2" -le "$3" ] || status=1
}

for entry in descriptor:100 counter:30 connection:40; do
  name=${entry%:*}
  valgrind --quiet --tool=callgrind --toggle-collect="$name" \
    --callgrind-out-file="$work/$name.out" "$work/program"
  total=$(awk '$1 == "totals:" { print $2 }' "$work/$name.out")
  hold "$name" $(((total + 999) / 1000)) "${entry#*:}" instructions
done

# All of the object's code counts, with the paths that report a failure.
hold code "$(size -A "$work/operations.o" | awk '$1 ~ /^\.text/ { sum += $2 } END { print sum }')" \
  4096 bytes
exit $status
