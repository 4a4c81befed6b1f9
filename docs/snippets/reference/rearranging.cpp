#include <impulse/adjacent_difference.h>
#include <impulse/device_vector.h>
#include <impulse/functional.h>
#include <impulse/gather.h>
#include <impulse/generate.h>
#include <impulse/partition.h>
#include <impulse/remove.h>
#include <impulse/replace.h>
#include <impulse/reverse.h>
#include <impulse/rotate.h>
#include <impulse/scan.h>
#include <impulse/scatter.h>
#include <impulse/swap.h>
#include <impulse/tabulate.h>
#include <impulse/transform.h>
#include <impulse/transform_scan.h>
#include <impulse/uninitialized_copy.h>
#include <impulse/uninitialized_fill.h>
#include <impulse/unique.h>

#include <catch2/catch_test_macros.hpp>

#include <memory>
#include <string>

using impulse::placeholders::_1;

TEST_CASE("remove") {
  // --8<-- [start:remove]
  impulse::device_vector<int> v{3, 0, 4, 0, 5};
  v.erase(impulse::remove(impulse::par, v.begin(), v.end(), 0), v.end());
  CHECK(v == impulse::device_vector<int>{3, 4, 5});
  // --8<-- [end:remove]
}

TEST_CASE("remove_if") {
  // --8<-- [start:remove_if]
  impulse::device_vector<int> v{3, -1, 4, -2, 5};
  v.erase(impulse::remove_if(impulse::par, v.begin(), v.end(), _1 < 0), v.end());
  CHECK(v == impulse::device_vector<int>{3, 4, 5});
  // --8<-- [end:remove_if]
}

TEST_CASE("remove_copy") {
  // --8<-- [start:remove_copy]
  impulse::device_vector<int> v{3, 0, 4, 0, 5};
  impulse::device_vector<int> rest(3);
  impulse::remove_copy(impulse::par, v.begin(), v.end(), rest.begin(), 0);
  CHECK(rest == impulse::device_vector<int>{3, 4, 5});
  // --8<-- [end:remove_copy]
}

TEST_CASE("remove_copy_if") {
  // --8<-- [start:remove_copy_if]
  impulse::device_vector<int> v{3, -1, 4, -2, 5};
  impulse::device_vector<int> rest(3);
  impulse::remove_copy_if(impulse::par, v.begin(), v.end(), rest.begin(), _1 < 0);
  CHECK(rest == impulse::device_vector<int>{3, 4, 5});
  // --8<-- [end:remove_copy_if]
}

TEST_CASE("unique") {
  // --8<-- [start:unique]
  // --8<-- [start:unique_count]
  impulse::device_vector<int> v{1, 1, 2, 2, 2, 1};
  CHECK(impulse::unique_count(impulse::par, v.begin(), v.end()) == 3);
  v.erase(impulse::unique(impulse::par, v.begin(), v.end()), v.end());
  CHECK(v == impulse::device_vector<int>{1, 2, 1});
  // --8<-- [end:unique_count]
  // --8<-- [end:unique]
}

TEST_CASE("unique_copy") {
  // --8<-- [start:unique_copy]
  impulse::device_vector<int> v{1, 1, 2, 2, 2, 1};
  impulse::device_vector<int> heads(3);
  impulse::unique_copy(impulse::par, v.begin(), v.end(), heads.begin());
  CHECK(heads == impulse::device_vector<int>{1, 2, 1});
  // --8<-- [end:unique_copy]
}

TEST_CASE("unique_by_key") {
  // --8<-- [start:unique_by_key]
  impulse::device_vector<int> keys{7, 7, 8, 8};
  impulse::device_vector<int> values{1, 2, 3, 4};
  auto ends = impulse::unique_by_key(impulse::par, keys.begin(), keys.end(), values.begin());
  values.erase(ends.second, values.end());
  CHECK(values == impulse::device_vector<int>{1, 3});
  // --8<-- [end:unique_by_key]
}

