#include <impulse/count.h>
#include <impulse/extrema.h>
#include <impulse/find.h>
#include <impulse/is_sorted.h>
#include <impulse/iterator/counting_iterator.h>
#include <impulse/iterator/zip_iterator.h>
#include <impulse/logical.h>
#include <impulse/search.h>

#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>

#include <support/inputs.h>
#include <support/ways.h>

#include <limits>

namespace support {
namespace {

struct is_marked {
  template <class T>
  IMPULSE_HOST_DEVICE bool operator()(const T& element) const {
    if constexpr (std::is_class_v<T>) {
      return element.parts[0] != 0;
    } else {
      return element != 0;
    }
  }
};

/// Marks the element at `match`, if there is one, and every third after it. The poison around the array is marked too.
template <class Way, class T>
void check_find_if(shape given, index match, const T& mark) {
  CAPTURE(given, match);
  const array_for<T, Way> input(
      tabulate(given.count, [&](index i) { return i >= match && (i - match) % 3 == 0 ? mark : T{}; }), given.shift);
  const auto last = Way::end(input.begin(), given.count);
  CHECK(value_of(impulse::find_if(Way::policy, input.begin(), last, is_marked{})) - input.begin() == match);
}

/// Never holds, and notes a call on anything but 1 to `count`.
struct watchful {
  int* strays;
  index count;

  template <class... Numbers>
  IMPULSE_HOST_DEVICE bool operator()(Numbers... numbers) const {
    if (((numbers < 1 || numbers > count) || ...)) *strays = 1;
    return false;
  }
};

struct parts_differ {
  template <class Row>
  IMPULSE_HOST_DEVICE bool operator()(const Row& row) const {
    return impulse::get<0>(row) != impulse::get<1>(row);
  }
};

struct at_least {
  index least;

