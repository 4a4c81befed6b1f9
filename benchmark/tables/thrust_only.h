// What Thrust has and the standard library lacks, or spells otherwise.
#pragma once

#include <tables/common.h>

namespace bench {
namespace {

// clang-format off
template <class Add>
void thrust_searches(Add add) {
  BENCH_ASK(inner_product, uniform, uniform, 0, on.first, on.last, on.other, 0U);
  BENCH_ASK(unique_count, runs, uniform, 0, on.first, on.last);
  BENCH_ASK(partition_point, rising, uniform, 0, on.first, on.last, job::is_present{});
  BENCH_ASK(equal_range, rising, uniform, 0, on.first, on.last, 1000U);
  BENCH_DO(lower_bound, sorted, uniform, 1, on.first, on.last, on.other, on.other + on.count / 16, on.to);
  BENCH_DO(upper_bound, sorted, sorted, 1, on.first, on.last, on.other, on.other + on.count / 16, on.to);
  BENCH_DO(binary_search, rising, permutation, 1, on.first, on.last, on.other, on.other + on.count / 16, on.to);
}

template <class Add>
void thrust_moves(Add add) {
  BENCH_DO(sequence, uniform, uniform, 1, on.to, on.to + on.count, 1U, 3U);
  BENCH_DO(tabulate, uniform, uniform, 1, on.to, on.to + on.count, job::scrambled{});
  BENCH_DO(transform_if, uniform, uniform, 1, on.first, on.last, on.to, job::affine{}, job::is_even{});
  BENCH_DO(gather, permutation, uniform, 1, on.first, on.last, on.other, on.to);
  BENCH_DO(gather_if, permutation, uniform, 1, on.first, on.last, on.other, on.other, on.to, job::is_even{});
  BENCH_DO(scatter, uniform, permutation, 1, on.first, on.last, on.other, on.to);
  BENCH_DO(scatter_if, uniform, permutation, 1, on.first, on.last, on.other, on.first, on.to, job::is_even{});
  BENCH_DO(inclusive_scan_by_key, runs, uniform, 1, on.first, on.last, on.other, on.to);
  BENCH_DO(exclusive_scan_by_key, runs, uniform, 1, on.first, on.last, on.other, on.to, 7U);
  BENCH_DO(transform_inclusive_scan, uniform, uniform, 1, on.first, on.last, on.to, job::affine{}, job::add{});
  BENCH_DO(transform_exclusive_scan, uniform, uniform, 1, on.first, on.last, on.to, job::affine{}, 7U, job::add{});
  BENCH_ASK(unique_by_key, runs, uniform, 2, on.to, on.to + on.count, on.other_to);
  BENCH_ASK(unique_by_key_copy, runs, uniform, 2, on.first, on.last, on.other, on.to, on.other_to);
  BENCH_DO(shuffle_copy, uniform, uniform, 1, on.first, on.last, on.to, library::default_random_engine(7));
}

#define BENCH_VALUES on.first + on.half, on.other + on.half, on.to, on.other_to

template <class Add>
void thrust_merges(Add add) {
  BENCH_DO(merge_by_key, rising, rising, 2, BENCH_HALVES, BENCH_VALUES);
  BENCH_ASK(set_union_by_key, rising, rising, 2, BENCH_HALVES, BENCH_VALUES);
  BENCH_ASK(set_intersection_by_key, rising, rising, 2, BENCH_HALVES, on.first + on.half, on.to, on.other_to);
  BENCH_ASK(set_difference_by_key, rising, rising, 2, BENCH_HALVES, BENCH_VALUES);
  BENCH_ASK(set_symmetric_difference_by_key, rising, rising, 2, BENCH_HALVES, BENCH_VALUES);
}
// clang-format on

}  // namespace
}  // namespace bench
