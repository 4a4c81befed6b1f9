// argsort and the partial sorts on the types and inputs that only the host is asked to handle.
#include <impulse/argsort.h>
#include <impulse/partial_sort.h>

#include <catch2/catch_test_macros.hpp>

#include <support/inputs.h>

#include <cmath>
#include <list>
#include <memory>
#include <numeric>
#include <string>

namespace support {
namespace {

using ints = std::vector<int>;

template <class Position, class Key, class Compare>
std::vector<Position> stable_order(const std::vector<Key>& keys, Compare compare) {
  std::vector<Position> order(keys.size());
  std::iota(order.begin(), order.end(), Position{0});
  std::stable_sort(order.begin(), order.end(), [&](Position a, Position b) {
    return compare(keys[static_cast<std::size_t>(a)], keys[static_cast<std::size_t>(b)]);
  });
  return order;
}

std::vector<std::string> words(index count) {
  return mapped(random_ints(count, 0, 9999), [](int n) { return std::to_string(n) + std::string(30, '.'); });
}

/// Settles the order of the keys only as they are compared, so that every pivot turns out to be among the least.
struct adversary {
  ints ranks;
  int settled = 0;
  int candidate = 0;
  index calls = 0;

  bool before(int a, int b) {
    ++calls;
    const auto rank = [&](int key) -> int& { return ranks[static_cast<std::size_t>(key)]; };
    if (rank(a) == INT32_MAX && rank(b) == INT32_MAX) rank(a == candidate ? a : b) = settled++;
    if (rank(a) == INT32_MAX || rank(b) == INT32_MAX) candidate = rank(a) == INT32_MAX ? a : b;
    return rank(a) < rank(b);
  }
};

}  // namespace

TEST_CASE("argsort puts NaNs last, and keeps zeros of either sign in their order") {
  const std::list<float> keys{3, NAN, 0.0F, -NAN, -0.0F, -INFINITY};
  ints order(6);
  CHECK(impulse::argsort(keys.begin(), keys.end(), order.begin()) == order.end());
  CHECK(order == ints{5, 2, 4, 0, 1, 3});
}

TEST_CASE("argsort orders by projections of several words, and by keys that own memory") {
  using entry = std::pair<std::int64_t, int>;
  const auto entries = mapped(random_ints(40'000, -300, 300), [](int n) { return entry{n / 7, n % 5}; });
  std::vector<std::size_t> wide(entries.size());
  impulse::argsort(impulse::par, entries.begin(), entries.end(), wide.begin(),
                   impulse::by([](const entry& e) { return impulse::make_tuple(e.first, e.second); }));
  CHECK(wide == stable_order<std::size_t>(entries, std::less<>{}));

  const auto keys = words(3000);
  std::vector<std::uint16_t> narrow(keys.size());
  impulse::argsort(impulse::par, keys.begin(), keys.end(), narrow.begin(), std::greater<>{});
  CHECK(narrow == stable_order<std::uint16_t>(keys, std::greater<>{}));
}

TEST_CASE("argsort refuses an output whose integers are too small") {
  const std::vector<float> keys(129);
  std::vector<std::int8_t> order(129);
  CHECK_THROWS_AS(impulse::argsort(keys.begin(), keys.end(), order.begin()), std::invalid_argument);
  impulse::argsort(keys.begin(), keys.end() - 1, order.begin());
  CHECK(order[127] == 127);
}

TEST_CASE("the partial sorts move keys that cannot be copied") {
  const auto expected = [] {
    auto all = words(5000);
    std::sort(all.begin(), all.end());
    return all;
  }();
  const auto by_word = [](const auto& a, const auto& b) { return *a < *b; };
  for (const index rank : {7, 2500}) {
    auto keys = mapped(words(5000), [](const std::string& word) { return std::make_unique<std::string>(word); });
    const auto values = [&] { return mapped(keys, [](const auto& key) { return *key; }); };
    impulse::nth_element(keys.begin(), keys.begin() + 4000, keys.end(), by_word);
    CHECK(*keys[4000] == expected[4000]);
    impulse::partial_sort(keys.begin(), keys.begin() + rank, keys.end(), by_word);
    auto result = values();
    std::sort(result.begin() + rank, result.end());
    CHECK(result == expected);
  }
}

TEST_CASE("nth_element is right at every rank of short ranges") {
  for (const int most : {0, 2, 1000}) {
    for (const index count : {1, 2, 9, 10, 50, 200}) {
      ints in_order = random_ints(count, 0, most);
      std::sort(in_order.begin(), in_order.end());
      for (index nth = 0; nth < count; ++nth) {
        ints keys = random_ints(count, 0, most);
        impulse::nth_element(keys.begin(), keys.begin() + nth, keys.end());
        std::sort(keys.begin(), keys.begin() + nth);
        std::sort(keys.begin() + nth + 1, keys.end());
        REQUIRE(keys == in_order);
      }
    }
  }
}

TEST_CASE("no input makes nth_element quadratic") {
  constexpr index count = 20'000;
  adversary against{ints(count, INT32_MAX)};
  ints keys = iota(count);
  impulse::nth_element(keys.begin(), keys.begin() + count / 2, keys.end(),
                       [&](int a, int b) { return against.before(a, b); });
  CHECK(against.calls < 200 * count);
}

TEST_CASE("the partial sorts keep every key under a comparator that is no order") {
  const auto coin = [calls = index{0}](int a, int b) mutable { return noise(a + b + ++calls) % 2 == 0; };
  ints keys = iota(140'000);
  impulse::nth_element(impulse::par, keys.begin(), keys.begin() + 70'000, keys.end(), coin);
  impulse::partial_sort(impulse::par, keys.begin(), keys.begin() + 5000, keys.end(), coin);
  impulse::partial_sort(impulse::par, keys.begin(), keys.begin() + 50, keys.end(), coin);
  std::sort(keys.begin(), keys.end());
  CHECK(keys == iota(140'000));
}

TEST_CASE("the partial sorts refuse a middle outside the range") {
  ints keys{3, 2, 1, 0};
  CHECK_THROWS_AS(impulse::nth_element(keys.begin(), keys.end(), keys.end() - 1), std::invalid_argument);
  impulse::nth_element(keys.begin(), keys.end(), keys.end());
  CHECK(keys == ints{3, 2, 1, 0});
}

}  // namespace support
