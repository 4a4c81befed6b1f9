// What the standard library has and Thrust lacks. These have a peer on the CPU alone.
#pragma once

#include <tables/table.h>

namespace bench {
namespace {

// clang-format off
template <class Add>
void standard_calls(Add add) {
  BENCH_ASK(adjacent_find, rising, uniform, 0, on.first, on.last);
  BENCH_ASK(find_end, rising, uniform, 0, on.first, on.last, on.other, on.other + 4);
  BENCH_ASK(find_first_of, sixteen_bits, uniform, 0, on.first, on.last, on.other, on.other + 4);
  BENCH_ASK(search, rising, uniform, 0, on.first, on.last, on.other, on.other + 4);
  BENCH_ASK(search_n, sixteen_bits, uniform, 0, on.first, on.last, 4, 7U);
  BENCH_ASK(is_heap, rising, uniform, 0, on.first, on.last, std::greater<>{});
  BENCH_ASK(is_heap_until, rising, uniform, 0, on.first, on.last, std::greater<>{});
  BENCH_ASK(lexicographical_compare, runs, runs, 0, on.first, on.last, on.other, on.other + on.count);
  BENCH_ASK(includes, runs, runs, 0, on.first, on.last, on.other, on.other + on.count);
  BENCH_DO(rotate, uniform, uniform, 1, on.to, on.to + on.count / 3, on.to + on.count);
  BENCH_DO(rotate_copy, uniform, uniform, 1, on.first, on.first + on.count / 3, on.last, on.to);
  BENCH_DO(partial_sort_copy, uniform, uniform, 1, on.first, on.last, on.to, on.to + 100);
}
// clang-format on

}  // namespace
}  // namespace bench