  IMPULSE_HOST_DEVICE bool operator()(index number) const { return number >= least; }
};

}  // namespace

TEMPLATE_LIST_TEST_CASE("find_if gives the first match, wherever it is", "", ways) {
  for (const shape given : shapes()) {
    for (const index match : {given.count / 3, given.count}) check_find_if<TestType>(given, match, 1);
  }
  for (const index match : {0, 1, 127, 128, 2047, 2048, 8191, 8192, 16'384, 40'000}) {
    for (const index shift : {0, 1}) check_find_if<TestType>({40'001, shift}, match, 1);
  }
}

TEMPLATE_TEST_CASE("find_if and min_element take elements of any size", "", std::uint8_t, three_bytes, cache_line,
                   half_kilobyte) {
  for (const shape given : few_shapes(sizeof(TestType) < 4 ? 40'001 : 5003)) {
    check_find_if<blocking>(given, given.count * 2 / 3, TestType{1});
    const auto values = random_bits<TestType>(given.count);
    const guarded<TestType> input(values, given.shift);
    CHECK(impulse::min_element(impulse::par, input.begin(), input.end()) - input.begin() ==
          std::min_element(values.begin(), values.end()) - values.begin());
  }
}

TEST_CASE("find_if and count_if read a zip, however each of its arrays is aligned") {
  constexpr index count = 20'011;
  const auto narrow = tabulate(count, [](index i) { return static_cast<std::int16_t>(i); });
  const auto wide = tabulate(count, [](index i) { return static_cast<int>(i % 7001 == 7000 ? -1 : i); });
  for (const index shift : {0, 1, 2, 4, 8, 16, 32}) {
    CAPTURE(shift);
    const guarded<std::int16_t> one(narrow, shift % 8);
    const guarded<int> two(wide, shift / 8);
    const auto rows = impulse::make_zip_iterator(one.begin(), two.begin());
    CHECK(impulse::find_if(impulse::par, rows, rows + count, parts_differ{}) - rows == 7000);
    CHECK(impulse::count_if(impulse::par, rows, rows + count, parts_differ{}) == 2);
  }
}

TEMPLATE_LIST_TEST_CASE("a search of an endless range stops at its match", "", ways) {
  const impulse::counting_iterator<index> zero(0);
  const auto last = TestType::end(zero, index{1} << 50);
  for (const index match : {index{0}, many}) {
    CHECK(value_of(impulse::find_if(TestType::policy, zero, last, at_least{match})) - zero == match);
  }
  CHECK(value_of(impulse::any_of(TestType::policy, zero, last, at_least{5})));
}

TEMPLATE_LIST_TEST_CASE("predicates and comparators meet only the input's elements", "", ways) {
  for (const index count : {0, 1, 33, 4097}) {
    const array_for<int, TestType> input(tabulate(count, [](index i) { return static_cast<int>(i) + 1; }));
    const array_for<int, TestType> strays(std::vector<int>{0});
    const watchful never{strays.raw(), count};
    const auto first = input.begin();
    const auto last = TestType::end(first, count);
    CHECK(value_of(impulse::find_if(TestType::policy, first, last, never)) == input.end());
    CHECK(value_of(impulse::count_if(TestType::policy, first, last, never)) == 0);
    CHECK(value_of(impulse::is_sorted(TestType::policy, first, last, never)));
    CHECK(value_of(impulse::min_element(TestType::policy, first, last, never)) == first);
    CHECK(strays.holds({0}));
  }
}

TEST_CASE("the extrema take the first of a tie, and rank NaNs as sort does") {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  const auto places = [](const std::vector<float>& values) {
    const guarded<float> input(values);
    const auto found = impulse::minmax_element(impulse::par, input.begin(), input.end());
    return std::vector<index>{found.first - input.begin(), found.second - input.begin()};
  };
  CHECK(places({infinity, infinity, infinity}) == std::vector<index>{0, 0});
  CHECK(places({2, 9, 1, 9, 1}) == std::vector<index>{2, 1});
  CHECK(places({nan, 3, -nan, -infinity, infinity}) == std::vector<index>{3, 0});
}

TEST_CASE("is_sorted ranks NaNs as sort does") {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  const guarded<float> input(std::vector<float>{-std::numeric_limits<float>::infinity(), 1, 3, nan, -nan, 2});
  CHECK(impulse::is_sorted(impulse::par, input.begin(), input.end() - 1));
  CHECK_FALSE(impulse::is_sorted(impulse::par, input.begin(), input.end()));
}

TEST_CASE("search_n finds a run among others that fall one short") {
  for (const index needed : {1, 2, 100, 1024, 1025, 9001}) {
    CAPTURE(needed);
    const index start = 30'000 / needed * needed;
    const auto values = tabulate(start + needed, [&](index i) { return i < start && (i + 1) % needed == 0 ? 0 : 7; });
    const guarded<int> input(values);
    CHECK(impulse::search_n(impulse::par, input.begin(), input.end(), needed, 7) - input.begin() == start);
    CHECK(impulse::search_n(impulse::par, input.begin(), input.end() - 1, needed, 7) == input.end() - 1);
  }
}

TEST_CASE("a deferred count_if is a count, bounded by the length of its range") {
  const guarded<int> input(iota(1001));
  const auto evens = impulse::count_if(impulse::par_nosync, input.begin(), input.end(), is_even{});
  CHECK(evens.bound() == 1001);
  CHECK(impulse::count_if(impulse::par_nosync, input.begin(), input.begin() + evens, is_even{}).get() == 251);
}

TEMPLATE_TEST_CASE("count_if and find_if are right past 2^32", "[large]", blocking, deferring) {
  const impulse::counting_iterator<index> zero(0);
  const auto last = TestType::end(zero, beyond_unsigned);
  CHECK(value_of(impulse::count_if(TestType::policy, zero, last, at_least{2})) == beyond_unsigned - 2);
  CHECK(value_of(impulse::find_if(TestType::policy, zero, last, at_least{beyond_unsigned - 2})) - zero ==
        beyond_unsigned - 2);
}

}  // namespace support
