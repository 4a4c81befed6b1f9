#!/usr/bin/env bash
# headers.sh THRUST IMPULSE PAGE: each public header in the folder THRUST must be in the folder IMPULSE, or have a row
# with a reason in the table "Headers" of PAGE, and never both. A row may name several headers, and use `*`.
set -euo pipefail
thrust=$1 impulse=$2 page=$3

if [[ ! -f $thrust/version.h ]]; then
  echo "skipped: there is no Thrust here to compare with; set IMPULSE_THRUST_DIR to the folder that holds thrust/"
  exit 77
fi

public_headers() { find "$1" -type f -name '*.h' -printf '%P\n' | grep -vE '(^|/)detail/' | sort; }

# shellcheck disable=SC2016 # the backquotes are Markdown's
mapfile -t listed < <(awk -F'|' '/^#/ { inside = /^#+ Headers$/ } inside && $3 ~ /[a-z]/ { print $2 }' "$page" |
  grep -oE '`[^`]+`' | tr -d '`')

is_listed() {
  local pattern
  for pattern in "${listed[@]}"; do
    # shellcheck disable=SC2053 # it is a pattern
    [[ $1 == $pattern ]] && return
  done
  return 1
}

status=0 provided=0 left_out=0
for header in $(public_headers "$thrust"); do
  if [[ -f $impulse/$header ]]; then
    ((++provided))
  elif is_listed "$header"; then
    ((++left_out))
  else
    echo "$header is neither provided nor listed with a reason" && status=1
  fi
done
for header in $(public_headers "$impulse"); do
  if is_listed "$header"; then echo "$header is listed as left out, but is provided" && status=1; fi
done
echo "of the headers in $thrust, $provided are provided and $left_out are left out with a reason"
exit $status
