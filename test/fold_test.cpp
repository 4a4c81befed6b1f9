#include <impulse/device_vector.h>
#include <impulse/for_each.h>
#include <impulse/inner_product.h>
#include <impulse/iterator/constant_iterator.h>
#include <impulse/iterator/counting_iterator.h>
#include <impulse/iterator/discard_iterator.h>
#include <impulse/iterator/zip_iterator.h>
#include <impulse/reduce.h>
#include <impulse/scan.h>
#include <impulse/transform_reduce.h>

#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>

#include <support/inputs.h>
#include <support/ways.h>

#include <cmath>
#include <limits>
#include <list>
#include <numeric>
#include <string>

namespace support {
namespace {

using ints = std::vector<int>;

/// Both an element and its operator.
struct addressless {
  int number;

  void operator&() const = delete;
  IMPULSE_HOST_DEVICE addressless operator()(addressless a, addressless b) const { return {a.number + b.number}; }
};

/// `init`, and then the left fold up to each element.
template <class T, class Operator>
std::vector<T> running(const T& init, const std::vector<T>& values, Operator op) {
  std::vector<T> folds{init};
  for (const T& value : values) folds.push_back(op(folds.back(), value));
  return folds;
}

template <class T>
std::vector<T> but_first(const std::vector<T>& values) {
  return {values.begin() + 1, values.end()};
}

template <class T>
std::vector<T> but_last(const std::vector<T>& values) {
  return {values.begin(), values.end() - 1};
}

/// Keys in runs whose mean length is `mean`. They come round again, so that equal keys lie in different runs.
ints keys_in_runs(index count, index mean) {
  int key = 0;
  return tabulate(count, [&](index i) {
    if (noise(i, 9) % static_cast<std::uint64_t>(mean) == 0) key = (key + 1) % 3;
    return key;
  });
}

template <class T>
struct runs {
  ints keys;
  std::vector<T> folds;
};

template <class T, class Operator>
runs<T> fold_runs(const ints& keys, const std::vector<T>& values, Operator op) {
  runs<T> found;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (i > 0 && keys[i] == keys[i - 1]) {
      found.folds.back() = op(found.folds.back(), values[i]);
    } else {
      found.keys.push_back(keys[i]);
      found.folds.push_back(values[i]);
    }
  }
  return found;
}

template <class Way, class T, class Operator>
void check_reduce_and_scans(const std::vector<T>& values, index shift, const T& init, Operator op) {
  const auto count = std::ssize(values);
  const auto folds = running(init, values, op);
  const array_for<T, Way> input(values, shift);
  const array_for<T, Way> output(count, shift / 2);
  const auto last = Way::end(input.begin(), count);

  const T total = impulse::reduce(Way::policy, input.begin(), last, init, op);
  CHECK(std::memcmp(&total, &folds.back(), sizeof(T)) == 0);

  CHECK(value_of(impulse::exclusive_scan(Way::policy, input.begin(), last, output.begin(), init, op)) == output.end());
  CHECK(output.holds(but_last(folds)));
  CHECK(input.holds(values));

  CHECK(value_of(impulse::inclusive_scan(Way::policy, input.begin(), last, input.begin(), op)) == input.end());
  CHECK(input.holds(count == 0 ? values : running(values.front(), but_first(values), op)));

  input.assign(values);
  impulse::exclusive_scan(Way::policy, input.begin(), last, input.begin(), init, op);
  CHECK(input.holds(but_last(folds)));
}

template <class Way, class T, class Operator, class Equal = impulse::equal_to<>>
void check_reduce_by_key(const ints& keys, const std::vector<T>& values, index shift, Operator op, Equal equal = {}) {
  const runs<T> expected = fold_runs(keys, values, op);
  const array_for<int, Way> keys_in(keys, shift);
  const array_for<T, Way> values_in(values, shift / 2);
  const array_for<int, Way> keys_out(std::ssize(expected.keys), shift / 3);
  const array_for<T, Way> values_out(std::ssize(expected.keys), shift);
  const auto ends = impulse::reduce_by_key(Way::policy, keys_in.begin(), Way::end(keys_in.begin(), std::ssize(keys)),
                                           values_in.begin(), keys_out.begin(), values_out.begin(), equal, op);
  CHECK(value_of(ends.first) == keys_out.end());
  CHECK(value_of(ends.second) == values_out.end());
  CHECK(keys_out.holds(expected.keys));
  CHECK(values_out.holds(expected.folds));
}

struct matrix {
  std::uint32_t a, b, c, d;
};

struct multiply_modulo_prime {
  IMPULSE_HOST_DEVICE static std::uint32_t dot(std::uint64_t a, std::uint64_t b, std::uint64_t c, std::uint64_t d) {
    return static_cast<std::uint32_t>((a * b + c * d) % 2'147'483'647);
  }

  IMPULSE_HOST_DEVICE matrix operator()(const matrix& x, const matrix& y) const {
    return {dot(x.a, y.a, x.b, y.c), dot(x.a, y.b, x.b, y.d), dot(x.c, y.a, x.d, y.c), dot(x.c, y.b, x.d, y.d)};
  }
};

/// The positions that a fold has covered. It has no default constructor, and neither zeros nor poison make a valid one.
struct interval {
  IMPULSE_HOST_DEVICE interval(int from, int to) : first(from), last(to) {}

