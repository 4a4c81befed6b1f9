// The sort of device code: stable, in O(n log² n) steps, with no memory and no stack of its own.
#pragma once

#include <impulse/backend/seq/rows.h>

namespace impulse::inline IMPULSE_BUILD::detail::seq {

IMPULSE_EITHER_SIDE
template <class Rows>
IMPULSE_HOST_DEVICE void reverse_rows(Rows data, index first, index last) {
  for (; first < --last; ++first) data.exchange(first, last);
}

/// Brings `[middle, last)` in front of `[first, middle)`.
IMPULSE_EITHER_SIDE
template <class Rows>
IMPULSE_HOST_DEVICE void rotate_rows(Rows data, index first, index middle, index last) {
  seq::reverse_rows(data, first, middle);
  seq::reverse_rows(data, middle, last);
  seq::reverse_rows(data, first, last);
}

/// Takes rows that are at most two sorted runs, and moves those that a merge would put first into `[0, half)`. Each
/// side is then at most two sorted runs again. Finding where they meet anew is what spares a stack.
IMPULSE_EITHER_SIDE
template <class Rows, class Compare>
IMPULSE_HOST_DEVICE void halve_runs(Rows data, index half, index count, Compare& compare) {
  index middle = 1;
  while (middle < count && !data.before(middle, middle - 1, compare)) ++middle;
  if (middle == count) return;
  const index first = seq::merge_split(data, middle, count, half, compare);
  const index last = middle + half - first;
  seq::rotate_rows(data, first, middle, last);
}

IMPULSE_EITHER_SIDE
template <class Rows, class Compare>
IMPULSE_HOST_DEVICE void in_place_sort(Rows data, index count, Compare& compare) {
  constexpr index leaf = 32;  // up to here, insertion moves fewer rows than rotations do
  for (index width = leaf;; width *= 2) {
    for (index half = width / 2; half >= leaf; half /= 2) {
      for (index at = 0; at + half < count; at += 2 * half) {
        seq::halve_runs(data + at, half, lesser(2 * half, count - at), compare);
      }
    }
    for (index at = 0; at < count; at += leaf) seq::insertion_sort(data + at, lesser(leaf, count - at), compare);
    if (width >= count) return;
  }
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::seq
