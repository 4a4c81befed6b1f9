#!/usr/bin/env bash
# Compares the program, $1, with tr, sort and uniq.
set -euo pipefail
export LC_ALL=C

program=$(realpath "$1")
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() { echo "FAILED: $*" >&2 && exit 1; }

# shellcheck disable=SC2018,SC2019  # only ASCII is folded
ranking() {
  tr -cs 'A-Za-z\200-\377' '\n' <"$1" | tr 'A-Z' 'a-z' | sed '/^$/d' | sort | uniq -c | sort -s -k1,1nr | sed 's/^ *//'
}

# agrees FILE [REFERENCE]: the whole ranking of FILE is the shell's ranking of REFERENCE, or of FILE itself.
agrees() {
  "$program" --top 99999999999999999999 "$1" >got 2>errors || fail "$1: $(cat errors)"
  ranking "${2:-$1}" | cmp - got || fail "$1 is ranked differently"
}

# refuses CAUSE ARGUMENT...: it fails, with one line that names the cause.
refuses() {
  if "$program" "${@:2}" >got 2>errors; then fail "'${*:2}' was accepted"; fi
  [[ ! -s got && $(wc -l <errors) == 1 && $(<errors) == *"$1"* ]] || fail "'${*:2}' gave: $(cat got errors)"
}

cat "$root/LICENSE" "$root"/include/impulse/*.h >prose
agrees prose
"$program" prose | cmp - <(ranking prose | sed -n 1,10p) || fail "the default is not the top ten"
"$program" --top=3 - < <(cat prose) | cmp - <(ranking prose | sed -n 1,3p) || fail "a pipe is ranked differently"
[[ -z $("$program" --top 0 prose) ]] || fail "--top 0 printed something"

: >empty
printf ' 12,\n' >no_words
printf 'a' >one_letter
printf 'b a B c b' >densest
printf 'Caf\303\251 caf\303\251 CAF\303\211 \377 \200 z @a[ `a{ caf\351' >accents
printf 'one\0two\0\0one\0' >nul_bytes
head -c 30000 "$program" >binary
for file in empty no_words one_letter densest accents binary nul_bytes; do agrees $file; done
grep -q NUL errors || fail "NUL bytes drew no warning"

# Every length around the ones where the encoding changes. The longest differ only where the hash does not look.
for round in 1 2 3; do
  for length in {1..18} {62..66} 300; do
    stem=$(printf "%${length}s" | tr ' ' x)
    echo "$stem ${stem}a ${stem}b ${stem}a $round"
  done
done >lengths
agrees lengths

stem=$(head -c 100000 /dev/zero | tr '\0' y)
printf '%s' "${stem}b ${stem}a $stem ${stem}B" >huge_words
agrees huge_words

sed 's/$/\r/' "$root/LICENSE" >crlf
agrees crlf "$root/LICENSE"
printf '\357\273\277b a B c b' >marked
agrees marked densest

printf '\377\376h\0i\0' >little_endian
printf '\376\377\0h\0i' >big_endian
refuses UTF-16 little_endian
refuses UTF-16 big_endian
refuses 'No such file' missing
refuses 'directory' .
refuses 'whole number' --top -1 prose
refuses 'whole number' --top 1.5 prose
refuses 'whole number' prose --top
refuses 'no option' --tpo 3 prose
refuses 'one too many' prose prose
refuses 'no file'
