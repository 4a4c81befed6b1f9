#include <impulse/copy.h>
#include <impulse/device_vector.h>
#include <impulse/fill.h>
#include <impulse/for_each.h>
#include <impulse/reduce.h>
#include <impulse/scan.h>
#include <impulse/sequence.h>
#include <impulse/sort.h>
#include <impulse/transform.h>
#include <impulse/transform_reduce.h>

#include <catch2/catch_test_macros.hpp>

#include <vector>

TEST_CASE("copy") {
  // --8<-- [start:copy]
  std::vector<int> on_host{1, 2, 3};
  impulse::device_vector<int> on_device(3);
  impulse::copy(on_host.begin(), on_host.end(), on_device.begin());
  CHECK(on_device == impulse::device_vector<int>{1, 2, 3});
  // --8<-- [end:copy]
}

TEST_CASE("copy_n") {
  // --8<-- [start:copy_n]
  impulse::device_vector<int> from{1, 2, 3}, to(2);
  impulse::copy_n(impulse::par, from.begin(), 2, to.begin());
  CHECK(to == impulse::device_vector<int>{1, 2});
  // --8<-- [end:copy_n]
}

TEST_CASE("copy_if") {
  // --8<-- [start:copy_if]
  impulse::device_vector<int> numbers{4, -1, 7, -3}, kept(4);
  auto positive = [] IMPULSE_HOST_DEVICE(int n) { return n > 0; };
  auto end = impulse::copy_if(impulse::par_nosync, numbers.begin(), numbers.end(), kept.begin(), positive);
  kept.erase(end.get(), kept.end());
  CHECK(kept == impulse::device_vector<int>{4, 7});
  // --8<-- [end:copy_if]
}

TEST_CASE("fill") {
  // --8<-- [start:fill]
  // --8<-- [start:fill_n]
  impulse::device_vector<int> v(4);
  impulse::fill(impulse::par, v.begin(), v.end(), 7);
  impulse::fill_n(impulse::par, v.begin(), 2, 0);
  CHECK(v == impulse::device_vector<int>{0, 0, 7, 7});
  // --8<-- [end:fill_n]
  // --8<-- [end:fill]
}

TEST_CASE("for_each") {
  // --8<-- [start:for_each]
  // --8<-- [start:for_each_n]
  impulse::device_vector<int> v{1, 2, 3};
  auto twice = [] IMPULSE_HOST_DEVICE(int& n) { n *= 2; };
  impulse::for_each(impulse::par, v.begin(), v.end(), twice);
  impulse::for_each_n(impulse::par, v.begin(), 1, twice);
  CHECK(v == impulse::device_vector<int>{4, 4, 6});
  // --8<-- [end:for_each_n]
  // --8<-- [end:for_each]
}

TEST_CASE("reduce") {
  // --8<-- [start:reduce]
  impulse::device_vector<int> v{3, 9, 4};
  CHECK(impulse::reduce(impulse::par, v.begin(), v.end()) == 16);

  auto largest = impulse::reduce(impulse::par_nosync, v.begin(), v.end(), 0, impulse::maximum<>{});
  CHECK(largest.get() == 9);
  // --8<-- [end:reduce]
}

TEST_CASE("reduce_by_key") {
  // --8<-- [start:reduce_by_key]
  impulse::device_vector<int> keys{1, 1, 2, 5, 5}, values{10, 20, 30, 40, 50};
  impulse::device_vector<int> groups(5), sums(5);
  auto [groups_end, sums_end] = impulse::reduce_by_key(impulse::par_nosync, keys.begin(), keys.end(), values.begin(),
                                                       groups.begin(), sums.begin());
  sums.erase(sums_end.get(), sums.end());
  CHECK(sums == impulse::device_vector<int>{30, 30, 90});
  // --8<-- [end:reduce_by_key]
  CHECK(groups_end.get() == groups.begin() + 3);
}

