#include <impulse/functional.h>
#include <impulse/iterator/constant_iterator.h>
#include <impulse/iterator/counting_iterator.h>
#include <impulse/iterator/discard_iterator.h>
#include <impulse/iterator/permutation_iterator.h>
#include <impulse/iterator/reverse_iterator.h>
#include <impulse/iterator/transform_iterator.h>
#include <impulse/iterator/zip_iterator.h>

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <list>
#include <memory>
#include <string>
#include <vector>

namespace {

using impulse::detail::space;
using impulse::detail::space_of;
using ints = std::vector<int>;

/// Checks every operator of a random-access iterator against the elements that it should yield.
template <class Iterator>
void check_walk(Iterator first, const std::vector<impulse::iterator_value_t<Iterator>>& expected) {
  static_assert(std::random_access_iterator<Iterator>);
  static_assert(std::is_trivially_copyable_v<Iterator>);
  const auto count = std::ssize(expected);
  const Iterator last = first + count;

  CHECK(last - first == count);
  CHECK(first - last == -count);
  CHECK(std::equal(first, last, expected.begin(), expected.end()));
  CHECK(std::equal(std::reverse_iterator(last), std::reverse_iterator(first), expected.rbegin(), expected.rend()));
  CHECK(first[2] == expected[2]);
  CHECK(last[-1] == expected.back());
  CHECK(*(1 + first) == expected[1]);
  CHECK(last - count == first);
  CHECK((first < last && last > first && first <= last && last >= first && first != last));
  CHECK_FALSE((last < first || first > last || last <= first || first >= last || last < first + count));

  Iterator it = last;
  it = first;
  CHECK(it++ == first);
  CHECK(++it == first + 2);
  CHECK(it-- == first + 2);
  CHECK(--it == first);
  CHECK((it += 3) == first + 3);
  CHECK((it -= 2) == first + 1);
}

struct no_default {
  explicit no_default(int given) : number(given) {}
  int number;
};

}  // namespace

TEST_CASE("each iterator walks the elements that it stands for") {
  ints data{10, 20, 30, 40};
  const ints order{3, 0, 0, 2};
  const auto scale = [factor = data[0]](int x) { return factor * x; };

  check_walk(impulse::make_counting_iterator(-1), {-1, 0, 1, 2});
  check_walk(impulse::make_counting_iterator(0.5), {0.5, 1.5, 2.5});
  check_walk(impulse::make_counting_iterator(data.data()), {data.data(), &data[1], &data[2]});
  check_walk(impulse::make_constant_iterator(7, 100), {7, 7, 7});
  check_walk(impulse::make_transform_iterator(data.begin(), scale), {100, 200, 300, 400});
  check_walk(impulse::make_reverse_iterator(data.end()), {40, 30, 20, 10});
  check_walk(impulse::make_permutation_iterator(data.begin(), order.begin()), {40, 10, 10, 30});
  check_walk(impulse::make_zip_iterator(data.begin(), impulse::make_counting_iterator(5)), {{10, 5}, {20, 6}, {30, 7}});
}

TEST_CASE("a counting range keeps its length beyond the range of its values") {
  constexpr std::ptrdiff_t length = (std::ptrdiff_t{1} << 32) + 5;
  const auto bytes = impulse::make_counting_iterator(std::uint8_t{250});
  CHECK((bytes + length) - bytes == length);
  CHECK(bytes + 256 != bytes);
  CHECK(bytes[length] == 255);

  const auto floats = impulse::make_counting_iterator(0.0F);
  CHECK((floats + length) - floats == length);
  CHECK(impulse::make_counting_iterator(3) - impulse::make_counting_iterator(-4) == 7);
  CHECK(impulse::make_counting_iterator(3U) - impulse::make_counting_iterator(4U) == -1);
  CHECK(impulse::make_counting_iterator(std::int64_t{0})[length] == length);

  constexpr std::uint64_t middle = std::numeric_limits<std::int64_t>::max();
  CHECK(*(impulse::make_counting_iterator(middle) + 2) == middle + 2);
}

TEST_CASE("a constant needs no default constructor") {
  const auto it =
      impulse::detail::unwrap(impulse::make_reverse_iterator(impulse::make_constant_iterator(no_default(4))));
  CHECK(it[9].number == 4);
}

