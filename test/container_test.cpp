#include <impulse/device_vector.h>
#include <impulse/fill.h>
#include <impulse/for_each.h>
#include <impulse/functional.h>
#include <impulse/host_vector.h>
#include <impulse/iterator/counting_iterator.h>
#include <impulse/iterator/transform_iterator.h>
#include <impulse/iterator/zip_iterator.h>
#include <impulse/pinned_vector.h>
#include <impulse/stream.h>

#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <list>
#include <numeric>
#include <random>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using ints = std::vector<int>;

/// Reads element by element, which shares nothing with the bulk copies under test.
template <class Vector>
ints elements(const Vector& vector) {
  return {vector.begin(), vector.end()};
}

struct alignas(64) wide {
  IMPULSE_HOST_DEVICE explicit wide(int given) : number(given) {}
  int number;
};

/// Uses proxies where they must not wait: in a kernel, or in a task of the CPU.
struct swap_with_mirror {
  impulse::device_ptr<int> first;
  impulse::reverse_iterator<impulse::device_ptr<int>> last;

  IMPULSE_HOST_DEVICE void operator()(int i) const {
    swap(first[i], last[i]);
    first[i] += 10;
  }
};

// Made before the runtime starts, and so destroyed after it has stopped.
impulse::device_vector<int> global;

}  // namespace

TEMPLATE_TEST_CASE("a vector is built from counts, lists, ranges and other vectors", "", impulse::device_vector<int>,
                   impulse::pinned_vector<int>, impulse::host_vector<int>) {
  CHECK(TestType().empty());
  CHECK(elements(TestType(3)) == ints{0, 0, 0});
  CHECK(elements(TestType(2, 7)) == ints{7, 7});
  CHECK(elements(TestType{2, 7}) == ints{2, 7});
  CHECK(TestType(5, impulse::no_init).size() == 5);
  CHECK(elements(TestType(impulse::make_counting_iterator(4), impulse::make_counting_iterator(7))) == ints{4, 5, 6});

  const std::list<int> list{1, 2, 3};
  CHECK(elements(TestType(list.begin(), list.end())) == ints{1, 2, 3});
  std::istringstream text("8 9");
  CHECK(elements(TestType(std::istream_iterator<int>(text), std::istream_iterator<int>())) == ints{8, 9});

  TestType vector = ints{1, 2};
  CHECK(elements(vector) == ints{1, 2});
  vector = impulse::device_vector<short>{3, 4, 5};
  CHECK(elements(vector) == ints{3, 4, 5});
  vector = impulse::host_vector<short>{6};
  CHECK(elements(vector) == ints{6});
  vector = impulse::pinned_vector<int>{7, 8};
  CHECK(elements(vector) == ints{7, 8});
  vector = {9, 10};
  CHECK(ints(vector.rbegin(), vector.rend()) == ints{10, 9});

  const impulse::device_vector<int> source{1, 2, 3};
  vector.insert(vector.begin() + 1, source.rbegin(), source.rend());
  CHECK(elements(vector) == ints{9, 3, 2, 1, 10});
}

TEMPLATE_TEST_CASE("a vector is edited as a std::vector is", "", impulse::device_vector<int>,
                   impulse::pinned_vector<int>, impulse::host_vector<int>) {
  TestType vector;
  ints expected;
  std::mt19937 random(1);
  for (int step = 0; step < 200; ++step) {
    const auto action = random() % 10;
    const std::size_t count = random() % 9;
    const auto at = static_cast<std::ptrdiff_t>(random() % (expected.size() + 1));
    const auto erased = std::min(static_cast<std::ptrdiff_t>(count), std::ssize(expected) - at);
    ints range(count);
    std::iota(range.begin(), range.end(), 10 * step);

    const auto edit = [&](auto& v) {
      auto result = v.end();
      if (action == 0) result = v.insert(v.begin() + at, step);
      if (action == 1) result = v.insert(v.begin() + at, count, step);
      if (action == 2) result = v.insert(v.begin() + at, range.begin(), range.end());
      if (action == 3) result = v.erase(v.begin() + at, v.begin() + at + erased);
      if (action <= 3) return result - v.begin();
      if (action == 4) v.resize(static_cast<std::size_t>(at) + count, step);
      if (action == 5) v.push_back(v.empty() ? step : static_cast<int>(v.front()));
      if (action == 6 && !v.empty()) v.pop_back();
      if (action == 7) v.reserve(v.size() + count);
      if (action == 8) v.shrink_to_fit();
      if (action == 9 && count == 0) v.assign(3, step);
      return std::ssize(v);
    };
    CAPTURE(step, action);
    REQUIRE(edit(vector) == edit(expected));
    REQUIRE(elements(vector) == expected);
  }
}

