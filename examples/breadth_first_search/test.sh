#!/usr/bin/env bash
# The program, $1, checks itself against its serial version.
set -euo pipefail
printed=$("$1")
echo "$printed"
[[ $printed == *"The serial version agrees." ]]
