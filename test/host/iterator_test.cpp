#include <impulse/advance.h>
#include <impulse/copy.h>
#include <impulse/functional.h>
#include <impulse/iterator/constant_iterator.h>
#include <impulse/iterator/counting_iterator.h>
#include <impulse/iterator/discard_iterator.h>
#include <impulse/iterator/iterator_adaptor.h>
#include <impulse/iterator/offset_iterator.h>
#include <impulse/iterator/permutation_iterator.h>
#include <impulse/iterator/reverse_iterator.h>
#include <impulse/iterator/strided_iterator.h>
#include <impulse/iterator/transform_input_output_iterator.h>
#include <impulse/iterator/transform_iterator.h>
#include <impulse/iterator/zip_iterator.h>
#include <impulse/sort.h>
#include <impulse/type_traits/unwrap_contiguous_iterator.h>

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
  const auto count = static_cast<impulse::iterator_difference_t<Iterator>>(expected.size());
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

/// On the facade, with a constant form that the mutable one converts to.
template <class T>
class cursor : public impulse::iterator_facade<cursor<T>, T, impulse::host_system_tag,
                                               impulse::random_access_traversal_tag, T&, int> {
 public:
  explicit cursor(T* at = nullptr) : at_(at) {}

  template <class Other>
    requires std::is_convertible_v<Other*, T*>
  cursor(const cursor<Other>& other) : at_(&*other) {}

 private:
  friend impulse::iterator_core_access;

  T& dereference() const { return *at_; }
  void increment() { ++at_; }
  void decrement() { --at_; }
  void advance(int n) { at_ += n; }
  bool equal(const cursor& other) const { return at_ == other.at_; }
  int distance_to(const cursor& other) const { return static_cast<int>(other.at_ - at_); }

  T* at_;
};

template <class Base>
struct unchanged : impulse::iterator_adaptor<unchanged<Base>, Base> {
  using unchanged::iterator_adaptor::iterator_adaptor;
};

/// Its base is no iterator.
struct squares : impulse::iterator_adaptor<squares, int, int, impulse::any_system_tag, std::random_access_iterator_tag,
                                           int, std::ptrdiff_t> {
  using iterator_adaptor::iterator_adaptor;

  int dereference() const { return base() * base(); }
};

struct tagged_by_category {
  using iterator_category = impulse::forward_device_iterator_tag;
  using value_type = int;
  using reference = int&;
  using difference_type = std::ptrdiff_t;
};

}  // namespace

IMPULSE_PROCLAIM_CONTIGUOUS_ITERATOR(cursor<const int>)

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
  check_walk(impulse::make_strided_iterator(data.begin() + 3, -1), {40, 30, 20, 10});
  check_walk(impulse::make_strided_iterator<3>(impulse::make_counting_iterator(1)), {1, 4, 7});
  check_walk(impulse::make_strided_iterator(data.begin(), 0), {10, 10, 10});
  check_walk(impulse::offset_iterator(data.begin(), 1), {20, 30, 40});
  check_walk(impulse::offset_iterator(impulse::make_counting_iterator(1), order.begin()), {4, 5, 6});
  check_walk(cursor(data.data()), {10, 20, 30, 40});
  check_walk(unchanged<ints::iterator>(data.begin()), {10, 20, 30, 40});
  check_walk(squares(2), {4, 9, 16});
}

TEST_CASE("a user's mutable and constant iterators compare either way round") {
  ints data(5);
  const cursor<int> first(data.data());
  const cursor<const int> last(data.data() + 4);
  CHECK(last - first == 4);
  CHECK(first - last == -4);
  CHECK((first < last && last > first && first != last && last == first + 4 && first + 4 == last));
  CHECK(impulse::unwrap_contiguous_iterator(last) == &data[4]);
  CHECK(impulse::try_unwrap_contiguous_iterator(first) == first);
}