TEST_CASE("a device_vector keeps its block until it must grow") {
  impulse::device_vector<int> vector{1, 2, 3};
  vector.reserve(10);
  const auto block = vector.data();
  vector.insert(vector.begin(), 7, 0);
  vector.erase(vector.begin());
  vector.resize(10, impulse::no_init);
  CHECK(vector.data() == block);
  CHECK(vector[8] == 3);

  vector.push_back(4);
  CHECK(vector.capacity() == 20);
  vector.clear();
  CHECK(vector.capacity() == 20);
  vector.shrink_to_fit();
  CHECK(vector.data() == nullptr);
}

TEST_CASE("copying a device_vector copies its elements, and moving it does not") {
  impulse::device_vector<int> original{1, 2};
  impulse::device_vector<int> copy = original;
  copy[0] = 5;
  CHECK(elements(original) == ints{1, 2});

  const auto block = original.data();
  impulse::device_vector<int> moved = std::move(original);
  CHECK(moved.data() == block);
  swap(moved, copy);
  CHECK(copy.data() == block);
  original = std::move(copy);
  CHECK(original.data() == block);

  const auto& same = original;
  original = same;
  CHECK(elements(original) == ints{1, 2});
  original = moved;
  CHECK(elements(original) == ints{5, 2});
}

TEST_CASE("vectors of any kind compare by their elements") {
  const impulse::device_vector<int> vector{1, 2, 3};
  CHECK(vector == impulse::device_vector<int>{1, 2, 3});
  CHECK(vector == impulse::host_vector<int>{1, 2, 3});
  CHECK(ints{1, 2, 3} == vector);
  CHECK(vector != impulse::pinned_vector<int>{1, 2, 4});
  CHECK(vector != ints{1, 2});
}

TEST_CASE("a device_reference acts as its element") {
  impulse::device_vector<int> vector{10, 20, 30};
  vector[0] += 5;
  vector[1] = vector[0];
  vector[1] *= vector[2];
  CHECK(vector[2]++ == 30);
  CHECK(--vector[0] == 14);
  CHECK(elements(vector) == ints{14, 450, 31});

  swap(vector.front(), vector.back());
  CHECK(elements(vector) == ints{31, 450, 14});
  CHECK(&vector[1] == vector.data() + 1);
  CHECK(&impulse::raw_reference_cast(vector[1]) == vector.data().get() + 1);
  auto named = vector[2];
  CHECK(&impulse::raw_reference_cast(named) == vector.data().get() + 2);

  std::ostringstream text;
  text << vector[1];
  CHECK(text.str() == "450");
}

TEST_CASE("a device_ptr converts as a raw pointer does") {
  impulse::device_vector<int> vector{1, 2};
  const impulse::device_ptr<const int> constant =
      impulse::device_pointer_cast(impulse::raw_pointer_cast(vector.data()));
  const impulse::device_ptr<void> untyped = vector.data();
  CHECK(constant[1] == 2);
  CHECK(vector.end() - constant == 2);
  CHECK(static_cast<impulse::device_ptr<int>>(untyped) == constant);
  CHECK_FALSE(impulse::device_ptr<int>());
  static_assert(!std::is_constructible_v<impulse::device_ptr<int>, impulse::device_ptr<const int>>);
  static_assert(!std::is_convertible_v<int*, impulse::device_ptr<int>>);
  static_assert(std::is_trivially_copyable_v<impulse::device_ptr<int>>);
}

TEST_CASE("a device_ptr works inside a callable") {
  impulse::device_vector<int> vector{1, 2, 3, 4};
  const auto first = impulse::make_counting_iterator(0);
  impulse::for_each(impulse::par, first, first + 2, swap_with_mirror{vector.begin(), vector.rbegin()});
  CHECK(elements(vector) == ints{14, 13, 2, 1});
}