TEST_CASE("unique_by_key_copy") {
  // --8<-- [start:unique_by_key_copy]
  impulse::device_vector<int> keys{7, 7, 8, 8};
  impulse::device_vector<int> values{1, 2, 3, 4};
  impulse::device_vector<int> groups(2);
  impulse::device_vector<int> firsts(2);
  impulse::unique_by_key_copy(impulse::par, keys.begin(), keys.end(), values.begin(), groups.begin(), firsts.begin());
  CHECK(firsts == impulse::device_vector<int>{1, 3});
  // --8<-- [end:unique_by_key_copy]
}

TEST_CASE("partition") {
  // --8<-- [start:partition]
  // --8<-- [start:stable_partition]
  impulse::device_vector<int> v{1, 2, 3, 4, 5};
  auto odd = impulse::partition(impulse::par, v.begin(), v.end(), _1 % 2 == 0);
  CHECK(v == impulse::device_vector<int>{2, 4, 1, 3, 5});
  CHECK(odd == v.begin() + 2);
  // --8<-- [end:stable_partition]
  // --8<-- [end:partition]
}

TEST_CASE("partition_copy") {
  // --8<-- [start:partition_copy]
  // --8<-- [start:stable_partition_copy]
  impulse::device_vector<int> v{1, 2, 3, 4, 5};
  impulse::device_vector<int> even(2);
  impulse::device_vector<int> odd(3);
  impulse::partition_copy(impulse::par, v.begin(), v.end(), even.begin(), odd.begin(), _1 % 2 == 0);
  CHECK(odd == impulse::device_vector<int>{1, 3, 5});
  // --8<-- [end:stable_partition_copy]
  // --8<-- [end:partition_copy]
}

TEST_CASE("replace") {
  // --8<-- [start:replace]
  impulse::device_vector<int> v{3, 0, 4, 0};
  impulse::replace(impulse::par, v.begin(), v.end(), 0, 9);
  CHECK(v == impulse::device_vector<int>{3, 9, 4, 9});
  // --8<-- [end:replace]
}

TEST_CASE("replace_if") {
  // --8<-- [start:replace_if]
  impulse::device_vector<int> v{3, -1, 4, -2};
  impulse::replace_if(impulse::par, v.begin(), v.end(), _1 < 0, 0);
  CHECK(v == impulse::device_vector<int>{3, 0, 4, 0});
  // --8<-- [end:replace_if]
}

TEST_CASE("replace_copy") {
  // --8<-- [start:replace_copy]
  impulse::device_vector<int> v{3, 0, 4, 0};
  impulse::device_vector<int> copy(4);
  impulse::replace_copy(impulse::par, v.begin(), v.end(), copy.begin(), 0, 9);
  CHECK(copy == impulse::device_vector<int>{3, 9, 4, 9});
  // --8<-- [end:replace_copy]
}

TEST_CASE("replace_copy_if") {
  // --8<-- [start:replace_copy_if]
  impulse::device_vector<int> v{3, -1, 4, -2};
  impulse::device_vector<int> copy(4);
  impulse::replace_copy_if(impulse::par, v.begin(), v.end(), copy.begin(), _1 < 0, 0);
  CHECK(copy == impulse::device_vector<int>{3, 0, 4, 0});
  // --8<-- [end:replace_copy_if]
}

TEST_CASE("generate") {
  // --8<-- [start:generate]
  // --8<-- [start:generate_n]
  std::vector<int> ids(4);
  impulse::generate(impulse::host, ids.begin(), ids.end(), [next = 0]() mutable { return next++; });
  impulse::generate_n(impulse::host, ids.begin(), 2, [] { return 9; });
  CHECK(ids == std::vector{9, 9, 2, 3});
  // --8<-- [end:generate_n]
  // --8<-- [end:generate]
}

TEST_CASE("tabulate") {
  // --8<-- [start:tabulate]
  impulse::device_vector<int> v(4);
  impulse::tabulate(impulse::par, v.begin(), v.end(), _1 * _1);
  CHECK(v == impulse::device_vector<int>{0, 1, 4, 9});
  // --8<-- [end:tabulate]
}

TEST_CASE("transform_n") {
  // --8<-- [start:transform_n]
  impulse::device_vector<int> v{1, 2, 3};
  impulse::transform_n(impulse::par, v.begin(), 2, v.begin(), _1 * 10);
  CHECK(v == impulse::device_vector<int>{10, 20, 3});
  // --8<-- [end:transform_n]
}

