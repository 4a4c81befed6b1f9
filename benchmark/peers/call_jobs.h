// The other work that a peer may offer to do, each on `trial::count()` elements.
#pragma once

#include <harness/trial.h>

namespace bench::job {

struct is_even {
  BENCH_HOST_DEVICE bool operator()(u32 x) const { return x % 2 == 0; }
};

struct affine {
  template <class T>
  BENCH_HOST_DEVICE T operator()(T x) const {
    return static_cast<T>(3 * x + 1);
  }
};

struct increment {
  BENCH_HOST_DEVICE void operator()(u32& x) const { ++x; }
};

struct square {
  BENCH_HOST_DEVICE u32 operator()(u8 x) const { return u32{x} * x; }
};

/// Answers with the sum.
template <class T>
struct reduce {
  const T* input;
};

/// Inclusive.
template <class T>
struct scan {
  const T* input;
  T* output;
};

/// Keeps what `is_even`, and answers with how many.
struct copy_if {
  const u32* input;
  u32* output;
};

/// Writes the positions of what `is_even`, and answers with how many.
struct copy_positions_if {
  const u32* stencil;
  u32* output;
};

/// Answers with the number of runs.
template <class T>
struct reduce_by_key {
  const u32* keys;
  const T* values;
  u32* run_keys;
  T* run_sums;
};

/// By `affine`.
template <class T>
struct transform {
  const T* input;
  T* output;
};

/// A `transform` of a zip of both inputs.
struct multiply {
  const f64* left;
  const f64* right;
  f64* output;
};

template <class T>
struct fill {
  T* output;
  T value;
};

/// By `increment`.
struct for_each {
  u32* data;
};

struct copy {
  const u32* input;
  u32* output;
};

/// A `copy` from a reverse iterator.
struct copy_reversed {
  const u32* input;
  u32* output;
};

/// A `transform_reduce` by `square`.
struct sum_of_squares {
  const u8* input;
};

/// A `transform_reduce` of a zip of both inputs.
struct dot_product {
  const f64* left;
  const f64* right;
};

/// Keeps the records whose amount `is_even`, sorts them by id, sums each group, and answers with the total.
struct pipeline {
  const u32* ids;
  const u32* amounts;
  u32* kept_ids;
  u32* kept_amounts;
  u32* group_ids;
  u32* group_sums;
};

}  // namespace bench::job
