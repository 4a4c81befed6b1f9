#!/usr/bin/env bash
# expect_error.sh WORDING COMMAND...: the compiler fails with one error, which matches WORDING, in 30 lines at most.
set -euo pipefail
wording=$1

fail() { echo "FAILED: $*" && exit 1; }

output=$(LC_ALL=C "${@:2}" 2>&1) && fail "it compiled"
echo "$output"
# nvcc follows each call of a host function with a second error about the same one.
mapfile -t errors < <(grep -E ': (fatal |catastrophic )?error( #[0-9]+(-D)?)?:' <<<"$output" | grep -v 'undefined in device code')
lines=$(wc -l <<<"$output")
((${#errors[@]} == 1)) || fail "${#errors[@]} errors, not one"
[[ ${errors[0]#*error*:} =~ $wording ]] || fail "the error does not match '$wording'"
((lines <= 30)) || fail "$lines lines, not 30 or fewer"