TEST_CASE("transform_if") {
  // --8<-- [start:transform_if]
  impulse::device_vector<int> v{3, -1, 4, -2};
  impulse::transform_if(impulse::par, v.begin(), v.end(), v.begin(), -_1, _1 < 0);
  CHECK(v == impulse::device_vector<int>{3, 1, 4, 2});
  // --8<-- [end:transform_if]
}

TEST_CASE("gather") {
  // --8<-- [start:gather]
  impulse::device_vector<int> prices{10, 20, 30};
  impulse::device_vector<int> items{2, 0, 2};
  impulse::device_vector<int> paid(3);
  impulse::gather(impulse::par, items.begin(), items.end(), prices.begin(), paid.begin());
  CHECK(paid == impulse::device_vector<int>{30, 10, 30});
  // --8<-- [end:gather]
}

TEST_CASE("gather_if") {
  // --8<-- [start:gather_if]
  impulse::device_vector<int> prices{10, 20, 30};
  impulse::device_vector<int> items{2, -1, 0};
  impulse::device_vector<int> paid(3);
  impulse::gather_if(impulse::par, items.begin(), items.end(), items.begin(), prices.begin(), paid.begin(), _1 >= 0);
  CHECK(paid == impulse::device_vector<int>{30, 0, 10});
  // --8<-- [end:gather_if]
}

TEST_CASE("scatter") {
  // --8<-- [start:scatter]
  impulse::device_vector<int> v{10, 20, 30};
  impulse::device_vector<int> places{2, 0, 1};
  impulse::device_vector<int> placed(3);
  impulse::scatter(impulse::par, v.begin(), v.end(), places.begin(), placed.begin());
  CHECK(placed == impulse::device_vector<int>{20, 30, 10});
  // --8<-- [end:scatter]
}

TEST_CASE("scatter_if") {
  // --8<-- [start:scatter_if]
  impulse::device_vector<int> v{10, 20, 30};
  impulse::device_vector<int> places{1, -1, 0};
  impulse::device_vector<int> placed(2);
  impulse::scatter_if(impulse::par, v.begin(), v.end(), places.begin(), places.begin(), placed.begin(), _1 >= 0);
  CHECK(placed == impulse::device_vector<int>{30, 10});
  // --8<-- [end:scatter_if]
}

TEST_CASE("swap_ranges") {
  // --8<-- [start:swap_ranges]
  impulse::device_vector<int> v{1, 2};
  impulse::device_vector<int> other{3, 4};
  impulse::swap_ranges(impulse::par, v.begin(), v.end(), other.begin());
  CHECK(v == impulse::device_vector<int>{3, 4});
  // --8<-- [end:swap_ranges]
}

TEST_CASE("reverse") {
  // --8<-- [start:reverse]
  impulse::device_vector<int> v{1, 2, 3};
  impulse::reverse(impulse::par, v.begin(), v.end());
  CHECK(v == impulse::device_vector<int>{3, 2, 1});
  // --8<-- [end:reverse]
}

TEST_CASE("reverse_copy") {
  // --8<-- [start:reverse_copy]
  impulse::device_vector<int> v{1, 2, 3};
  impulse::device_vector<int> copy(3);
  impulse::reverse_copy(impulse::par, v.begin(), v.end(), copy.begin());
  CHECK(copy == impulse::device_vector<int>{3, 2, 1});
  // --8<-- [end:reverse_copy]
}

TEST_CASE("rotate") {
  // --8<-- [start:rotate]
  impulse::device_vector<int> v{1, 2, 3, 4};
  impulse::rotate(impulse::par, v.begin(), v.begin() + 1, v.end());
  CHECK(v == impulse::device_vector<int>{2, 3, 4, 1});
  // --8<-- [end:rotate]
}

TEST_CASE("rotate_copy") {
  // --8<-- [start:rotate_copy]
  impulse::device_vector<int> v{1, 2, 3, 4};
  impulse::device_vector<int> copy(4);
  impulse::rotate_copy(impulse::par, v.begin(), v.begin() + 1, v.end(), copy.begin());
  CHECK(copy == impulse::device_vector<int>{2, 3, 4, 1});
  // --8<-- [end:rotate_copy]
}

