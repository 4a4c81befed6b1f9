#include <impulse/histogram.h>
#include <impulse/run_length.h>
#include <impulse/segmented_reduce.h>
#include <impulse/segmented_scan.h>

#include <catch2/catch_test_macros.hpp>

#include <support/catalogue.h>

#include <numeric>

namespace support {
namespace {

/// Makes offsets of `other`, with segments of 0, 1 and 2 elements among longer ones, which pass the end of the range.
void make_offsets(const host_operands& on) {
  for (index i = 1; i < on.count; ++i) on.other[i] += on.other[i - 1] + (i % 64 == 0 ? static_cast<int>(i / 8) : 0);
}

/// Calls `visit(segment, begin, end)`, and returns the number of segments.
template <class Visit>
index each_segment(const host_operands& on, Visit visit) {
  const auto start = [&](index segment) { return std::min<index>(on.other[segment], on.count); };
  for (index i = 0; i + 1 < on.count; ++i) visit(i, start(i), start(i + 1));
  return std::max<index>(on.count - 1, 0);
}

int* sum_segments(const host_operands& on) {
  return on.output + each_segment(on, [&](index i, index begin, index end) {
           on.output[i] = std::accumulate(on.first + begin, on.first + end, on.value);
         });
}

int* scan_segments(const host_operands& on, bool inclusive, int init) {
  each_segment(on, [&](index /*segment*/, index begin, index end) {
    if (inclusive) std::inclusive_scan(on.first + begin, on.first + end, on.output + begin, std::plus<>{}, init);
    if (!inclusive) std::exclusive_scan(on.first + begin, on.first + end, on.output + begin, init);
  });
  return on.output + on.count;
}

int* count_evenly(const host_operands& on, int upper) {
  std::fill_n(on.output, on.count, 0);
  for (const int* at = on.first; at != on.last; ++at) {
    if (*at >= on.value && *at < upper) ++on.output[(*at - on.value) * on.count / (upper - on.value)];
  }
  return on.output + on.count;
}

int* count_by_edges(const host_operands& on) {
  const index bins = std::max<index>(on.count - 1, 0);
  std::fill_n(on.output, bins, 0);
  for (const int* at = on.first; at != on.last; ++at) {
    const index bin = std::upper_bound(on.other, on.other_last, *at) - on.other - 1;
    if (bin >= 0 && bin < bins) ++on.output[bin];
  }
  return on.output + bins;
}

std::pair<int*, int*> encode(const host_operands& on) {
  index runs = 0;
  for (index i = 0; i < on.count; ++i) {
    if (i == 0 || on.other[i] != on.other[i - 1]) {
      on.output[runs] = on.other[i];
      on.other_output[runs++] = 0;
    }
    ++on.other_output[runs - 1];
  }
  return {on.output + runs, on.other_output + runs};
}

int* decode(const host_operands& on) {
  int* end = on.output;
  for (index i = 0; i < on.count; ++i) end = std::fill_n(end, on.other[i], on.first[i]);
  return end;
}

// clang-format off
const family segments{
    {CALL(segmented_reduce, known, on.first, on.last, on.other, on.other_last, on.output, on.value),
     SAME_AS(return sum_segments(on);), make_offsets},
    {CALL(segmented_inclusive_scan, known, on.first, on.last, on.other, on.other_last, on.output),
     SAME_AS(return scan_segments(on, true, 0);), make_offsets},
    {CALL(segmented_inclusive_scan, known, on.first, on.last, on.other, on.other_last, on.output, on.value,
          impulse::plus<>{}),
     SAME_AS(return scan_segments(on, true, on.value);), make_offsets},
    {CALL(segmented_exclusive_scan, known, on.first, on.last, on.other, on.other_last, on.output, on.value),
     SAME_AS(return scan_segments(on, false, on.value);), make_offsets},
    {CALL(histogram, known, on.first, on.last, on.output, on.output + on.count, on.value, 900),
     SAME_AS(return count_evenly(on, 900);)},
    {CALL(histogram, known, on.first, on.last, on.other, on.other_last, on.output),
     SAME_AS(return count_by_edges(on);), make_offsets},
    {CALL(run_length_encode, computed, on.other, on.other_last, on.output, on.other_output),
     SAME_AS(return encode(on);)},
    {CALL(run_length_decode, computed, on.first, on.last, on.other, on.output, on.output + on.count + on.count),
     SAME_AS(return decode(on);)},
};
// clang-format on

}  // namespace

TEST_CASE("the segmented folds, histograms and run lengths keep every promise") { check_promises(segments); }

}  // namespace support