TEST_CASE("a device_vector comes after the work queued on a stream") {
  const impulse::stream stream;
  impulse::device_vector<int> vector(1 << 14);
  const auto fill = [&](int value) {
    impulse::fill(impulse::par_nosync.on(stream), vector.begin(), vector.end(), value);
  };

  fill(1);
  CHECK(vector.back() == 1);
  fill(2);
  CHECK(impulse::host_vector<int>(vector).back() == 2);
  fill(3);
  vector.push_back(0);
  CHECK(vector.front() == 3);
  fill(4);
  vector.back() = 5;
  stream.synchronize();
  CHECK(vector.back() == 5);
  fill(6);  // still queued when the vector is destroyed
}

TEST_CASE("the host can use adaptors over device memory") {
  impulse::device_vector<int> left{1, 2, 3, 4};
  impulse::device_vector<int> right{5, 6, 7, 8};
  const auto both = impulse::make_zip_iterator(left.begin(), right.begin());
  std::reverse(both, both + 4);
  both[3] = impulse::make_tuple(0, 9);
  CHECK(elements(left) == ints{4, 3, 2, 0});
  CHECK(elements(right) == ints{8, 7, 6, 9});
  CHECK(impulse::make_transform_iterator(left.begin(), impulse::square<>{})[1] == 9);

  const impulse::device_vector<impulse::tuple<int, int>> tuples(both, both + 4);
  const impulse::host_vector<impulse::tuple<int, int>> copied = tuples;
  CHECK((copied[1] == both[1]));
}

TEST_CASE("elements may be over-aligned and have no default constructor") {
  impulse::device_vector<wide> vector(2, wide(3));
  vector.push_back(wide(4));
  CHECK(reinterpret_cast<std::uintptr_t>(vector.data().get()) % alignof(wide) == 0);
  CHECK(static_cast<wide>(vector[1]).number == 3);
  CHECK(impulse::host_vector<wide>(vector).back().number == 4);
}

TEST_CASE("a host_vector holds strings, and bools that have addresses") {
  impulse::host_vector<std::string> words;
  words.push_back("a");
  words.push_back("b");
  words.push_back(std::string(100, 'c'));
  CHECK(words == std::vector<std::string>{"a", "b", std::string(100, 'c')});

  const impulse::host_vector<bool> flags = impulse::device_vector<bool>{false, true};
  CHECK(&flags[1] == flags.data() + 1);
  CHECK(flags == std::vector<bool>{false, true});
}

TEST_CASE("a bad size or position throws, and changes nothing") {
  impulse::device_vector<int> vector{1, 2, 3};
  CHECK_THROWS_AS(vector.resize(std::size_t{1} << 62), std::length_error);
  CHECK_THROWS_AS(vector.reserve(std::size_t{1} << 62), std::length_error);
  CHECK_THROWS_AS(vector.insert(vector.end(), ~std::size_t{0}, 0), std::length_error);
  CHECK_THROWS_AS(vector.resize(std::size_t{1} << 58), impulse::out_of_memory);
  CHECK_THROWS_AS(vector.erase(vector.end(), vector.begin()), std::invalid_argument);
  CHECK_THROWS_AS(impulse::device_vector<int>(vector.end(), vector.begin()), std::invalid_argument);
  CHECK_THROWS_AS(impulse::host_vector<int>(vector.end(), vector.begin()), std::invalid_argument);
  CHECK_THROWS_AS(vector.erase(vector.end()), std::out_of_range);
  CHECK_THROWS_AS(impulse::device_vector<int>().pop_back(), std::out_of_range);
  CHECK(elements(vector) == ints{1, 2, 3});
}

TEST_CASE("whatever in a device_vector waits is caught by a no_wait_scope") {
  impulse::device_vector<int> vector{1, 2, 3};
  {
    const impulse::no_wait_scope scope;
    CHECK_THROWS_AS(static_cast<int>(vector[0]), impulse::would_wait);
    CHECK_THROWS_AS(vector[0] = 9, impulse::would_wait);
    CHECK_THROWS_AS(vector.assign(3, 9), impulse::would_wait);
    CHECK_THROWS_AS(vector.erase(vector.begin()), impulse::would_wait);
    CHECK_THROWS_AS(vector.push_back(9), impulse::would_wait);
    CHECK(vector.end() - vector.begin() == 3);
  }
  CHECK(elements(vector) == ints{1, 2, 3});
}

TEST_CASE("a global device_vector lets the program exit cleanly") {
  global.assign(2, 5);
  CHECK(elements(global) == ints{5, 5});
}
