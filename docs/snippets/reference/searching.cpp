#include <impulse/count.h>
#include <impulse/device_vector.h>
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

TEST_CASE("the example of find") {
  // --8<-- [start:find]
  const impulse::device_vector<int> v{4, 7, 1, 7};
  const auto at = impulse::find(v.begin(), v.end(), 7);
  CHECK(at - v.begin() == 1);
  // --8<-- [end:find]
}

TEST_CASE("the example of find_if and find_if_not") {
  // --8<-- [start:find_if]
  // --8<-- [start:find_if_not]
  const impulse::device_vector<int> v{-4, -7, 1, -2};
  const auto is_negative = [](int x) { return x < 0; };
  CHECK(impulse::find_if(v.begin(), v.end(), is_negative) == v.begin());
  CHECK(impulse::find_if_not(v.begin(), v.end(), is_negative) == v.begin() + 2);
  // --8<-- [end:find_if_not]
  // --8<-- [end:find_if]
}

TEST_CASE("the example of adjacent_find") {
  // --8<-- [start:adjacent_find]
  const impulse::device_vector<int> v{4, 7, 1, 1, 7};
  const auto repeat = impulse::adjacent_find(v.begin(), v.end());
  CHECK(repeat - v.begin() == 2);
  // --8<-- [end:adjacent_find]
}

TEST_CASE("the example of find_first_of") {
  // --8<-- [start:find_first_of]
  const impulse::device_vector<int> v{4, 7, 1, 9};
  const impulse::device_vector<int> choices{9, 1};
  CHECK(impulse::find_first_of(v.begin(), v.end(), choices.begin(), choices.end()) == v.begin() + 2);
  // --8<-- [end:find_first_of]
}

TEST_CASE("the example of search and find_end") {
  // --8<-- [start:search]
  // --8<-- [start:find_end]
  const impulse::device_vector<int> v{5, 1, 2, 5, 1, 2, 5};
  const impulse::device_vector<int> pattern{1, 2};
  CHECK(impulse::search(v.begin(), v.end(), pattern.begin(), pattern.end()) == v.begin() + 1);
  CHECK(impulse::find_end(v.begin(), v.end(), pattern.begin(), pattern.end()) == v.begin() + 4);
  // --8<-- [end:find_end]
  // --8<-- [end:search]
}

TEST_CASE("the example of search_n") {
  // --8<-- [start:search_n]
  const impulse::device_vector<int> v{0, 0, 1, 0, 0, 0, 1};
  const auto gap = impulse::search_n(v.begin(), v.end(), 3, 0);
  CHECK(gap - v.begin() == 3);
  // --8<-- [end:search_n]
}

TEST_CASE("the example of mismatch") {
  // --8<-- [start:mismatch]
  const impulse::device_vector<int> v{1, 2, 3};
  const impulse::device_vector<int> w{1, 2, 8};
  const auto [in_v, in_w] = impulse::mismatch(v.begin(), v.end(), w.begin());
  CHECK(*in_v == 3);
  CHECK(*in_w == 8);
  // --8<-- [end:mismatch]
}

TEST_CASE("the example of equal") {
  // --8<-- [start:equal]
  const impulse::device_vector<int> v{1, 2, 3};
  const impulse::device_vector<int> w{1, 2, 3, 4};
  CHECK(impulse::equal(v.begin(), v.end(), w.begin()));
  // --8<-- [end:equal]
}

TEST_CASE("the example of lexicographical_compare") {
  // --8<-- [start:lexicographical_compare]
  const impulse::device_vector<int> v{1, 2, 9};
  const impulse::device_vector<int> w{1, 3};
  CHECK(impulse::lexicographical_compare(v.begin(), v.end(), w.begin(), w.end()));
  // --8<-- [end:lexicographical_compare]
}

TEST_CASE("the example of all_of and any_of and none_of") {
  // --8<-- [start:all_of]
  // --8<-- [start:any_of]
  // --8<-- [start:none_of]
  const impulse::device_vector<int> v{4, -7, 1};
  const auto is_negative = [](int x) { return x < 0; };
  CHECK(impulse::any_of(v.begin(), v.end(), is_negative));
  CHECK_FALSE(impulse::all_of(v.begin(), v.end(), is_negative));
  CHECK_FALSE(impulse::none_of(v.begin(), v.end(), is_negative));
  // --8<-- [end:none_of]
  // --8<-- [end:any_of]
  // --8<-- [end:all_of]
}