TEST_CASE("a discard iterator counts what it drops, alone or in a zip") {
  const std::vector<std::string> words{"a", "b", "c"};
  CHECK(std::copy(words.begin(), words.end(), impulse::make_discard_iterator()) == impulse::discard_iterator<>(3));

  ints kept(3);
  const auto input = impulse::make_zip_iterator(words.begin(), impulse::make_counting_iterator(1));
  std::copy(input, input + 3, impulse::make_zip_iterator(impulse::make_discard_iterator(), kept.begin()));
  CHECK(kept == ints{1, 2, 3});
}

TEST_CASE("assigning a transform iterator replaces its function") {
  const auto adding = [](auto amount) {
    return impulse::make_transform_iterator(impulse::make_counting_iterator(0),
                                            [amount](int x) { return x + *amount; });
  };

  const ints amounts{10, 20};
  auto plain = adding(amounts.data());
  plain = adding(&amounts[1]) + 1;
  CHECK(*plain == 21);

  const auto ten = std::make_shared<int>(10);
  auto owning = adding(ten);
  CHECK(ten.use_count() == 2);
  owning = adding(std::make_shared<int>(20));
  CHECK(owning[1] == 21);
  CHECK(ten.use_count() == 1);
}

TEST_CASE("a transform iterator keeps a reference only where it cannot dangle") {
  std::vector<impulse::pair<int, int>> pairs{{1, 2}, {3, 4}};
  std::fill_n(impulse::make_transform_iterator(pairs.begin(), [](auto& both) -> int& { return both.second; }), 2, 9);
  CHECK(pairs == std::vector<impulse::pair<int, int>>{{1, 9}, {3, 9}});

  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): the hazard under test
  const auto refer = [](const int& x) -> const int& { return x; };
  const auto same = impulse::make_transform_iterator(impulse::make_counting_iterator(3), refer);
  STATIC_REQUIRE(std::is_same_v<decltype(*same), int>);
  CHECK(same[1] == 4);
}

TEST_CASE("a zip moves elements, never its proxies") {
  ints left{1, 2, 3, 4};
  std::vector<std::string> right{"5", "6", "7", std::string(100, '8')};
  const auto first = impulse::make_zip_iterator(impulse::make_tuple(left.begin(), right.begin()));

  std::reverse(first, first + 4);
  CHECK(left == ints{4, 3, 2, 1});
  CHECK(right == std::vector<std::string>{std::string(100, '8'), "7", "6", "5"});

  std::sort(first, first + 4);
  CHECK(left == ints{1, 2, 3, 4});
  CHECK(right == std::vector<std::string>{"5", "6", "7", std::string(100, '8')});

  auto a = first[0];
  auto b = first[1];
  using std::swap;
  swap(a, b);
  CHECK(left == ints{2, 1, 3, 4});

  const impulse::tuple<int, std::string> copied = first[2];
  CHECK(right[2] == "7");
  first[2] = impulse::make_pair(0, "none");
  CHECK(copied == impulse::make_tuple(3, "7"));
  CHECK(first[2] < copied);

  auto [number, text] = first[2];
  number = 9;
  CHECK(left[2] == 9);
  CHECK(text == "none");
}

TEST_CASE("a zip reads an element only when it is used") {
  const ints data{1, 2, 3};
  const auto neighbours = impulse::make_zip_iterator(data.begin(), data.begin() + 1);
  CHECK(&impulse::get<0>(neighbours[2]) == &data[2]);
  CHECK(&impulse::get<1>(neighbours[2]) == data.data() + 3);
}

TEST_CASE("zips nest") {
  ints a{2, 1};
  ints b{4, 3};
  ints c{6, 5};
  const auto first = impulse::make_zip_iterator(impulse::make_zip_iterator(a.begin(), b.begin()), c.begin());
  std::sort(first, first + 2);
  CHECK(std::vector{a, b, c} == std::vector<ints>{{1, 2}, {3, 4}, {5, 6}});
}