TEST_CASE("shift_left") {
  // --8<-- [start:shift_left]
  impulse::device_vector<int> v{1, 2, 3, 4};
  v.erase(impulse::shift_left(impulse::par, v.begin(), v.end(), 1), v.end());
  CHECK(v == impulse::device_vector<int>{2, 3, 4});
  // --8<-- [end:shift_left]
}

TEST_CASE("shift_right") {
  // --8<-- [start:shift_right]
  impulse::device_vector<int> v{1, 2, 3, 4};
  impulse::shift_right(impulse::par, v.begin(), v.end(), 1);
  v[0] = 0;
  CHECK(v == impulse::device_vector<int>{0, 1, 2, 3});
  // --8<-- [end:shift_right]
}

TEST_CASE("adjacent_difference") {
  // --8<-- [start:adjacent_difference]
  impulse::device_vector<int> v{1, 4, 9, 16};
  impulse::device_vector<int> steps(4);
  impulse::adjacent_difference(impulse::par, v.begin(), v.end(), steps.begin());
  CHECK(steps == impulse::device_vector<int>{1, 3, 5, 7});
  // --8<-- [end:adjacent_difference]
}

TEST_CASE("inclusive_scan_by_key") {
  // --8<-- [start:inclusive_scan_by_key]
  impulse::device_vector<int> keys{7, 7, 8, 8};
  impulse::device_vector<int> v{1, 2, 3, 4};
  impulse::inclusive_scan_by_key(impulse::par, keys.begin(), keys.end(), v.begin(), v.begin());
  CHECK(v == impulse::device_vector<int>{1, 3, 3, 7});
  // --8<-- [end:inclusive_scan_by_key]
}

TEST_CASE("exclusive_scan_by_key") {
  // --8<-- [start:exclusive_scan_by_key]
  impulse::device_vector<int> keys{7, 7, 8, 8};
  impulse::device_vector<int> v{1, 2, 3, 4};
  impulse::exclusive_scan_by_key(impulse::par, keys.begin(), keys.end(), v.begin(), v.begin());
  CHECK(v == impulse::device_vector<int>{0, 1, 0, 3});
  // --8<-- [end:exclusive_scan_by_key]
}

TEST_CASE("transform_inclusive_scan") {
  // --8<-- [start:transform_inclusive_scan]
  impulse::device_vector<int> v{1, 2, 3};
  impulse::transform_inclusive_scan(impulse::par, v.begin(), v.end(), v.begin(), _1 * _1, impulse::plus<>{});
  CHECK(v == impulse::device_vector<int>{1, 5, 14});
  // --8<-- [end:transform_inclusive_scan]
}

TEST_CASE("transform_exclusive_scan") {
  // --8<-- [start:transform_exclusive_scan]
  impulse::device_vector<int> v{1, 2, 3};
  impulse::transform_exclusive_scan(impulse::par, v.begin(), v.end(), v.begin(), _1 * _1, 0, impulse::plus<>{});
  CHECK(v == impulse::device_vector<int>{0, 1, 5});
  // --8<-- [end:transform_exclusive_scan]
}

TEST_CASE("uninitialized_copy") {
  // --8<-- [start:uninitialized_copy]
  // --8<-- [start:uninitialized_copy_n]
  const std::string words[] = {"raw", "memory"};
  std::string* const memory = std::allocator<std::string>().allocate(2);
  impulse::uninitialized_copy(impulse::host, words, words + 2, memory);
  CHECK(memory[1] == "memory");
  // --8<-- [end:uninitialized_copy_n]
  // --8<-- [end:uninitialized_copy]
  std::destroy_n(memory, 2);
  std::allocator<std::string>().deallocate(memory, 2);
}

TEST_CASE("uninitialized_fill") {
  // --8<-- [start:uninitialized_fill]
  // --8<-- [start:uninitialized_fill_n]
  std::string* const memory = std::allocator<std::string>().allocate(2);
  impulse::uninitialized_fill_n(impulse::host, memory, 2, std::string("blank"));
  CHECK(memory[1] == "blank");
  // --8<-- [end:uninitialized_fill_n]
  // --8<-- [end:uninitialized_fill]
  std::destroy_n(memory, 2);
  std::allocator<std::string>().deallocate(memory, 2);
}
