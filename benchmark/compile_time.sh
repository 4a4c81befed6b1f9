#!/usr/bin/env bash
# benchmark/compile_time.sh [RUNS]: how long a file with one sort and one reduce takes to compile, with Impulse and with
# Thrust, under nvcc and under g++. It prints the median of RUNS (3) compilations of each, taken by turns.
set -euo pipefail
export LC_ALL=C

runs=${1:-3}
[[ $runs =~ ^[1-9][0-9]*$ && $# -le 1 ]] || { echo "usage: $0 [RUNS]" >&2 && exit 2; }
command -v nvcc >/dev/null || { echo "$0: nvcc is needed on the PATH, for itself and for Thrust" >&2 && exit 2; }

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
toolkit=$(nvcc --dryrun -x cu -E /dev/null 2>&1 | sed -n 's/^#\$ TOP=//p')
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

for library in impulse thrust; do
  cat >"$work/$library.cpp" <<END
#include <$library/execution_policy.h>
#include <$library/reduce.h>
#include <$library/sort.h>

unsigned sort_and_sum(unsigned* first, unsigned* last) {
  $library::sort($library::device, first, last);
  return $library::reduce($library::device, first, last);
}
END
done

median() { sort -n "$1" | sed -n "$(((runs + 1) / 2))p"; }

# compare NAME COMMAND...
compare() {
  local run library TIMEFORMAT=%R
  for ((run = 0; run < runs; ++run)); do
    for library in impulse thrust; do
      { time "${@:2}" -std=c++20 -O3 "-I$root/include" -c "$work/$library.cpp" -o "$work/object.o" 2>&3; } \
        3>&2 2>>"$work/$library.seconds"
    done
  done
  awk -v name="$1" -v ours="$(median "$work/impulse.seconds")" -v theirs="$(median "$work/thrust.seconds")" \
    'BEGIN { printf "%-24s %7.2f s %7.2f s %7.2f\n", name, ours, theirs, ours / theirs }'
  rm "$work"/*.seconds
}

printf '%-24s %9s %9s %7s  (the target is 0.70 or less)\n' compiler Impulse Thrust share
compare "nvcc, sm_90" nvcc -x cu -arch=sm_90

# Like is compared with like: first one thread each, then oneTBB each, with Highway too, as CMake would have it.
host=(g++ -isystem "$toolkit/include" -isystem "$toolkit/include/cccl")
compare "g++, serial" "${host[@]}" -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP
host+=(-isystem "$root/.deps/include")
if printf '#include <%s>\n' tbb/version.h hwy/contrib/sort/vqsort.h | "${host[@]}" -E -x c++ - &>/dev/null; then
  compare "g++, oneTBB and Highway" "${host[@]}" -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_TBB \
    -DIMPULSE_USE_TBB -DIMPULSE_USE_HIGHWAY
else
  echo "g++, oneTBB and Highway: left out, as they are not installed"
fi