TEST_CASE("the example of count and count_if") {
  // --8<-- [start:count]
  // --8<-- [start:count_if]
  const impulse::device_vector<int> v{4, -7, 4, -1, -1};
  CHECK(impulse::count(v.begin(), v.end(), 4) == 2);
  CHECK(impulse::count_if(v.begin(), v.end(), [](int x) { return x < 0; }) == 3);
  // --8<-- [end:count_if]
  // --8<-- [end:count]
}

TEST_CASE("the example of min_element and max_element") {
  // --8<-- [start:min_element]
  // --8<-- [start:max_element]
  const impulse::device_vector<int> v{2, 9, 1, 9, 1};
  CHECK(impulse::min_element(v.begin(), v.end()) == v.begin() + 2);
  CHECK(impulse::max_element(v.begin(), v.end()) == v.begin() + 1);
  // --8<-- [end:max_element]
  // --8<-- [end:min_element]
}

TEST_CASE("the example of minmax_element") {
  // --8<-- [start:minmax_element]
  const impulse::device_vector<int> v{2, 9, 1, 9, 1};
  const auto [least, greatest] = impulse::minmax_element(v.begin(), v.end());
  CHECK(least - v.begin() == 2);
  CHECK(greatest - v.begin() == 1);
  // --8<-- [end:minmax_element]
}

TEST_CASE("the example of min and max") {
  // --8<-- [start:min]
  // --8<-- [start:max]
  CHECK(impulse::min(4, 7) == 4);
  CHECK(impulse::max(4, 7) == 7);
  CHECK(impulse::max({4, 9, 7}) == 9);
  // --8<-- [end:max]
  // --8<-- [end:min]
}

TEST_CASE("the example of inner_product") {
  // --8<-- [start:inner_product]
  const impulse::device_vector<int> v{1, 2, 3};
  const impulse::device_vector<int> w{4, 5, 6};
  CHECK(impulse::inner_product(v.begin(), v.end(), w.begin(), 0) == 32);
  // --8<-- [end:inner_product]
}

TEST_CASE("the example of reduce_into") {
  // --8<-- [start:reduce_into]
  const impulse::device_vector<int> v{1, 2, 3};
  impulse::device_vector<int> sum(1);
  impulse::reduce_into(v.begin(), v.end(), sum.begin());
  CHECK(sum[0] == 6);
  // --8<-- [end:reduce_into]
}

TEST_CASE("the example of is_sorted and is_sorted_until") {
  // --8<-- [start:is_sorted]
  // --8<-- [start:is_sorted_until]
  const impulse::device_vector<int> v{1, 2, 2, 5, 3};
  CHECK_FALSE(impulse::is_sorted(v.begin(), v.end()));
  CHECK(impulse::is_sorted_until(v.begin(), v.end()) == v.begin() + 4);
  // --8<-- [end:is_sorted_until]
  // --8<-- [end:is_sorted]
}

TEST_CASE("the example of is_heap and is_heap_until") {
  // --8<-- [start:is_heap]
  // --8<-- [start:is_heap_until]
  const impulse::device_vector<int> v{9, 5, 7, 1, 6};
  CHECK_FALSE(impulse::is_heap(v.begin(), v.end()));
  CHECK(impulse::is_heap_until(v.begin(), v.end()) == v.begin() + 4);
  // --8<-- [end:is_heap_until]
  // --8<-- [end:is_heap]
}

TEST_CASE("the example of is_partitioned and partition_point") {
  // --8<-- [start:is_partitioned]
  // --8<-- [start:partition_point]
  const impulse::device_vector<int> v{-4, -7, 1, 0, 2};
  const auto is_negative = [](int x) { return x < 0; };
  CHECK(impulse::is_partitioned(v.begin(), v.end(), is_negative));
  CHECK(impulse::partition_point(v.begin(), v.end(), is_negative) == v.begin() + 2);
  // --8<-- [end:partition_point]
  // --8<-- [end:is_partitioned]
}
