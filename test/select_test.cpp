#include <impulse/copy.h>
#include <impulse/for_each.h>
#include <impulse/iterator/counting_iterator.h>
#include <impulse/iterator/discard_iterator.h>
#include <impulse/iterator/zip_iterator.h>

#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>

#include <support/inputs.h>
#include <support/ways.h>

#include <iterator>
#include <list>
#include <string>

namespace support {
namespace {

using ints = std::vector<int>;

template <class T, class Predicate>
std::vector<T> kept(const std::vector<T>& values, Predicate predicate) {
  std::vector<T> result;
  std::copy_if(values.begin(), values.end(), std::back_inserter(result), predicate);
  return result;
}

/// The output has room for the kept elements alone.
template <class Way, class T, class Predicate>
void check_copy_if(const std::vector<T>& values, index shift, Predicate predicate) {
  const std::vector<T> expected = kept(values, predicate);
  const array_for<T, Way> input(values, shift);
  const array_for<T, Way> output(std::ssize(expected), shift / 2);
  const auto last = Way::end(input.begin(), std::ssize(values));
  CHECK(value_of(impulse::copy_if(Way::policy, input.begin(), last, output.begin(), predicate)) == output.end());
  CHECK(output.holds(expected));
  CHECK(input.holds(values));
}

struct below {
  int limit;

  IMPULSE_HOST_DEVICE bool operator()(int number) const { return number < limit; }
};

struct starts_odd {
  template <class Record>
  IMPULSE_HOST_DEVICE bool operator()(const Record& element) const {
    return element.parts[0] % 2 == 1;
  }
};

/// True on the first call for each of 1 to `count`. Calls on anything else are counted in `calls[0]`.
struct first_visit {
  int* calls;
  index count;

  IMPULSE_HOST_DEVICE bool operator()(int number) const {
    return ++calls[number >= 1 && number <= count ? number : 0] == 1;
  }
};

/// Marks the element itself, by its sign.
struct mark_visited {
  IMPULSE_HOST_DEVICE bool operator()(int& number) const {
    number = -number;
    return number < 0;
  }
};

struct parts_differ {
  template <class Tuple>
  IMPULSE_HOST_DEVICE bool operator()(const Tuple& row) const {
    return impulse::get<0>(row) != impulse::get<1>(row);
  }
};

/// Writes the two even numbers among four that start at `4 * row`.
struct select_row {
  int* rows;

