#include <peers/beyond_jobs.h>
#include <peers/standard.h>

#include <algorithm>
#include <numeric>

namespace bench {
namespace {

template <class Visit>
void each_segment(const job::segments& on, Visit visit) {
  std::for_each(std::execution::par, on.offsets, on.offsets + on.count,
                [=](const int& offset) { visit(&offset - on.offsets, offset, (&offset)[1]); });
}

const registration loops([] {
  offer_loop<job::histogram>("plain loop", [](auto on, index n) {
    std::fill_n(on.counts, on.bins, 0);
    for (index i = 0; i < n; ++i) ++on.counts[u64{on.input[i]} * static_cast<u64>(on.bins) >> 16];
  });
  offer_loop<job::run_length_encode>("plain loop", [](auto on, index n) {
    index runs = 0;
    for (index start = 0, end = 0; start < n; start = end, ++runs) {
      while (end < n && on.input[end] == on.input[start]) ++end;
      on.values[runs] = on.input[start];
      on.lengths[runs] = static_cast<int>(end - start);
    }
    return runs;
  });
  offer_loop<job::run_length_decode>("plain loop", [](auto on, index /*count*/) {
    for (int run = 0; run < on.runs; ++run) on.output = std::fill_n(on.output, on.lengths[run], on.values[run]);
  });
  offer_loop<job::segmented_reduce>("std par", [](auto on, index /*count*/) {
    each_segment(on, [=](index i, int from, int to) { on.output[i] = std::reduce(on.input + from, on.input + to); });
  });
  offer_loop<job::segmented_scan>("std par", [](auto on, index /*count*/) {
    each_segment(on, [=](index /*segment*/, int from, int to) {
      std::inclusive_scan(on.input + from, on.input + to, on.output + from);
    });
  });
});

const registration orders([] {
  offer_standard<job::argsort>([](auto on, index n, auto... policy) {
    std::iota(on.positions, on.positions + n, 0U);
    std::stable_sort(policy..., on.positions, on.positions + n, [=](u32 a, u32 b) { return on.keys[a] < on.keys[b]; });
  });
  offer_standard<job::inplace_merge>([](auto on, index n, auto... policy) {
    std::inplace_merge(policy..., on.data, on.data + on.middle, on.data + n);
  });
  offer_loop<job::nth_element>("std serial",
                               [](auto on, index n) { std::nth_element(on.data, on.data + on.middle, on.data + n); });
  offer_loop<job::partial_sort>("std serial",
                                [](auto on, index n) { std::partial_sort(on.data, on.data + on.middle, on.data + n); });
  offer_loop<job::shift_left>("std serial", [](auto on, index n) { std::shift_left(on.data, on.data + n, on.middle); });
  offer_loop<job::shift_right>("std serial",
                               [](auto on, index n) { std::shift_right(on.data, on.data + n, on.middle); });
});

}  // namespace
}  // namespace bench
