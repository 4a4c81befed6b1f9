// What Thrust and the standard library both have.
#pragma once

#include <tables/table.h>

namespace bench {
namespace {

// clang-format off
template <class Add>
void common_searches(Add add) {
  BENCH_ASK(count, sixteen_bits, uniform, 0, on.first, on.last, 7U);
  BENCH_ASK(count_if, uniform, uniform, 0, on.first, on.last, job::is_even{});
  BENCH_ASK(find, rising, uniform, 0, on.first, on.last, u32{job::absent});
  BENCH_ASK(find_if, rising, uniform, 0, on.first, on.last, job::is_absent{});
  BENCH_ASK(find_if_not, rising, uniform, 0, on.first, on.last, job::is_present{});
  BENCH_ASK(all_of, rising, uniform, 0, on.first, on.last, job::is_present{});
  BENCH_ASK(any_of, rising, uniform, 0, on.first, on.last, job::is_absent{});
  BENCH_ASK(none_of, rising, uniform, 0, on.first, on.last, job::is_absent{});
  BENCH_ASK(equal, runs, runs, 0, on.first, on.last, on.other);
  BENCH_ASK(mismatch, runs, runs, 0, on.first, on.last, on.other);
  BENCH_ASK(is_sorted, rising, uniform, 0, on.first, on.last);
  BENCH_ASK(is_sorted_until, rising, uniform, 0, on.first, on.last);
  BENCH_ASK(is_partitioned, rising, uniform, 0, on.first, on.last, job::is_present{});
  BENCH_ASK(min_element, uniform, uniform, 0, on.first, on.last);
  BENCH_ASK(max_element, uniform, uniform, 0, on.first, on.last);
  BENCH_ASK(minmax_element, uniform, uniform, 0, on.first, on.last);
}

template <class Add>
void common_moves(Add add) {
  BENCH_DO(generate, uniform, uniform, 1, on.to, on.to + on.count, job::seven{});
  BENCH_DO(replace, sixteen_bits, uniform, 1, on.to, on.to + on.count, 7U, 8U);
  BENCH_DO(replace_if, uniform, uniform, 1, on.to, on.to + on.count, job::is_even{}, 8U);
  BENCH_DO(replace_copy, sixteen_bits, uniform, 1, on.first, on.last, on.to, 7U, 8U);
  BENCH_DO(replace_copy_if, uniform, uniform, 1, on.first, on.last, on.to, job::is_even{}, 8U);
  BENCH_DO(reverse, uniform, uniform, 1, on.to, on.to + on.count);
  BENCH_DO(reverse_copy, uniform, uniform, 1, on.first, on.last, on.to);
  BENCH_DO(swap_ranges, uniform, uniform, 2, on.to, on.to + on.count, on.other_to);
  BENCH_DO(adjacent_difference, uniform, uniform, 1, on.first, on.last, on.to);
  BENCH_DO(uninitialized_copy, uniform, uniform, 2, on.first, on.last, on.other_to);
  BENCH_DO(uninitialized_fill, uniform, uniform, 1, on.to, on.to + on.count, 7U);
  BENCH_DO(exclusive_scan, uniform, uniform, 1, on.first, on.last, on.to, 7U);
  BENCH_ASK(remove, sixteen_bits, uniform, 1, on.to, on.to + on.count, 7U);
  BENCH_ASK(remove_if, uniform, uniform, 1, on.to, on.to + on.count, job::is_even{});
  BENCH_ASK(remove_copy, sixteen_bits, uniform, 1, on.first, on.last, on.to, 7U);
  BENCH_ASK(remove_copy_if, uniform, uniform, 1, on.first, on.last, on.to, job::is_even{});
  BENCH_ASK(unique, runs, uniform, 1, on.to, on.to + on.count);
  BENCH_ASK(unique_copy, runs, uniform, 1, on.first, on.last, on.to);
  BENCH_ASK(stable_partition, uniform, uniform, 1, on.to, on.to + on.count, job::is_even{});
  BENCH_ASK(partition_copy, uniform, uniform, 2, on.first, on.last, on.to, on.other_to, job::is_even{});
}

#define BENCH_HALVES on.first, on.first + on.half, on.other, on.other + on.half

template <class Add>
void common_merges(Add add) {
  BENCH_DO(merge, rising, rising, 1, BENCH_HALVES, on.to);
  BENCH_ASK(set_union, rising, rising, 1, BENCH_HALVES, on.to);
  BENCH_ASK(set_intersection, rising, rising, 1, BENCH_HALVES, on.to);
  BENCH_ASK(set_difference, rising, rising, 1, BENCH_HALVES, on.to);
  BENCH_ASK(set_symmetric_difference, rising, rising, 1, BENCH_HALVES, on.to);
}
// clang-format on

}  // namespace
}  // namespace bench
