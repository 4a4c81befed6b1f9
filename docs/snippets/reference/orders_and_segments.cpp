#include <impulse/argsort.h>
#include <impulse/device_vector.h>
#include <impulse/histogram.h>
#include <impulse/partial_sort.h>
#include <impulse/run_length.h>
#include <impulse/segmented_reduce.h>
#include <impulse/segmented_scan.h>
#include <impulse/segmented_sort.h>
#include <impulse/sort.h>
#include <impulse/top_k.h>

#include <catch2/catch_test_macros.hpp>

TEST_CASE("the example of projected_order") {
  // --8<-- [start:projected_order]
  struct city {
    int id;
    float area;
  };
  impulse::device_vector<city> cities{{1, 9.5F}, {2, 3.0F}, {3, 41.0F}};
  impulse::sort(cities.begin(), cities.end(), impulse::by(&city::area, impulse::greater<>{}));
  CHECK(static_cast<city>(cities[0]).id == 3);
  // --8<-- [end:projected_order]
}

TEST_CASE("the example of top_k") {
  // --8<-- [start:top_k]
  const impulse::device_vector<int> scores{40, 95, 12, 70, 88};
  impulse::device_vector<int> best(3);
  impulse::top_k(scores.begin(), scores.end(), 3, best.begin());
  CHECK(best == impulse::device_vector<int>{95, 88, 70});
  // --8<-- [end:top_k]
}

TEST_CASE("the example of top_k_by_key") {
  // --8<-- [start:top_k_by_key]
  const impulse::device_vector<int> prices{40, 95, 12, 70};
  const impulse::device_vector<int> shops{1, 2, 3, 4};
  impulse::device_vector<int> lowest(2);
  impulse::device_vector<int> cheapest(2);
  impulse::top_k_by_key(prices.begin(), prices.end(), shops.begin(), 2, lowest.begin(), cheapest.begin(),
                        impulse::less<>{});
  CHECK(cheapest == impulse::device_vector<int>{3, 1});
  // --8<-- [end:top_k_by_key]
}

TEST_CASE("the example of argsort") {
  // --8<-- [start:argsort]
  const impulse::device_vector<int> ages{30, 10, 30, 20};
  impulse::device_vector<int> order(4);
  impulse::argsort(ages.begin(), ages.end(), order.begin());
  CHECK(order == impulse::device_vector<int>{1, 3, 0, 2});
  // --8<-- [end:argsort]
}

TEST_CASE("the example of nth_element") {
  // --8<-- [start:nth_element]
  impulse::device_vector<int> v{9, 1, 7, 3, 5};
  impulse::nth_element(v.begin(), v.begin() + 2, v.end());
  CHECK(v[2] == 5);  // the median
  // --8<-- [end:nth_element]
}

TEST_CASE("the example of partial_sort") {
  // --8<-- [start:partial_sort]
  impulse::device_vector<int> v{9, 1, 7, 3, 5};
  impulse::partial_sort(v.begin(), v.begin() + 2, v.end());
  v.resize(2);
  CHECK(v == impulse::device_vector<int>{1, 3});
  // --8<-- [end:partial_sort]
}

TEST_CASE("the example of partial_sort_copy") {
  // --8<-- [start:partial_sort_copy]
  const impulse::device_vector<int> v{9, 1, 7, 3, 5};
  impulse::device_vector<int> least(3);
  impulse::partial_sort_copy(v.begin(), v.end(), least.begin(), least.end());
  CHECK(least == impulse::device_vector<int>{1, 3, 5});
  // --8<-- [end:partial_sort_copy]
}

TEST_CASE("the example of segmented_sort") {
  // --8<-- [start:segmented_sort]
  impulse::device_vector<int> v{3, 1, 2, 9, 4};
  const impulse::device_vector<int> offsets{0, 3, 5};
  impulse::segmented_sort(v.begin(), v.end(), offsets.begin(), offsets.end());
  CHECK(v == impulse::device_vector<int>{1, 2, 3, 4, 9});
  // --8<-- [end:segmented_sort]
}

