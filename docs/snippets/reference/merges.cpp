#include <impulse/binary_search.h>
#include <impulse/device_vector.h>
#include <impulse/merge.h>
#include <impulse/set_operations.h>

#include <catch2/catch_test_macros.hpp>

TEST_CASE("reference: merge") {
  // --8<-- [start:merge]
  const impulse::device_vector<int> a{1, 2, 2, 5};
  const impulse::device_vector<int> b{2, 3, 5};
  impulse::device_vector<int> result(7);
  impulse::merge(a.begin(), a.end(), b.begin(), b.end(), result.begin());
  CHECK(result == impulse::device_vector<int>{1, 2, 2, 2, 3, 5, 5});
  // --8<-- [end:merge]
}

TEST_CASE("reference: merge_by_key") {
  // --8<-- [start:merge_by_key]
  const impulse::device_vector<int> a{1, 2, 2, 5}, a_values{10, 11, 12, 13};
  const impulse::device_vector<int> b{2, 3, 5}, b_values{20, 21, 22};
  impulse::device_vector<int> keys(7), values(7);
  impulse::merge_by_key(a.begin(), a.end(), b.begin(), b.end(), a_values.begin(), b_values.begin(), keys.begin(),
                        values.begin());
  CHECK(values == impulse::device_vector<int>{10, 11, 12, 20, 21, 13, 22});
  // --8<-- [end:merge_by_key]
}

TEST_CASE("reference: set_union") {
  // --8<-- [start:set_union]
  const impulse::device_vector<int> a{1, 2, 2, 5};
  const impulse::device_vector<int> b{2, 3, 5};
  impulse::device_vector<int> result(7);
  result.erase(impulse::set_union(a.begin(), a.end(), b.begin(), b.end(), result.begin()), result.end());
  CHECK(result == impulse::device_vector<int>{1, 2, 2, 3, 5});
  // --8<-- [end:set_union]
}

TEST_CASE("reference: set_union_by_key") {
  // --8<-- [start:set_union_by_key]
  const impulse::device_vector<int> a{1, 2, 2, 5}, a_values{10, 11, 12, 13};
  const impulse::device_vector<int> b{2, 3, 5}, b_values{20, 21, 22};
  impulse::device_vector<int> keys(7), values(7);
  const auto ends = impulse::set_union_by_key(a.begin(), a.end(), b.begin(), b.end(), a_values.begin(),
                                              b_values.begin(), keys.begin(), values.begin());
  values.erase(ends.second, values.end());
  CHECK(values == impulse::device_vector<int>{10, 11, 12, 21, 13});
  // --8<-- [end:set_union_by_key]
}

TEST_CASE("reference: set_intersection") {
  // --8<-- [start:set_intersection]
  const impulse::device_vector<int> a{1, 2, 2, 5};
  const impulse::device_vector<int> b{2, 3, 5};
  impulse::device_vector<int> result(3);
  result.erase(impulse::set_intersection(a.begin(), a.end(), b.begin(), b.end(), result.begin()), result.end());
  CHECK(result == impulse::device_vector<int>{2, 5});
  // --8<-- [end:set_intersection]
}

TEST_CASE("reference: set_intersection_by_key") {
  // --8<-- [start:set_intersection_by_key]
  const impulse::device_vector<int> a{1, 2, 2, 5}, a_values{10, 11, 12, 13};
  const impulse::device_vector<int> b{2, 3, 5};
  impulse::device_vector<int> keys(3), values(3);
  const auto ends = impulse::set_intersection_by_key(a.begin(), a.end(), b.begin(), b.end(), a_values.begin(),
                                                     keys.begin(), values.begin());
  values.erase(ends.second, values.end());
  CHECK(values == impulse::device_vector<int>{11, 13});
  // --8<-- [end:set_intersection_by_key]
}

TEST_CASE("reference: set_difference") {
  // --8<-- [start:set_difference]
  const impulse::device_vector<int> a{1, 2, 2, 5};
  const impulse::device_vector<int> b{2, 3, 5};
  impulse::device_vector<int> result(4);
  result.erase(impulse::set_difference(a.begin(), a.end(), b.begin(), b.end(), result.begin()), result.end());
  CHECK(result == impulse::device_vector<int>{1, 2});
  // --8<-- [end:set_difference]
}

