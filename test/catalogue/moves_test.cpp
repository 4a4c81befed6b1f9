#include <impulse/adjacent_difference.h>
#include <impulse/gather.h>
#include <impulse/generate.h>
#include <impulse/replace.h>
#include <impulse/reverse.h>
#include <impulse/rotate.h>
#include <impulse/scatter.h>
#include <impulse/swap.h>
#include <impulse/tabulate.h>
#include <impulse/transform.h>
#include <impulse/uninitialized_copy.h>
#include <impulse/uninitialized_fill.h>

#include <catch2/catch_test_macros.hpp>

#include <support/catalogue.h>

#include <algorithm>
#include <numeric>
#include <random>

namespace support {
namespace {

using negate = impulse::negate<>;
using plus = impulse::plus<>;

struct seven {
  IMPULSE_HOST_DEVICE int operator()() const { return 7; }
};

struct tripled {
  IMPULSE_HOST_DEVICE int operator()(index position) const { return 3 * static_cast<int>(position); }
};

template <class Step>
void each_index(const host_operands& on, Step step) {
  for (index i = 0; i < on.count; ++i) step(i);
}

/// Calls `step(i)` wherever `stencil` is even, and returns the end of the output.
template <class Step>
int* where_even(const host_operands& on, const int* stencil, Step step) {
  for (index i = 0; i < on.count; ++i) {
    if (stencil[i] % 2 == 0) step(i);
  }
  return on.output + on.count;
}

/// Makes `other` a permutation.
void shuffle_map(const host_operands& on) {
  std::iota(on.other, on.other_last, 0);
  std::shuffle(on.other, on.other_last, std::minstd_rand(static_cast<unsigned>(on.count)));
}

/// The same, but far out of range wherever `first` is odd.
void spoil_map(const host_operands& on) {
  shuffle_map(on);
  each_index(on, [&](index i) { on.other[i] = on.first[i] % 2 == 0 ? on.other[i] : -1'000'000'000; });
}

// clang-format off
const family moves{
    {CALL(generate, known, on.first, on.last, seven{}), SAME_AS(std::fill(on.first, on.last, 7);)},
    {CALL(generate_n, known, on.first, on.count, seven{}), SAME_AS(return std::fill_n(on.first, on.count, 7);)},
    {CALL(tabulate, known, on.first, on.last, tripled{}),
     SAME_AS(each_index(on, [&](index i) { on.first[i] = tripled{}(i); });)},
    {CALL(transform_n, known, on.first, on.count, on.output, negate{}),
     SAME_AS(return std::transform(on.first, on.last, on.output, std::negate<>{});)},
    {CALL(transform_if, known, on.first, on.last, on.output, negate{}, is_even{}),
     SAME_AS(return where_even(on, on.first, [&](index i) { on.output[i] = -on.first[i]; });)},
    {CALL(transform_if, known, on.first, on.last, on.first, on.other, on.output, plus{}, is_even{}),
     SAME_AS(return where_even(on, on.other, [&](index i) { on.output[i] = 2 * on.first[i]; });)},
    {CALL(replace, known, on.other, on.other_last, on.value, 9),
     SAME_AS(std::replace(on.other, on.other_last, on.value, 9);)},
    {CALL(replace_if, known, on.first, on.last, on.other, is_even{}, on.value),
     SAME_AS(where_even(on, on.other, [&](index i) { on.first[i] = on.value; });)},
    {CALL(replace_copy, known, on.other, on.other_last, on.output, on.value, 9),
     SAME_AS(return std::replace_copy(on.other, on.other_last, on.output, on.value, 9);)},
    {CALL(replace_copy_if, known, on.first, on.last, on.output, is_even{}, on.value),
     SAME_AS(return std::replace_copy_if(on.first, on.last, on.output, is_even{}, on.value);)},
    {CALL(replace_copy_if, known, on.first, on.last, on.other, on.output, is_even{}, on.value),
     SAME_AS(std::copy(on.first, on.last, on.output);
             return where_even(on, on.other, [&](index i) { on.output[i] = on.value; });)},
    {CALL(gather, known, on.other, on.other_last, on.first, on.output),
     SAME_AS(return std::transform(on.other, on.other_last, on.output, [&](int i) { return on.first[i]; });),
     shuffle_map},
    {CALL(gather_if, known, on.other, on.other_last, on.first, on.first, on.output, is_even{}),
     SAME_AS(return where_even(on, on.first, [&](index i) { on.output[i] = on.first[on.other[i]]; });), spoil_map},
    {CALL(scatter, known, on.first, on.last, on.other, on.output),
     SAME_AS(each_index(on, [&](index i) { on.output[on.other[i]] = on.first[i]; });), shuffle_map},
    {CALL(scatter_if, known, on.first, on.last, on.other, on.first, on.output, is_even{}),
     SAME_AS(where_even(on, on.first, [&](index i) { on.output[on.other[i]] = on.first[i]; });), spoil_map},
    {CALL(swap_ranges, known, on.first, on.last, on.other),
     SAME_AS(return std::swap_ranges(on.first, on.last, on.other);)},
    {CALL(reverse, known, on.first, on.last), SAME_AS(std::reverse(on.first, on.last);)},
    {CALL(reverse_copy, known, on.first, on.last, on.output),
     SAME_AS(return std::reverse_copy(on.first, on.last, on.output);)},
    {CALL(rotate, known, on.first, on.last, on.other_last),
     SAME_AS(return std::rotate(on.first, on.last, on.other_last);)},
    {CALL(rotate_copy, known, on.first, on.last, on.other_last, on.output),
     SAME_AS(return std::rotate_copy(on.first, on.last, on.other_last, on.output);)},
    {CALL(adjacent_difference, known, on.first, on.last, on.output),
     SAME_AS(return std::adjacent_difference(on.first, on.last, on.output);)},
    {CALL(adjacent_difference, known, on.first, on.last, on.first),
     SAME_AS(return std::adjacent_difference(on.first, on.last, on.first);)},
    {CALL(uninitialized_copy, known, on.first, on.last, on.output),
     SAME_AS(return std::copy(on.first, on.last, on.output);)},
    {CALL(uninitialized_copy_n, known, on.first, on.count, on.output),
     SAME_AS(return std::copy(on.first, on.last, on.output);)},
    {CALL(uninitialized_fill, known, on.first, on.last, on.value), SAME_AS(std::fill(on.first, on.last, on.value);)},
    {CALL(uninitialized_fill_n, known, on.first, on.count, on.value),
     SAME_AS(return std::fill_n(on.first, on.count, on.value);)},
};
// clang-format on

}  // namespace

TEST_CASE("the algorithms that move and write elements keep every promise") { check_promises(moves); }

}  // namespace support