TEST_CASE("an iterator's system and traversal come from its arguments, its base or its category") {
  using on_device = impulse::counting_iterator<int, impulse::device_system_tag>;
  const on_device converted = impulse::make_counting_iterator(3);
  CHECK(converted[1] == 4);
  STATIC_REQUIRE(space_of<on_device, unchanged<on_device>, tagged_by_category> == space::device);
  STATIC_REQUIRE(space_of<impulse::constant_iterator<int, int, impulse::host_system_tag>> == space::host);
  STATIC_REQUIRE(space_of<squares, impulse::discard_iterator<int>> == space::neutral);
  STATIC_REQUIRE(std::is_same_v<impulse::iterator_system<void*>::type, impulse::host_system_tag>);
  STATIC_REQUIRE(std::is_same_v<impulse::iterator_traversal_t<tagged_by_category>, impulse::forward_traversal_tag>);
  STATIC_REQUIRE_FALSE(impulse::detail::random_access<unchanged<std::list<int>::iterator>>);
}

TEST_CASE("strided iterators from different starts measure in strides") {
  const ints data(10);
  CHECK(impulse::make_strided_iterator(data.end(), 2) - impulse::make_strided_iterator(data.begin(), 2) == 5);
  CHECK((impulse::make_strided_iterator<3>(data.begin()) + 2).base() == data.begin() + 6);
}

TEST_CASE("an output function may feed an inserter, and a pair of functions can be sorted through") {
  using impulse::placeholders::_1;
  ints data{1, 3, 2};
  std::vector<std::string> words;
  const auto spell = [](int number) { return std::to_string(number); };
  impulse::copy(data.begin(), data.end(), impulse::make_transform_output_iterator(std::back_inserter(words), spell));
  CHECK(words == std::vector<std::string>{"1", "3", "2"});

  const auto negated = impulse::make_transform_input_output_iterator(data.begin(), -_1, -_1);
  impulse::sort(impulse::cpu::par, negated, negated + 3);
  CHECK(data == ints{3, 2, 1});
  std::reverse(negated, negated + 3);
  CHECK(data == ints{1, 2, 3});
}

TEST_CASE("advance walks a list both ways") {
  const std::list<int> list{1, 2, 3, 4};
  auto at = list.begin();
  impulse::advance(at, 3U);
  CHECK(*at == 4);
  CHECK(*impulse::prev(at, 2) == 2);
  CHECK(impulse::next(at) == list.end());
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

TEST_CASE("placeholders apply every operator") {
  using namespace impulse::placeholders;
  const auto on = [](auto... expressions) { return ints{expressions(13, 3)...}; };
  CHECK(on(_1 + _2, _1 - _2, _1 * _2, _1 / _2, _1 % _2, 100 - _1) == ints{16, 10, 39, 4, 1, 87});
  CHECK(on(_1 & _2, _1 | _2, _1 ^ _2, _1 << _2, _1 >> _2) == ints{1, 15, 14, 104, 1});
  CHECK(on(_1 == 13, 13 != _1, (_1 < _2), (_1 > _2), _2 <= 3, _2 >= 4) == ints{1, 0, 0, 1, 1, 0});
  CHECK(on(+_1, -_1, !_1, ~_1, _1 && 0, 0 || _2, _1++, _1--) == ints{13, -13, 0, -14, 0, 1, 13, 13});

  const auto after = [](auto... expressions) {
    return ints{[&](int target) { return expressions(target, 3), target; }(13)...};
  };
  CHECK(after(_1 = _2, _1 += _2, _1 -= _2, _1 *= _2, _1 /= _2, _1 %= _2) == ints{3, 16, 10, 39, 4, 1});
  CHECK(after(_1 &= _2, _1 |= _2, _1 ^= _2, _1 <<= _2, _1 >>= _2) == ints{1, 15, 14, 104, 1});
  CHECK(after(++_1, --_1, _1++, _1--) == ints{14, 12, 14, 12});
  CHECK((_10 - _9 * _3)(0, 0, 2, 0, 0, 0, 0, 0, 5, 17) == 7);
}

TEST_CASE("an expression stops early, owns its operands and returns no reference") {
  using namespace impulse::placeholders;
  CHECK_FALSE((_1 != 0 && 10 / _1 > 2)(0));
  const auto suffixed = _1 + std::string(40, 'z');
  CHECK(suffixed(std::string("a")) == "a" + std::string(40, 'z'));
  STATIC_REQUIRE(std::is_same_v<decltype(_1(5)), int>);
  STATIC_REQUIRE_FALSE(std::is_invocable_v<decltype(_1 + _2), int>);
  check_walk(impulse::make_transform_iterator(impulse::make_counting_iterator(1), 2 * _1 + 1), {3, 5, 7});
}
