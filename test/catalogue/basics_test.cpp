#include <impulse/copy.h>
#include <impulse/fill.h>
#include <impulse/for_each.h>
#include <impulse/reduce.h>
#include <impulse/scan.h>
#include <impulse/sequence.h>
#include <impulse/transform.h>
#include <impulse/transform_reduce.h>

#include <catch2/catch_test_macros.hpp>

#include <support/catalogue.h>

#include <numeric>

namespace support {
namespace {

using negate = impulse::negate<>;
using plus = impulse::plus<>;

struct increment {
  IMPULSE_HOST_DEVICE void operator()(int& number) const { ++number; }
};

int* copy_by_stencil(const host_operands& on) {
  int* to = on.output;
  for (index i = 0; i < on.count; ++i) {
    if (on.other[i] % 2 == 0) *to++ = on.first[i];
  }
  return to;
}

std::pair<int*, int*> sum_runs(const host_operands& on) {
  index runs = 0;
  for (index i = 0; i < on.count; ++i) {
    if (i == 0 || on.other[i - 1] != on.other[i]) {
      on.output[runs] = on.other[i];
      on.other_output[runs++] = 0;
    }
    on.other_output[runs - 1] += on.first[i];
  }
  return {on.output + runs, on.other_output + runs};
}

// clang-format off
const family basics{
    {CALL(copy, known, on.first, on.last, on.output), SAME_AS(return std::copy(on.first, on.last, on.output);)},
    {CALL(copy_n, known, on.first, on.count, on.output), SAME_AS(return std::copy_n(on.first, on.count, on.output);)},
    {CALL(copy_if, computed, on.first, on.last, on.output, is_even{}),
     SAME_AS(return std::copy_if(on.first, on.last, on.output, is_even{});)},
    {CALL(copy_if, computed, on.first, on.last, on.other, on.output, is_even{}), SAME_AS(return copy_by_stencil(on);)},
    {CALL(fill, known, on.first, on.last, on.value), SAME_AS(std::fill(on.first, on.last, on.value);)},
    {CALL(fill_n, known, on.first, on.count, on.value), SAME_AS(return std::fill_n(on.first, on.count, on.value);)},
    {CALL(for_each, known, on.first, on.last, increment{}),
     SAME_AS(return std::for_each_n(on.first, on.count, increment{});)},
    {CALL(for_each_n, known, on.first, on.count, increment{}),
     SAME_AS(return std::for_each_n(on.first, on.count, increment{});)},
    {CALL(sequence, known, on.first, on.last, on.value, on.value),
     SAME_AS(for (int i = 0; i < on.count; ++i) on.first[i] = on.value + on.value * i;)},
    {CALL(transform, known, on.first, on.last, on.output, negate{}),
     SAME_AS(return std::transform(on.first, on.last, on.output, std::negate<>{});)},
    {CALL(transform, known, on.first, on.last, on.other, on.output, plus{}),
     SAME_AS(return std::transform(on.first, on.last, on.other, on.output, std::plus<>{});)},
    {CALL(reduce, computed, on.first, on.last, on.value), SAME_AS(return std::accumulate(on.first, on.last, on.value);)},
    {CALL(transform_reduce, computed, on.first, on.last, negate{}, on.value, plus{}),
     SAME_AS(return std::accumulate(on.first, on.last, on.value, std::minus<>{});)},
    {CALL(reduce_by_key, computed, on.other, on.other_last, on.first, on.output, on.other_output),
     SAME_AS(return sum_runs(on);)},
    {CALL(exclusive_scan, known, on.first, on.last, on.output, on.value),
     SAME_AS(return std::exclusive_scan(on.first, on.last, on.output, on.value);)},
    {CALL(inclusive_scan, known, on.first, on.last, on.output),
     SAME_AS(return std::inclusive_scan(on.first, on.last, on.output);)},
    {CALL(inclusive_scan, known, on.first, on.last, on.output, on.value, plus{}),
     SAME_AS(return std::inclusive_scan(on.first, on.last, on.output, std::plus<>{}, on.value);)},
};
// clang-format on

}  // namespace

TEST_CASE("the copies, maps and folds keep every promise") { check_promises(basics); }

}  // namespace support
