// Sorts of records and of segments, and a selection, each on `trial::count()` elements.
#pragma once

#include <harness/trial.h>

namespace bench::job {

struct record {
  u32 key;
  f32 weight;
  u64 payload;
};

struct key_less {
  BENCH_HOST_DEVICE bool operator()(const record& a, const record& b) const { return a.key < b.key; }
};

struct weight_then_key_less {
  BENCH_HOST_DEVICE bool operator()(const record& a, const record& b) const {
    return a.weight < b.weight || (a.weight == b.weight && a.key < b.key);
  }
};

/// It has to be stable.
template <class Compare>
struct sort_records {
  record* records;
};

/// The least `k` keys, in order.
struct top_k {
  const u32* keys;
  index k;
  u32* output;
};

struct segmented_sort {
  u32* keys;
  const int* offsets;
  int segments;
};

}  // namespace bench::job