  IMPULSE_HOST_DEVICE void operator()(int row) const {
    const impulse::counting_iterator<int> first(4 * row);
    int* const middle = impulse::copy_if(impulse::seq, first, first + 2, rows + 2 * row, is_even{});
    impulse::copy_if(impulse::par, first + 2, first + 4, middle, is_even{});
  }
};

struct past_first_two {
  IMPULSE_HOST_DEVICE bool operator()(index position) const { return position >= 2; }
};

}  // namespace

TEMPLATE_LIST_TEST_CASE("copy_if keeps none, few, half or all, in order", "", ways) {
  for (const shape given : shapes()) {
    const ints values = random_ints(given.count, 0, 999'999);
    for (const int limit : {0, 300, 500'000, 1'000'000}) {
      CAPTURE(given, limit);
      check_copy_if<TestType>(values, given.shift, below{limit});
    }
  }
}

TEMPLATE_LIST_TEST_CASE("copy_if carries its count across long stretches that keep nothing", "", ways) {
  ints values(many, 5);
  values.front() = 1;
  values[many / 2] = 2;
  values.back() = 3;
  check_copy_if<TestType>(values, 0, below{5});
}

TEMPLATE_LIST_TEST_CASE("copy_if tests the stencil and copies the input", "", ways) {
  for (const shape given : few_shapes(many)) {
    CAPTURE(given);
    const ints marks = random_ints(given.count, 0, 9);
    const auto expected = mapped(kept(iota(given.count), [&](int i) { return marks[static_cast<std::size_t>(i)] < 3; }),
                                 [](int i) { return static_cast<double>(i); });
    const array_for<int, TestType> stencil(marks, given.shift);
    const array_for<double, TestType> output(std::ssize(expected));
    const impulse::counting_iterator<int> zero(0);
    CHECK(value_of(impulse::copy_if(TestType::policy, zero, TestType::end(zero, given.count), stencil.begin(),
                                    output.begin(), below{3})) == output.end());
    CHECK(output.holds(expected));
  }
}

TEMPLATE_LIST_TEST_CASE("the predicate runs once on each element, and on nothing else", "", ways) {
  for (const shape given : few_shapes(many)) {
    CAPTURE(given);
    const ints values = mapped(iota(given.count), [](int i) { return i + 1; });
    const array_for<int, TestType> input(values, given.shift);
    const array_for<int, TestType> calls(ints(values.size() + 1, 0));
    const array_for<int, TestType> output(given.count);
    impulse::copy_if(TestType::policy, input.begin(), TestType::end(input.begin(), given.count), output.begin(),
                     first_visit{calls.raw(), given.count});
    CHECK(output.holds(values));
    CHECK(calls.holds(tabulate(given.count + 1, [](index i) { return i == 0 ? 0 : 1; })));
  }
}

TEMPLATE_LIST_TEST_CASE("a predicate that marks its element keeps every one", "", ways) {
  const array_for<int, TestType> input(ints(20'011, 1));
  const array_for<int, TestType> output(20'011);
  CHECK(value_of(impulse::copy_if(TestType::policy, input.begin(), TestType::end(input.begin(), 20'011), output.begin(),
                                  mark_visited{})) == output.end());
}

TEMPLATE_TEST_CASE("copy_if takes elements of any size and alignment", "", three_bytes, half_kilobyte, cache_line) {
  for (const shape given : few_shapes()) {
    CAPTURE(given);
    check_copy_if<blocking>(random_bits<TestType>(given.count), given.shift, starts_odd{});
    check_copy_if<deferring>(random_bits<TestType>(given.count), given.shift, starts_odd{});
  }
}

TEST_CASE("copy_if reads a zip, and writes to one that discards a part") {
  const guarded<int> left(ints{1, 2, 3, 4});
  const guarded<int> right(ints{1, 7, 3, 9});
  const guarded<int> output(4);
  const auto rows = impulse::make_zip_iterator(left.begin(), right.begin());
  const auto to = impulse::make_zip_iterator(impulse::make_discard_iterator(), output.begin());
  CHECK(impulse::copy_if(rows, rows + 4, to, parts_differ{}) - to == 2);
  CHECK(output.holds({7, 9}));
}

TEST_CASE("the host selects from lists, into inserters, with types that own memory") {
  using strings = std::vector<std::string>;
  const std::string long_word(100, 'x');
  const std::list<std::string> words{"a", "", long_word};
  strings output;
  impulse::copy_if(words.begin(), words.end(), std::back_inserter(output),
                   [](const std::string& word) { return !word.empty(); });
  CHECK(output == strings{"a", long_word});

  const ints stencil{1, 2, 4};
  CHECK(impulse::copy_if(impulse::host, words.begin(), words.end(), stencil.begin(), output.begin(), is_even{}) ==
        output.end());
  CHECK(output == strings{"", long_word});
}

TEST_CASE("copy_if works inside a kernel") {
  const guarded<int> rows(600);
  impulse::for_each_n(impulse::make_counting_iterator(0), 300, select_row{rows.raw()});
  CHECK(rows.holds(kept(iota(1200), is_even{})));
}

TEST_CASE("copy_if takes a device lambda that declares no return type") {
  const guarded<int> input(ints{1, 2, 3, 4});
  const guarded<int> output(4);
  impulse::copy_if(input.begin(), input.end(), output.begin(), [] SUPPORT_DEVICE_LAMBDA(int n) { return n > 2; });
  CHECK(output.holds({3, 4}));
}

TEMPLATE_TEST_CASE("copy_if keeps more than 2^31 bytes", "[large]", blocking, deferring) {
  auto bytes = random_bits<std::uint8_t>(beyond_int);
  const guarded<std::uint8_t> input(bytes);
  const guarded<std::uint8_t> output(beyond_int - 2);
  CHECK(value_of(impulse::copy_if(TestType::policy, input.begin(), TestType::end(input.begin(), beyond_int),
                                  impulse::counting_iterator<index>(0), output.begin(), past_first_two{})) ==
        output.end());
  bytes.erase(bytes.begin(), bytes.begin() + 2);
  CHECK(output.holds(bytes));
}

}  // namespace support
