// The work that Thrust has no call for, each on `trial::count()` elements.
#pragma once

#include <harness/trial.h>

namespace bench::job {

/// Of 16-bit values, in equal bins.
struct histogram {
  const u32* input;
  int* counts;
  int bins;
};

/// Answers with the number of runs.
struct run_length_encode {
  const u32* input;
  u32* values;
  int* lengths;
};

struct run_length_decode {
  const u32* values;
  const int* lengths;
  int runs;
  u32* output;
};

struct segments {
  const u32* input;
  const int* offsets;
  int count;
  u32* output;
};

struct segmented_reduce : segments {};

/// Inclusive.
struct segmented_scan : segments {};

struct argsort {
  const u32* keys;
  u32* positions;
};

/// Rearranges `data` about the position `middle`.
struct around {
  u32* data;
  index middle;
};

struct nth_element : around {};
struct partial_sort : around {};
struct inplace_merge : around {};
struct shift_left : around {};
struct shift_right : around {};

}  // namespace bench::job
