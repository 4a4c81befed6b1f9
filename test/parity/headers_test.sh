#!/usr/bin/env bash
# headers.sh tells each kind of gap, on a made-up Thrust.
set -euo pipefail
check=$(dirname "$(realpath "$0")")/headers.sh
work=$(mktemp -d) && trap 'rm -rf "$work"' EXIT && cd "$work"

mkdir -p thrust/{detail,old} impulse
touch thrust/{version,sort,detail/inner,old/one}.h impulse/{version,sort}.h

# expect STATUS WORDS THRUST ROW...
expect() {
  local status=0
  printf '%s\n' '## Headers' "${@:4}" '## Others' "| \`sort.h\` | this table does not count |" >page.md
  bash "$check" "$3" impulse page.md >said || status=$?
  if ((status != $1)) || ! grep -q "$2" said; then echo "expected $1 and '$2', but got $status:" && cat said && exit 1; fi
}

old="| \`old/*\` | it is gone |"
expect 0 '2 are provided and 1 are left out' thrust "$old"
expect 1 'old/one.h is neither' thrust
expect 1 'old/one.h is neither' thrust "| \`old/one.h\` | |"
expect 1 'sort.h is listed as left out' thrust "$old" "| \`other.h\`, \`sort.h\` | stale |"
expect 77 'skipped' nowhere