  int first;
  int last;
};

/// Notes any call but on two neighbouring parts of the input, in their order.
struct join {
  int* strayed;

  IMPULSE_HOST_DEVICE interval operator()(const interval& a, const interval& b) const {
    if (a.first >= a.last || a.last != b.first || b.first >= b.last) *strayed = 1;
    return {a.first, b.last};
  }
};

/// Notes any call on a key that `keys_in_runs` does not make, once 1 is added.
struct watched_equal {
  int* strayed;

  IMPULSE_HOST_DEVICE bool operator()(int a, int b) const {
    if (a < 1 || a > 3 || b < 1 || b > 3) *strayed = 1;
    return a == b;
  }
};

struct same_ten {
  IMPULSE_HOST_DEVICE bool operator()(int a, int b) const { return a / 10 == b / 10; }
};

struct wide_square {
  IMPULSE_HOST_DEVICE std::int64_t operator()(int n) const { return std::int64_t{n} * n; }
};

/// Replaces each row of four by its running sums, and writes their total after it.
struct fold_row {
  int* rows;

  IMPULSE_HOST_DEVICE void operator()(int row) const {
    int* const first = rows + 5 * row;
    impulse::inclusive_scan(impulse::seq, first, first + 4, first);
    first[4] = impulse::reduce(impulse::seq, first, first + 2) + impulse::reduce(impulse::par, first + 2, first + 4);
  }
};

struct is_multiple_of_three {
  IMPULSE_HOST_DEVICE index operator()(index n) const { return n % 3 == 0 ? 1 : 0; }
};

struct billions {
  IMPULSE_HOST_DEVICE int operator()(index n) const { return static_cast<int>(n / 1'000'000'000); }
};

}  // namespace

TEMPLATE_LIST_TEST_CASE("reduce and the scans sum integers, in place too", "", ways) {
  for (const shape given : shapes()) {
    CAPTURE(given);
    check_reduce_and_scans<TestType>(random_ints(given.count, -1000, 1000), given.shift, 17, impulse::plus<>{});
  }
}

TEMPLATE_LIST_TEST_CASE("reduce_by_key sums runs that are short, long and longer than a tile", "", ways) {
  for (const shape given : shapes()) {
    for (const index mean : {index{1}, index{3}, index{5000}, 100 * many}) {
      CAPTURE(given, mean);
      check_reduce_by_key<TestType>(keys_in_runs(given.count, mean), random_ints(given.count, -1000, 1000), given.shift,
                                    impulse::plus<>{});
    }
  }
}

TEMPLATE_LIST_TEST_CASE("an operator meets only real elements, each beside its neighbour", "", ways) {
  const array_for<int, TestType> strayed(ints{0});
  for (const shape given : shapes()) {
    CAPTURE(given);
    const auto steps = mapped(iota(given.count), [](int i) { return interval(i + 1, i + 2); });
    check_reduce_and_scans<TestType>(steps, given.shift, interval(0, 1), join{strayed.raw()});
    const ints keys = mapped(keys_in_runs(given.count, given.shift == 0 ? 3000 : 5), [](int key) { return key + 1; });
    check_reduce_by_key<TestType>(keys, steps, given.shift, join{strayed.raw()}, watched_equal{strayed.raw()});
    REQUIRE(strayed.holds({0}));
  }
}

TEST_CASE("a product of matrices is the serial left fold") {
  const auto factors =
      mapped(random_bits<matrix>(100'003), [](matrix m) { return matrix{m.a / 2, m.b / 2, m.c / 2, m.d / 2}; });
  const matrix init{1, 2, 3, 4};
  check_reduce_and_scans<blocking>(factors, 0, init, multiply_modulo_prime{});
  check_reduce_by_key<blocking>(keys_in_runs(100'003, 9000), factors, 0, multiply_modulo_prime{});

  const guarded<matrix> data(factors);
  impulse::inclusive_scan(impulse::par, data.begin(), data.end(), data.begin(), init, multiply_modulo_prime{});
  CHECK(data.holds(but_first(running(init, factors, multiply_modulo_prime{}))));
}

TEMPLATE_TEST_CASE("folds take elements of any size and alignment", "", three_bytes, half_kilobyte, cache_line) {
  for (const shape given : few_shapes()) {
    CAPTURE(given);
    const auto values = random_bits<TestType>(given.count);
    check_reduce_and_scans<blocking>(values, given.shift, random_bits<TestType>(1, 1).front(), impulse::plus<>{});
    check_reduce_by_key<blocking>(keys_in_runs(given.count, 300), values, given.shift, impulse::plus<>{});
  }
}

TEMPLATE_LIST_TEST_CASE("transform_reduce folds what its function returns", "", ways) {
  for (const shape given : few_shapes(many)) {
    CAPTURE(given);
    const ints values = random_ints(given.count, -100'000, 100'000);
    const array_for<int, TestType> input(values, given.shift);
    const auto sum =
        value_of(impulse::transform_reduce(TestType::policy, input.begin(), TestType::end(input.begin(), given.count),
                                           wide_square{}, 5, impulse::plus<>{}));
    STATIC_CHECK(std::is_same_v<decltype(sum), const std::int64_t>);
    CHECK(sum == running<std::int64_t>(5, mapped(values, wide_square{}), std::plus<>{}).back());
  }
}

TEST_CASE("inner_product pairs the right elements, however each array is aligned") {
  for (const shape given : few_shapes()) {
    const auto left = mapped(random_ints(given.count, 0, 99), [](int n) { return static_cast<float>(n); });
    const auto right = mapped(random_ints(given.count, 0, 99, 1), [](int n) { return static_cast<double>(n); });
    for (const index shift : {0, 1}) {
      CAPTURE(given, shift);
      const guarded<float> one(left, given.shift);
      const guarded<double> two(right, shift);
      CHECK(impulse::inner_product(impulse::par, one.begin(), one.end(), two.begin(), 0.0) ==
            std::inner_product(left.begin(), left.end(), right.begin(), 0.0));
    }
  }
}

TEST_CASE("elements and operators may overload the address-of operator") {
  const guarded<addressless> input(tabulate(20'011, [](index /*unused*/) { return addressless{2}; }));
  CHECK(impulse::reduce(impulse::par, input.raw(), input.raw() + 20'011, addressless{1}, addressless{}).number ==
        40'023);
}

TEST_CASE("reduce accumulates in the type that the operator returns") {
  const guarded<double> halves({0.5, 0.5, 0.5});
  CHECK(impulse::reduce(halves.begin(), halves.end(), 0) == 1.5);

  const guarded<std::uint8_t> bytes(std::vector<std::uint8_t>(1000, 255));
  CHECK(impulse::reduce(bytes.begin(), bytes.end()) == 255'000);

  const guarded<int> large(ints(5000, 2'000'000'000));
  CHECK(impulse::reduce(large.begin(), large.end(), std::int64_t{0}) == 10'000'000'000'000);
}

TEST_CASE("scans and keyed reductions widen to their output, but never from float to integer") {
  const guarded<std::uint8_t> ones(std::vector<std::uint8_t>(1000, 1));
  const guarded<int> counts(1000);
  impulse::inclusive_scan(ones.begin(), ones.end(), counts.begin());
  CHECK(counts.holds(but_first(iota(1001))));

  const guarded<int> large(ints(3, 2'000'000'000));
  const guarded<std::int64_t> sums(4);
  impulse::exclusive_scan(large.begin(), large.end(), sums.begin());
  CHECK(sums.holds({0, 2'000'000'000, 4'000'000'000}));

  sums.assign({});
  impulse::reduce_by_key(large.begin(), large.end(), large.begin(), impulse::make_discard_iterator(), sums.begin());
  CHECK(sums.holds({6'000'000'000}));

  const guarded<float> halves(std::vector<float>(4, 0.5F));
  impulse::inclusive_scan(halves.begin(), halves.end(), sums.begin());
  CHECK(sums.holds({0, 1, 1, 2}));
}

TEST_CASE("no made-up identity enters a minimum or a maximum") {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  const guarded<float> infinities(std::vector<float>(3, infinity));
  CHECK(impulse::reduce(infinities.begin(), infinities.end(), infinity, impulse::minimum<float>{}) == infinity);

  for (const shape given : few_shapes()) {
    CAPTURE(given);
    const ints negatives = random_ints(given.count, -1'000'000, -1);
    check_reduce_and_scans<blocking>(negatives, given.shift, -2'000'000, impulse::maximum<int>{});
    check_reduce_by_key<blocking>(keys_in_runs(given.count, 40), negatives, given.shift, impulse::maximum<int>{});
  }
}

TEST_CASE("reduce_by_key writes the first key of each run") {
  const guarded<int> keys(ints{13, 11, 19, 25, 21, 17});
  const guarded<int> firsts(6);
  const guarded<int> lengths(6);
  impulse::reduce_by_key(keys.begin(), keys.end(), impulse::make_constant_iterator(1), firsts.begin(), lengths.begin(),
                         same_ten{});
  CHECK(firsts.holds({13, 25, 17}));
  CHECK(lengths.holds({3, 2, 1}));
}

TEST_CASE("reduce_by_key takes a zip as its keys") {
  const guarded<int> rows(ints{1, 1, 1, 2, 2});
  const guarded<int> columns(ints{7, 7, 8, 8, 8});
  const guarded<int> rows_out(5);
  const guarded<int> columns_out(5);
  const guarded<int> sums(5);
  const auto keys = impulse::make_zip_iterator(rows.begin(), columns.begin());
  impulse::reduce_by_key(keys, keys + 5, impulse::make_counting_iterator(1),
                         impulse::make_zip_iterator(rows_out.begin(), columns_out.begin()), sums.begin());
  CHECK(rows_out.holds({1, 1, 2}));
  CHECK(columns_out.holds({7, 8, 8}));
  CHECK(sums.holds({3, 3, 9}));
}

TEST_CASE("the host folds lists, and types that own memory") {
  using strings = std::vector<std::string>;
  const std::list<std::string> words{"a", "b", "c"};
  CHECK(impulse::reduce(words.begin(), words.end(), std::string(40, '>')) == std::string(40, '>') + "abc");

  strings output(3);
  CHECK(impulse::inclusive_scan(impulse::host, words.begin(), words.end(), output.begin()) == output.end());
  CHECK(output == strings{"a", "ab", "abc"});
  impulse::exclusive_scan(impulse::seq, words.begin(), words.end(), output.begin());
  CHECK(output == strings{"", "a", "ab"});

  const ints keys{4, 4, 5};
  ints keys_out(2);
  strings joined(2);
  const auto ends = impulse::reduce_by_key(keys.begin(), keys.end(), words.begin(), keys_out.begin(), joined.begin());
  CHECK(ends.second == joined.end());
  CHECK(keys_out == ints{4, 5});
  CHECK(joined == strings{"ab", "c"});

  CHECK(impulse::transform_reduce(keys.begin(), keys.end(), wide_square{}, 0, impulse::plus<>{}) == 57);
}

TEST_CASE("folds work inside a kernel") {
  const guarded<int> rows(ints(5 * 300, 1));
  impulse::for_each_n(impulse::make_counting_iterator(0), 300, fold_row{rows.raw()});
  CHECK(rows.holds(mapped(iota(5 * 300), [](int i) { return i % 5 == 4 ? 10 : i % 5 + 1; })));
}

TEST_CASE("reduce takes its type from a device lambda") {
  const guarded<double> halves({0.5, 0.5, 0.5});
  const auto add = [] SUPPORT_DEVICE_LAMBDA(double a, double b) -> double { return a + b; };
  const double sum = impulse::reduce(halves.begin(), halves.end(), 0, add);
  CHECK(sum == 1.5);
}

TEMPLATE_TEST_CASE("reductions count past 2^32", "[large]", blocking, deferring) {
  const impulse::counting_iterator<index> zero(0);
  CHECK(value_of(impulse::transform_reduce(TestType::policy, zero, TestType::end(zero, beyond_unsigned),
                                           is_multiple_of_three{}, 0, impulse::plus<>{})) == (beyond_unsigned + 2) / 3);

  const auto keys = impulse::make_transform_iterator(zero, billions{});
  const guarded<int> keys_out(5);
  const guarded<index> lengths(5);
  impulse::reduce_by_key(TestType::policy, keys, TestType::end(keys, beyond_unsigned),
                         impulse::make_constant_iterator(1), keys_out.begin(), lengths.begin());
  constexpr index billion = 1'000'000'000;
  CHECK(keys_out.holds(iota(5)));
  CHECK(lengths.holds({billion, billion, billion, billion, beyond_unsigned - 4 * billion}));
}

TEMPLATE_TEST_CASE("a scan reaches past 2^31 bytes", "[large]", blocking, deferring) {
  auto bytes = random_bits<std::uint8_t>(beyond_int);
  const guarded<std::uint8_t> data(bytes);
  const auto last = TestType::end(data.begin(), beyond_int);
  CHECK(value_of(impulse::inclusive_scan(TestType::policy, data.begin(), last, data.begin(),
                                         impulse::plus<std::uint8_t>{})) == data.end());
  std::partial_sum(bytes.begin(), bytes.end(), bytes.begin(), std::plus<std::uint8_t>{});
  CHECK(data.holds(bytes));
}

}  // namespace support
