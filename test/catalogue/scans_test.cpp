#include <impulse/scan.h>
#include <impulse/transform_scan.h>

#include <catch2/catch_test_macros.hpp>

#include <support/catalogue.h>

#include <numeric>

namespace support {
namespace {

using negate = impulse::negate<>;
using plus = impulse::plus<>;

/// Calls `scan(first, last, output)` on the values of each run of the keys, which are `other`.
template <class Scan>
int* by_runs(const host_operands& on, int* output, Scan scan) {
  const std::vector<int> keys(on.other, on.other_last);
  for (std::size_t start = 0, end = 0; start < keys.size(); start = end) {
    while (end < keys.size() && keys[end] == keys[start]) ++end;
    scan(on.first + start, on.first + end, output + start);
  }
  return output + on.count;
}

int* inclusive_by_runs(const host_operands& on, int* output) {
  return by_runs(on, output, [](int* first, int* last, int* to) { std::inclusive_scan(first, last, to); });
}

int* exclusive_by_runs(const host_operands& on, int* output) {
  return by_runs(on, output, [&](int* first, int* last, int* to) {
    const std::vector<int> values(first, last);
    std::exclusive_scan(values.begin(), values.end(), to, on.value);
  });
}

void long_runs(const host_operands& on) { std::sort(on.other, on.other_last); }

// clang-format off
const family scans{
    {CALL(inclusive_scan_by_key, known, on.other, on.other_last, on.first, on.output),
     SAME_AS(return inclusive_by_runs(on, on.output);)},
    {CALL(inclusive_scan_by_key, known, on.other, on.other_last, on.first, on.other),
     SAME_AS(return inclusive_by_runs(on, on.other);), long_runs},
    {CALL(exclusive_scan_by_key, known, on.other, on.other_last, on.first, on.first, on.value),
     SAME_AS(return exclusive_by_runs(on, on.first);)},
    {CALL(exclusive_scan_by_key, known, on.other, on.other_last, on.first, on.other, on.value),
     SAME_AS(return exclusive_by_runs(on, on.other);), long_runs},
    {CALL(transform_inclusive_scan, known, on.first, on.last, on.output, negate{}, plus{}),
     SAME_AS(return std::transform_inclusive_scan(on.first, on.last, on.output, plus{}, negate{});)},
    {CALL(transform_exclusive_scan, known, on.first, on.last, on.output, negate{}, on.value, plus{}),
     SAME_AS(return std::transform_exclusive_scan(on.first, on.last, on.output, on.value, plus{}, negate{});)},
};
// clang-format on

}  // namespace

TEST_CASE("the keyed and transforming scans keep every promise") { check_promises(scans); }

}  // namespace support