TEST_CASE("the example of segmented_sort_by_key") {
  // --8<-- [start:segmented_sort_by_key]
  impulse::device_vector<int> columns{7, 2, 5, 0};
  impulse::device_vector<int> weights{10, 20, 30, 40};
  const impulse::device_vector<int> rows{0, 2, 4};
  impulse::segmented_sort_by_key(columns.begin(), columns.end(), weights.begin(), rows.begin(), rows.end());
  CHECK(weights == impulse::device_vector<int>{20, 10, 40, 30});
  // --8<-- [end:segmented_sort_by_key]
}

TEST_CASE("the example of segmented_reduce") {
  // --8<-- [start:segmented_reduce]
  const impulse::device_vector<int> v{1, 2, 3, 4, 5};
  const impulse::device_vector<int> offsets{0, 2, 2, 5};
  impulse::device_vector<int> sums(3);
  impulse::segmented_reduce(v.begin(), v.end(), offsets.begin(), offsets.end(), sums.begin());
  CHECK(sums == impulse::device_vector<int>{3, 0, 12});
  // --8<-- [end:segmented_reduce]
}

TEST_CASE("the example of segmented_inclusive_scan") {
  // --8<-- [start:segmented_inclusive_scan]
  impulse::device_vector<int> v{1, 2, 3, 4, 5};
  const impulse::device_vector<int> offsets{0, 2, 5};
  impulse::segmented_inclusive_scan(v.begin(), v.end(), offsets.begin(), offsets.end(), v.begin());
  CHECK(v == impulse::device_vector<int>{1, 3, 3, 7, 12});
  // --8<-- [end:segmented_inclusive_scan]
}

TEST_CASE("the example of segmented_exclusive_scan") {
  // --8<-- [start:segmented_exclusive_scan]
  impulse::device_vector<int> v{1, 2, 3, 4, 5};
  const impulse::device_vector<int> offsets{0, 2, 5};
  impulse::segmented_exclusive_scan(v.begin(), v.end(), offsets.begin(), offsets.end(), v.begin(), 100);
  CHECK(v == impulse::device_vector<int>{100, 101, 100, 103, 107});
  // --8<-- [end:segmented_exclusive_scan]
}

TEST_CASE("the example of histogram") {
  // --8<-- [start:histogram]
  const impulse::device_vector<int> ages{4, 17, 25, 31, 38, 64, 120};
  impulse::device_vector<int> counts(3);
  impulse::histogram(ages.begin(), ages.end(), counts.begin(), counts.end(), 0, 90);
  CHECK(counts == impulse::device_vector<int>{3, 2, 1});

  const impulse::device_vector<int> edges{0, 18, 65, 200};
  impulse::histogram(ages.begin(), ages.end(), edges.begin(), edges.end(), counts.begin());
  CHECK(counts == impulse::device_vector<int>{2, 4, 1});
  // --8<-- [end:histogram]
}

TEST_CASE("the example of run_length_encode") {
  // --8<-- [start:run_length_encode]
  const impulse::device_vector<int> v{7, 7, 7, 2, 7};
  impulse::device_vector<int> values(5);
  impulse::device_vector<int> lengths(5);
  const auto ends = impulse::run_length_encode(v.begin(), v.end(), values.begin(), lengths.begin());
  lengths.erase(ends.second, lengths.end());
  CHECK(lengths == impulse::device_vector<int>{3, 1, 1});
  // --8<-- [end:run_length_encode]
}

TEST_CASE("the example of run_length_decode") {
  // --8<-- [start:run_length_decode]
  const impulse::device_vector<int> values{7, 8, 9};
  const impulse::device_vector<int> lengths{3, 0, 1};
  impulse::device_vector<int> v(10);
  const auto end = impulse::run_length_decode(values.begin(), values.end(), lengths.begin(), v.begin(), v.end());
  v.erase(end, v.end());
  CHECK(v == impulse::device_vector<int>{7, 7, 7, 9});
  // --8<-- [end:run_length_decode]
}
