#include <impulse/binary_search.h>
#include <impulse/by.h>
#include <impulse/device_vector.h>
#include <impulse/iterator/zip_iterator.h>
#include <impulse/merge.h>
#include <impulse/set_operations.h>

#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>

#include <support/inputs.h>

#include <cmath>
#include <forward_list>
#include <list>
#include <sstream>
#include <string>

namespace support {
namespace {

using ints = std::vector<int>;
using strings = std::vector<std::string>;

struct employee {
  int age;
  std::string name;
};

strings sorted_words(index count, std::uint64_t seed) {
  strings words =
      mapped(random_ints(count, 0, 20'000, seed), [](int n) { return std::to_string(n) + std::string(30, 'x'); });
  std::sort(words.begin(), words.end());
  return words;
}

}  // namespace

TEST_CASE("the host merges lists into inserters and streams") {
  const std::list<std::string> left{"a", "c", "c"};
  const std::forward_list<const char*> right{"b", "c"};
  strings merged;
  impulse::merge(left.begin(), left.end(), right.begin(), right.end(), std::back_inserter(merged));
  CHECK(merged == strings{"a", "b", "c", "c", "c"});

  std::ostringstream keys;
  std::list<int> values(3);
  const std::list<int> numbers{1, 2, 3};
  const auto ends = impulse::set_symmetric_difference_by_key(left.begin(), left.end(), right.begin(), right.end(),
                                                             numbers.begin(), numbers.rbegin(),
                                                             std::ostream_iterator<std::string>(keys), values.begin());
  CHECK(keys.str() == "abc");
  CHECK(values == std::list<int>{1, 3, 3});
  CHECK(ends.second == values.end());
  CHECK(impulse::includes(merged.begin(), merged.end(), left.begin(), left.end()));
  CHECK_FALSE(impulse::includes(left.begin(), left.end(), right.begin(), right.end()));
}

TEST_CASE("the host searches lists, and merges them in place") {
  std::list<int> numbers{1, 3, 3, 8, 0, 3, 9};
  impulse::inplace_merge(numbers.begin(), std::next(numbers.begin(), 4), numbers.end());
  REQUIRE(numbers == std::list<int>{0, 1, 3, 3, 3, 8, 9});
  for (int value = -1; value < 11; ++value) {
    const auto found = impulse::equal_range(numbers.begin(), numbers.end(), value);
    CHECK(std::pair(found.first, found.second) == std::equal_range(numbers.begin(), numbers.end(), value));
  }
  const std::list<int> sought{9, 2, 0, 10};
  std::vector<bool> present;
  impulse::binary_search(numbers.begin(), numbers.end(), sought.begin(), sought.end(), std::back_inserter(present));
  CHECK(present == std::vector<bool>{true, false, true, false});
}

TEMPLATE_TEST_CASE("strings are merged, intersected and searched", "", impulse::host_t, impulse::par_t) {
  const strings left = sorted_words(25'000, 0);
  const strings right = sorted_words(15'000, 1);
  strings expected(40'000);
  strings output(40'000);
  std::merge(left.begin(), left.end(), right.begin(), right.end(), expected.begin());
  impulse::merge(TestType{}, left.begin(), left.end(), right.begin(), right.end(), output.begin());
  CHECK(output == expected);

  expected.erase(std::set_intersection(left.begin(), left.end(), right.begin(), right.end(), expected.begin()),
                 expected.end());
  output.erase(
      impulse::set_intersection(TestType{}, left.begin(), left.end(), right.begin(), right.end(), output.begin()),
      output.end());
  CHECK(output == expected);
  CHECK(impulse::lower_bound(TestType{}, left.begin(), left.end(), "5") ==
        std::lower_bound(left.begin(), left.end(), "5"));
}

TEMPLATE_TEST_CASE("inplace_merge only moves, and loses nothing of unsorted input", "", impulse::host_t,
                   impulse::par_t) {
  for (const bool is_sorted : {true, false}) {
    ints numbers = random_ints(40'000, 0, 9999);
    if (is_sorted) {
      std::sort(numbers.begin(), numbers.begin() + 9000);
      std::sort(numbers.begin() + 9000, numbers.end());
    }
    numbers[8999] = 10'000;
    auto owners = mapped(numbers, [](int n) { return std::make_unique<int>(n); });
    impulse::inplace_merge(TestType{}, owners.begin(), owners.begin() + 9000, owners.end(),
                           [](const auto& a, const auto& b) { return *a < *b; });
    ints merged = mapped(owners, [](const auto& owner) { return *owner; });
    if (!is_sorted) std::sort(merged.begin(), merged.end());
    std::sort(numbers.begin(), numbers.end());
    CHECK(merged == numbers);
  }
}

TEST_CASE("a search needs its comparator only one way round, and a set operation only across the ranges") {
  const std::vector<employee> staff{{25, "a"}, {31, "b"}, {31, "c"}, {60, "d"}};
  CHECK(impulse::lower_bound(staff.begin(), staff.end(), 31, [](const employee& e, int age) {
          return e.age < age;
        })->name == "b");
  CHECK(impulse::upper_bound(staff.begin(), staff.end(), 31, [](int age, const employee& e) {
          return age < e.age;
        })->name == "d");

  struct across {
    bool operator()(const employee& e, int age) const { return e.age < age; }
    bool operator()(int age, const employee& e) const { return age < e.age; }
  };
  const ints ages{25, 31};
  std::vector<employee> rest(2);
  impulse::set_difference(impulse::par, staff.begin(), staff.end(), ages.begin(), ages.end(), rest.begin(), across{});
  CHECK(rest[0].name + rest[1].name == "cd");
  CHECK(impulse::includes(staff.begin(), staff.end(), rest.begin(), rest.end(), impulse::by(&employee::age)));
}

TEST_CASE("a searched number is converted as the comparator would convert it") {
  const impulse::device_vector<int> numbers{1, 2, 2, 3};
  CHECK(impulse::lower_bound(numbers.begin(), numbers.end(), 2.5) - numbers.begin() == 3);
  CHECK(impulse::lower_bound(numbers.begin(), numbers.end(), 2.5, impulse::less<int>{}) - numbers.begin() == 1);

  impulse::device_vector<float> falling{NAN, 3, 1};
  CHECK(impulse::upper_bound(falling.begin(), falling.end(), falling[0], impulse::greater<>{}) - falling.begin() == 1);
  CHECK(impulse::lower_bound(impulse::host, falling.begin(), falling.end(), 3.0, std::greater<float>{}) -
            falling.begin() ==
        1);
}

TEMPLATE_TEST_CASE("zipped rows are merged whole", "", impulse::seq_t, impulse::par_t) {
  impulse::device_vector<int> major{1, 2, 1, 2};
  impulse::device_vector<int> minor{7, 5, 6, 9};
  const auto rows = impulse::make_zip_iterator(major.begin(), minor.begin());
  impulse::device_vector<int> minor_out(4);
  impulse::device_vector<int> major_out(4);
  impulse::set_union(TestType{}, rows, rows + 2, rows + 2, rows + 4,
                     impulse::make_zip_iterator(major_out.begin(), minor_out.begin()));
  CHECK(minor_out == impulse::device_vector<int>{6, 7, 5, 9});
  impulse::inplace_merge(TestType{}, rows, rows + 2, rows + 4);
  CHECK(major == major_out);
  CHECK(minor == minor_out);
  CHECK(impulse::binary_search(TestType{}, rows, rows + 4, impulse::make_tuple(2, 5)));
}

TEST_CASE("a middle outside its range is refused") {
  ints numbers{1, 2, 3};
  CHECK_THROWS_AS(impulse::inplace_merge(numbers.begin(), numbers.end(), numbers.end() - 1), std::invalid_argument);
}

}  // namespace support
