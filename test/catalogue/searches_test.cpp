#include <impulse/count.h>
#include <impulse/equal.h>
#include <impulse/extrema.h>
#include <impulse/find.h>
#include <impulse/heap.h>
#include <impulse/inner_product.h>
#include <impulse/is_partitioned.h>
#include <impulse/is_sorted.h>
#include <impulse/logical.h>
#include <impulse/mismatch.h>
#include <impulse/reduce.h>
#include <impulse/search.h>

#include <catch2/catch_test_macros.hpp>

#include <support/catalogue.h>

#include <numeric>

namespace support {
namespace {

struct is_rare {
  IMPULSE_HOST_DEVICE bool operator()(int number) const { return number == 999; }
};

struct is_usual {
  IMPULSE_HOST_DEVICE bool operator()(int number) const { return number != 999; }
};

/// Puts one element out of line where the count is odd, so that a question gets both answers.
void spoil(const host_operands& on, int* range) {
  if (on.count % 2 == 1) range[on.count * 2 / 3] = 2000;
}

void nearly_copy(const host_operands& on) {
  std::copy(on.first, on.last, on.other);
  spoil(on, on.other);
}

void nearly_sort(const host_operands& on) {
  std::sort(on.first, on.last);
  spoil(on, on.first);
}

void nearly_heap(const host_operands& on) {
  std::make_heap(on.first, on.last);
  spoil(on, on.first);
}

// clang-format off
const family searches{
    {CALL(find, computed, on.first, on.last, on.value), SAME_AS(return std::find(on.first, on.last, on.value);)},
    {CALL(find_if, computed, on.first, on.last, is_rare{}), SAME_AS(return std::find_if(on.first, on.last, is_rare{});)},
    {CALL(find_if_not, computed, on.first, on.last, is_usual{}),
     SAME_AS(return std::find_if_not(on.first, on.last, is_usual{});)},
    {CALL(adjacent_find, computed, on.first, on.last), SAME_AS(return std::adjacent_find(on.first, on.last);)},
    {CALL(find_first_of, computed, on.first, on.last, on.other, on.other + 3),
     SAME_AS(return std::find_first_of(on.first, on.last, on.other, on.other + 3);)},
    {CALL(find_end, computed, on.other, on.other_last, on.other + 20, on.other + 27),
     SAME_AS(return std::find_end(on.other, on.other_last, on.other + 20, on.other + 27);)},
    {CALL(search, computed, on.other, on.other_last, on.other + 3000, on.other + 3007),
     SAME_AS(return std::search(on.other, on.other_last, on.other + 3000, on.other + 3007);)},
    {CALL(search_n, computed, on.other, on.other_last, 5, on.value),
     SAME_AS(return std::search_n(on.other, on.other_last, 5, on.value);)},
    {CALL(search_n, computed, on.first, on.output, on.count, on.value),
     SAME_AS(return std::search_n(on.first, on.output, on.count, on.value);),
     PROVIDED(std::fill_n(on.first + 77, on.count, on.value);)},
    {CALL(mismatch, computed, on.first, on.last, on.other), SAME_AS(return std::mismatch(on.first, on.last, on.other);),
     nearly_copy},
    {CALL(equal, computed, on.first, on.last, on.other), SAME_AS(return std::equal(on.first, on.last, on.other);),
     nearly_copy},
    {CALL(lexicographical_compare, computed, on.first, on.last, on.other, on.other_last),
     SAME_AS(return std::lexicographical_compare(on.first, on.last, on.other, on.other_last);), nearly_copy},
    {CALL(all_of, computed, on.first, on.last, is_usual{}), SAME_AS(return std::all_of(on.first, on.last, is_usual{});)},
    {CALL(any_of, computed, on.first, on.last, is_rare{}), SAME_AS(return std::any_of(on.first, on.last, is_rare{});)},
    {CALL(none_of, computed, on.first, on.last, is_rare{}), SAME_AS(return std::none_of(on.first, on.last, is_rare{});)},
    {CALL(is_sorted, computed, on.first, on.last), SAME_AS(return std::is_sorted(on.first, on.last);), nearly_sort},
    {CALL(is_sorted_until, computed, on.first, on.last), SAME_AS(return std::is_sorted_until(on.first, on.last);),
     nearly_sort},
    {CALL(is_heap, computed, on.first, on.last), SAME_AS(return std::is_heap(on.first, on.last);), nearly_heap},
    {CALL(is_heap_until, computed, on.first, on.last), SAME_AS(return std::is_heap_until(on.first, on.last);),
     nearly_heap},
    {CALL(is_partitioned, computed, on.first, on.last, is_even{}),
     SAME_AS(return std::is_partitioned(on.first, on.last, is_even{});),
     PROVIDED(std::partition(on.first, on.last, is_even{}); spoil(on, on.first);)},
    {CALL(partition_point, computed, on.first, on.last, is_even{}),
     SAME_AS(return std::partition_point(on.first, on.last, is_even{});),
     PROVIDED(std::partition(on.first, on.last, is_even{});)},
    {CALL(count, computed, on.other, on.other_last, on.value),
     SAME_AS(return std::count(on.other, on.other_last, on.value);)},
    {CALL(count_if, computed, on.first, on.last, is_even{}), SAME_AS(return std::count_if(on.first, on.last, is_even{});)},
    {CALL(min_element, computed, on.first, on.last), SAME_AS(return std::min_element(on.first, on.last);)},
    {CALL(max_element, computed, on.first, on.last, by_tens{}),
     SAME_AS(return std::max_element(on.first, on.last, by_tens{});)},
    {CALL(minmax_element, computed, on.first, on.last),
     SAME_AS(return std::pair(std::min_element(on.first, on.last), std::max_element(on.first, on.last));)},
    {CALL(inner_product, computed, on.first, on.last, on.other, on.value),
     SAME_AS(return std::inner_product(on.first, on.last, on.other, on.value);)},
    {CALL(reduce_into, known, on.first, on.last, on.output, on.value),
     SAME_AS(*on.output = std::accumulate(on.first, on.last, on.value);)},
};
// clang-format on

}  // namespace

TEST_CASE("the searches and other questions keep every promise") { check_promises(searches); }

}  // namespace support