TEST_CASE("inclusive_scan") {
  // --8<-- [start:inclusive_scan]
  impulse::device_vector<int> v{1, 2, 3, 4};
  impulse::inclusive_scan(impulse::par, v.begin(), v.end(), v.begin());
  CHECK(v == impulse::device_vector<int>{1, 3, 6, 10});
  // --8<-- [end:inclusive_scan]
}

TEST_CASE("exclusive_scan") {
  // --8<-- [start:exclusive_scan]
  impulse::device_vector<int> lengths{2, 5, 1}, offsets(3);
  impulse::exclusive_scan(impulse::par, lengths.begin(), lengths.end(), offsets.begin());
  CHECK(offsets == impulse::device_vector<int>{0, 2, 7});
  // --8<-- [end:exclusive_scan]
}

TEST_CASE("sequence") {
  // --8<-- [start:sequence]
  impulse::device_vector<int> v(3);
  impulse::sequence(impulse::par, v.begin(), v.end(), 10, 5);
  CHECK(v == impulse::device_vector<int>{10, 15, 20});
  // --8<-- [end:sequence]
}

TEST_CASE("sort") {
  // --8<-- [start:sort]
  impulse::device_vector<int> v{3, 1, 2};
  impulse::sort(impulse::par, v.begin(), v.end());
  CHECK(v == impulse::device_vector<int>{1, 2, 3});
  // --8<-- [end:sort]
}

TEST_CASE("stable_sort") {
  // --8<-- [start:stable_sort]
  impulse::device_vector<int> v{25, 13, 21, 17};
  auto by_tens = [] IMPULSE_HOST_DEVICE(int a, int b) { return a / 10 < b / 10; };
  impulse::stable_sort(impulse::par, v.begin(), v.end(), by_tens);
  CHECK(v == impulse::device_vector<int>{13, 17, 25, 21});
  // --8<-- [end:stable_sort]
}

TEST_CASE("sort_by_key") {
  // --8<-- [start:sort_by_key]
  impulse::device_vector<float> scores{0.5f, 2.0f, 1.0f};
  impulse::device_vector<char> names{'a', 'b', 'c'};
  impulse::sort_by_key(impulse::par, scores.begin(), scores.end(), names.begin(), impulse::greater<>{});
  CHECK(names == impulse::device_vector<char>{'b', 'c', 'a'});
  // --8<-- [end:sort_by_key]
}

TEST_CASE("stable_sort_by_key") {
  // --8<-- [start:stable_sort_by_key]
  impulse::device_vector<int> keys{2, 1, 2, 1}, rows{0, 1, 2, 3};
  impulse::stable_sort_by_key(impulse::par, keys.begin(), keys.end(), rows.begin());
  CHECK(rows == impulse::device_vector<int>{1, 3, 0, 2});
  // --8<-- [end:stable_sort_by_key]
}

TEST_CASE("by") {
  // --8<-- [start:by]
  struct city {
    int id;
    float area;
  };
  impulse::device_vector<city> cities{{1, 9.5f}, {2, 3.0f}, {3, 4.5f}};
  impulse::sort(impulse::par, cities.begin(), cities.end(), impulse::by(&city::area));
  const city smallest = cities.front();
  CHECK(smallest.id == 2);
  // --8<-- [end:by]
}

TEST_CASE("transform") {
  // --8<-- [start:transform]
  impulse::device_vector<int> a{1, 2, 3}, b{10, 20, 30};
  impulse::transform(impulse::par, a.begin(), a.end(), a.begin(), impulse::negate<>{});
  impulse::transform(impulse::par, a.begin(), a.end(), b.begin(), b.begin(), impulse::plus<>{});
  CHECK(b == impulse::device_vector<int>{9, 18, 27});
  // --8<-- [end:transform]
}

TEST_CASE("transform_reduce") {
  // --8<-- [start:transform_reduce]
  impulse::device_vector<int> v{3, 4};
  int squared_norm =
      impulse::transform_reduce(impulse::par, v.begin(), v.end(), impulse::square<>{}, 0, impulse::plus<>{});
  CHECK(squared_norm == 25);
  // --8<-- [end:transform_reduce]
}