TEST_CASE("reference: set_difference_by_key") {
  // --8<-- [start:set_difference_by_key]
  const impulse::device_vector<int> a{1, 2, 2, 5}, a_values{10, 11, 12, 13};
  const impulse::device_vector<int> b{2, 3, 5}, b_values{20, 21, 22};
  impulse::device_vector<int> keys(4), values(4);
  const auto ends = impulse::set_difference_by_key(a.begin(), a.end(), b.begin(), b.end(), a_values.begin(),
                                                   b_values.begin(), keys.begin(), values.begin());
  values.erase(ends.second, values.end());
  CHECK(values == impulse::device_vector<int>{10, 12});
  // --8<-- [end:set_difference_by_key]
}

TEST_CASE("reference: set_symmetric_difference") {
  // --8<-- [start:set_symmetric_difference]
  const impulse::device_vector<int> a{1, 2, 2, 5};
  const impulse::device_vector<int> b{2, 3, 5};
  impulse::device_vector<int> result(7);
  result.erase(impulse::set_symmetric_difference(a.begin(), a.end(), b.begin(), b.end(), result.begin()), result.end());
  CHECK(result == impulse::device_vector<int>{1, 2, 3});
  // --8<-- [end:set_symmetric_difference]
}

TEST_CASE("reference: set_symmetric_difference_by_key") {
  // --8<-- [start:set_symmetric_difference_by_key]
  const impulse::device_vector<int> a{1, 2, 2, 5}, a_values{10, 11, 12, 13};
  const impulse::device_vector<int> b{2, 3, 5}, b_values{20, 21, 22};
  impulse::device_vector<int> keys(7), values(7);
  const auto ends = impulse::set_symmetric_difference_by_key(a.begin(), a.end(), b.begin(), b.end(), a_values.begin(),
                                                             b_values.begin(), keys.begin(), values.begin());
  values.erase(ends.second, values.end());
  CHECK(values == impulse::device_vector<int>{10, 12, 21});
  // --8<-- [end:set_symmetric_difference_by_key]
}

TEST_CASE("reference: inplace_merge") {
  // --8<-- [start:inplace_merge]
  impulse::device_vector<int> v{1, 4, 7, 2, 3, 9};
  impulse::inplace_merge(v.begin(), v.begin() + 3, v.end());
  CHECK(v == impulse::device_vector<int>{1, 2, 3, 4, 7, 9});
  // --8<-- [end:inplace_merge]
}

TEST_CASE("reference: includes") {
  // --8<-- [start:includes]
  const impulse::device_vector<int> stock{1, 2, 2, 5};
  const impulse::device_vector<int> order{2, 2, 5};
  CHECK(impulse::includes(stock.begin(), stock.end(), order.begin(), order.end()));
  // --8<-- [end:includes]
}

TEST_CASE("reference: lower_bound") {
  // --8<-- [start:lower_bound]
  const impulse::device_vector<int> v{10, 20, 20, 30};
  CHECK(impulse::lower_bound(v.begin(), v.end(), 20) == v.begin() + 1);

  const impulse::device_vector<int> sought{30, 5, 20};
  impulse::device_vector<int> found(3);
  impulse::lower_bound(v.begin(), v.end(), sought.begin(), sought.end(), found.begin());
  CHECK(found == impulse::device_vector<int>{3, 0, 1});
  // --8<-- [end:lower_bound]
}

TEST_CASE("reference: upper_bound") {
  // --8<-- [start:upper_bound]
  const impulse::device_vector<int> v{10, 20, 20, 30};
  CHECK(impulse::upper_bound(v.begin(), v.end(), 20) == v.begin() + 3);

  const impulse::device_vector<int> sought{30, 5, 20};
  impulse::device_vector<int> found(3);
  impulse::upper_bound(v.begin(), v.end(), sought.begin(), sought.end(), found.begin());
  CHECK(found == impulse::device_vector<int>{4, 0, 3});
  // --8<-- [end:upper_bound]
}

TEST_CASE("reference: binary_search") {
  // --8<-- [start:binary_search]
  const impulse::device_vector<int> v{10, 20, 20, 30};
  CHECK(impulse::binary_search(v.begin(), v.end(), 20));

  const impulse::device_vector<int> sought{30, 5, 20};
  impulse::device_vector<bool> found(3);
  impulse::binary_search(v.begin(), v.end(), sought.begin(), sought.end(), found.begin());
  CHECK(found == impulse::device_vector<bool>{true, false, true});
  // --8<-- [end:binary_search]
}

TEST_CASE("reference: equal_range") {
  // --8<-- [start:equal_range]
  const impulse::device_vector<int> v{10, 20, 20, 30};
  const auto [first, last] = impulse::equal_range(v.begin(), v.end(), 20);
  CHECK(last - first == 2);
  // --8<-- [end:equal_range]
}
