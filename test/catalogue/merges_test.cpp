#include <impulse/binary_search.h>
#include <impulse/merge.h>
#include <impulse/set_operations.h>

#include <catch2/catch_test_macros.hpp>

#include <support/catalogue.h>

namespace support {
namespace {

/// Sorts both inputs by tens, so that equivalent keys can be told apart, and leaves each some keys of its own.
void sort_both(const host_operands& on) {
  for (int i = 0; i < on.count; ++i) on.other[i] = on.first[on.count - 1 - i] / 2 + 300 * on.other[i];
  std::stable_sort(on.first, on.last, by_tens{});
  std::stable_sort(on.other, on.other_last, by_tens{});
}

/// Carries out `operation` with the keys of each range as the values of the other.
template <class Operation>
std::pair<int*, int*> on_pairs(const host_operands& on, Operation operation) {
  const auto left = tabulate(on.count, [&](index i) { return std::pair(on.first[i], on.other[i]); });
  const auto right = tabulate(on.count, [&](index i) { return std::pair(on.other[i], on.first[i]); });
  std::vector<std::pair<int, int>> kept;
  operation(left.begin(), left.end(), right.begin(), right.end(), std::back_inserter(kept),
            [](auto a, auto b) { return by_tens{}(a.first, b.first); });
  std::pair<int*, int*> ends(on.output, on.other_output);
  for (const auto& row : kept) std::tie(*ends.first++, *ends.second++) = row;
  return ends;
}

template <class Search>
int* search_each(const host_operands& on, Search search) {
  return std::transform(on.other, on.other_last, on.output, [&](int value) { return static_cast<int>(search(value)); });
}

// clang-format off
#define BOTH on.first, on.last, on.other, on.other_last
#define ON_PAIRS(name) SAME_AS(return on_pairs(on, [](auto... arguments) { std::name(arguments...); });)

const family merges{
    {CALL(merge, known, BOTH, on.output, by_tens{}), SAME_AS(return std::merge(BOTH, on.output, by_tens{});), sort_both},
    {CALL(merge_by_key, known, BOTH, on.other, on.first, on.output, on.other_output, by_tens{}), ON_PAIRS(merge),
     sort_both},
    {CALL(inplace_merge, known, on.output, on.output + on.count, on.output + on.count + on.count, by_tens{}),
     SAME_AS(std::inplace_merge(on.output, on.output + on.count, on.output + 2 * on.count, by_tens{});),
     PROVIDED(sort_both(on); std::copy(on.other, on.other_last, std::copy(on.first, on.last, on.output));)},
    {CALL(set_union, computed, BOTH, on.output, by_tens{}),
     SAME_AS(return std::set_union(BOTH, on.output, by_tens{});), sort_both},
    {CALL(set_intersection, computed, BOTH, on.output, by_tens{}),
     SAME_AS(return std::set_intersection(BOTH, on.output, by_tens{});), sort_both},
    {CALL(set_difference, computed, BOTH, on.output, by_tens{}),
     SAME_AS(return std::set_difference(BOTH, on.output, by_tens{});), sort_both},
    {CALL(set_symmetric_difference, computed, BOTH, on.output, by_tens{}),
     SAME_AS(return std::set_symmetric_difference(BOTH, on.output, by_tens{});), sort_both},
    {CALL(set_union_by_key, computed, BOTH, on.other, on.first, on.output, on.other_output, by_tens{}),
     ON_PAIRS(set_union), sort_both},
    {CALL(set_intersection_by_key, computed, BOTH, on.other, on.output, on.other_output, by_tens{}),
     ON_PAIRS(set_intersection), sort_both},
    {CALL(set_difference_by_key, computed, BOTH, on.other, on.first, on.output, on.other_output, by_tens{}),
     ON_PAIRS(set_difference), sort_both},
    {CALL(set_symmetric_difference_by_key, computed, BOTH, on.other, on.first, on.output, on.other_output, by_tens{}),
     ON_PAIRS(set_symmetric_difference), sort_both},
    {CALL(includes, computed, BOTH, by_tens{}), SAME_AS(return std::includes(BOTH, by_tens{});),
     PROVIDED(sort_both(on); if (on.value > 1) std::copy(on.first, on.last, on.other);)},
    {CALL(lower_bound, computed, on.first, on.last, on.value, by_tens{}),
     SAME_AS(return std::lower_bound(on.first, on.last, on.value, by_tens{});), sort_both},
    {CALL(upper_bound, computed, on.first, on.last, on.value, by_tens{}),
     SAME_AS(return std::upper_bound(on.first, on.last, on.value, by_tens{});), sort_both},
    {CALL(binary_search, computed, on.first, on.last, on.value, by_tens{}),
     SAME_AS(return std::binary_search(on.first, on.last, on.value, by_tens{});), sort_both},
    {CALL(equal_range, computed, on.first, on.last, on.value, by_tens{}),
     SAME_AS(return std::equal_range(on.first, on.last, on.value, by_tens{});), sort_both},
    {CALL(lower_bound, known, BOTH, on.output, by_tens{}),
     SAME_AS(return search_each(on, [&](int n) { return std::lower_bound(on.first, on.last, n, by_tens{}) - on.first; });),
     sort_both},
    {CALL(upper_bound, known, BOTH, on.output, by_tens{}),
     SAME_AS(return search_each(on, [&](int n) { return std::upper_bound(on.first, on.last, n, by_tens{}) - on.first; });),
     sort_both},
    {CALL(binary_search, known, BOTH, on.output, by_tens{}),
     SAME_AS(return search_each(on, [&](int n) { return std::binary_search(on.first, on.last, n, by_tens{}); });),
     sort_both},
};
// clang-format on

}  // namespace

TEST_CASE("the merges, set operations and binary searches keep every promise") { check_promises(merges); }

}  // namespace support