TEST_CASE("adaptors do no more than their bases can") {
  const std::list<int> list{1, 2, 3};
  const auto first = impulse::make_zip_iterator(
      impulse::make_transform_iterator(impulse::make_reverse_iterator(list.end()), impulse::negate<>{}),
      impulse::make_counting_iterator(0));
  STATIC_REQUIRE(std::bidirectional_iterator<std::decay_t<decltype(first)>>);
  STATIC_REQUIRE_FALSE(impulse::detail::random_access<std::decay_t<decltype(first)>>);
  CHECK(*std::next(first, 2) == impulse::make_tuple(-1, 2));
  CHECK(std::prev(std::next(first)) == first);
}

TEST_CASE("unwrapping reaches the raw pointers inside adaptors") {
  ints data{5, 6, 7};
  const auto adapt = [](auto base) {
    return impulse::make_zip_iterator(
        impulse::make_transform_iterator(impulse::make_reverse_iterator(base + 3), impulse::square<int>{}),
        impulse::make_permutation_iterator(base, impulse::make_counting_iterator(0)));
  };
  const auto unwrapped = impulse::detail::unwrap(adapt(data.begin()) + 2);
  STATIC_REQUIRE(std::is_same_v<decltype(unwrapped), const decltype(adapt(data.data()))>);
  CHECK(*unwrapped == impulse::make_tuple(25, 7));

  STATIC_REQUIRE(space_of<decltype(adapt(data.begin()))> == space::host);
  STATIC_REQUIRE(space_of<decltype(adapt(impulse::make_counting_iterator(0)))> == space::neutral);
}

TEST_CASE("function objects apply their operators") {
  CHECK(ints{impulse::plus<int>{}(7, 2), impulse::minus<int>{}(7, 2), impulse::multiplies<int>{}(7, 2),
             impulse::divides<int>{}(7, 2), impulse::modulus<int>{}(7, 2)} == ints{9, 5, 14, 3, 1});
  CHECK(ints{impulse::bit_and<int>{}(6, 3), impulse::bit_or<int>{}(6, 3), impulse::bit_xor<int>{}(6, 3)} ==
        ints{2, 7, 5});
  CHECK(ints{impulse::negate<int>{}(3), impulse::square<int>{}(3), impulse::identity<int>{}(3)} == ints{-3, 9, 3});
  CHECK(ints{impulse::minimum<int>{}(7, 2), impulse::maximum<int>{}(7, 2), impulse::project1st<int, int>{}(4, 5),
             impulse::project2nd<>{}(4, 5)} == ints{2, 7, 4, 5});

  const auto table = [](auto predicate) {
    return ints{predicate(0, 1), predicate(1, 1), predicate(1, 0), predicate(0, 0)};
  };
  CHECK(table(impulse::less<int>{}) == ints{1, 0, 0, 0});
  CHECK(table(impulse::less_equal<int>{}) == ints{1, 1, 0, 1});
  CHECK(table(impulse::greater<int>{}) == ints{0, 0, 1, 0});
  CHECK(table(impulse::greater_equal<int>{}) == ints{0, 1, 1, 1});
  CHECK(table(impulse::equal_to<int>{}) == ints{0, 1, 0, 1});
  CHECK(table(impulse::not_equal_to<int>{}) == ints{1, 0, 1, 0});
  CHECK(table(impulse::logical_and<int>{}) == ints{0, 1, 0, 0});
  CHECK(table(impulse::logical_or<int>{}) == ints{1, 1, 1, 0});
  CHECK(table(impulse::not_fn(impulse::less<>{})) == ints{0, 1, 1, 1});
  CHECK(impulse::logical_not<int>{}(0));
}

TEST_CASE("a transparent function object keeps the wider type, and a typed one its own") {
  CHECK(impulse::plus<>{}(1, 0.5F) == 1.5F);
  CHECK(impulse::maximum<>{}(0, 0.5) == 0.5);
  CHECK(impulse::minimum<>{}(1, 0.5) == 0.5);
  CHECK(impulse::plus<std::uint8_t>{}(200, 100) == 44);
}

TEST_CASE("minimum and maximum keep the first of two operands that tie") {
  CHECK(std::signbit(impulse::minimum<>{}(-0.0, 0.0)));
  CHECK(std::signbit(impulse::maximum<>{}(-0.0, 0.0)));
}
