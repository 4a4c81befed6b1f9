// The sorts of the matrix. Each type has a file of its own, since each takes long to compile.
#pragma once

#include <peers/sort_jobs.h>
#include <rows/add.h>

#include <impulse/sort.h>

namespace bench {

template <class Key>
auto sort_keys(trial& row, shape distribution) {
  Key* const keys = row.in_place(row.input<Key>(distribution));
  row.against(job::sort<Key>{keys});
  return [=](auto policy, auto count) { impulse::sort(policy, keys, keys + count); };
}

/// The values are random, so only a stable sort matches the peers'.
template <class Key>
auto sort_pairs(trial& row, shape distribution) {
  Key* const keys = row.in_place(row.input<Key>(distribution));
  u32* const values = row.in_place(row.input<u32>(shape::uniform));
  row.against(job::sort_by_key<Key>{keys, values});
  return [=](auto policy, auto count) { impulse::sort_by_key(policy, keys, keys + count, values); };
}

}  // namespace bench
