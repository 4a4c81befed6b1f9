#include <impulse/argsort.h>
#include <impulse/for_each.h>
#include <impulse/partial_sort.h>

#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>

#include <support/inputs.h>
#include <support/ways.h>

namespace support {
namespace {

using ints = std::vector<int>;

/// The low bits of a key say where it started, so a broken tie shows.
constexpr int tie_bits = 12;

struct by_high_bits {
  IMPULSE_HOST_DEVICE bool operator()(int a, int b) const { return a >> tie_bits < b >> tie_bits; }
};

std::vector<ints> patterns(index count) {
  const auto keys = [count](auto rank) {
    return tabulate(count, [&](index i) { return static_cast<int>(rank(i) % 500'000 << tie_bits | i % 4093); });
  };
  return {keys([](index i) { return static_cast<index>(noise(i) >> 40); }),
          keys([](index i) { return static_cast<index>(noise(i) % 3); }),
          keys([count](index i) { return (count - i) / 16; })};
}

ints sorted(ints keys) {
  std::stable_sort(keys.begin(), keys.end(), by_high_bits{});
  return keys;
}

bool has_front(const ints& result, const ints& in_order, index count) {
  return std::equal(result.begin(), result.begin() + count, in_order.begin());
}

bool has_nth(const ints& result, const ints& in_order, index nth) {
  const int key = in_order[static_cast<std::size_t>(nth)];
  const auto at = result.begin() + nth;
  return std::none_of(result.begin(), at + 1, [key](int other) { return by_high_bits{}(key, other); }) &&
         std::none_of(at, result.end(), [key](int other) { return by_high_bits{}(other, key); });
}

/// A sum that no order changes, and that any lost or doubled key does.
std::uint64_t fingerprint(const ints& keys) {
  std::uint64_t sum = 0;
  for (const int key : keys) sum += noise(key);
  return sum;
}

struct order_in_kernel {
  int* keys;
  int* positions;
  int count;

  IMPULSE_HOST_DEVICE void operator()(int job) const {
    int* const own = keys + job * count;
    if (job == 0) impulse::argsort(impulse::par, own, own + count, positions, by_high_bits{});
    if (job == 1) impulse::nth_element(impulse::par, own, own + 100, own + count, by_high_bits{});
    if (job == 2) impulse::partial_sort(impulse::par, own, own + 100, own + count, by_high_bits{});
  }
};

}  // namespace

TEMPLATE_LIST_TEST_CASE("partial_sort is stable and nth_element divides, at any rank", "", ways) {
  // Only a real GPU has the time for as many keys as it selects from. The next test covers that for a simulated one.
  const index count = many > 100'003 ? many : 5000;
  for (const ints& keys : patterns(count)) {
    const ints in_order = sorted(keys);
    const array_for<int, TestType> data(count);
    const auto first = data.begin();
    for (const index rank : {index{0}, index{9}, count / 3, count - 1}) {
      CAPTURE(rank);
      data.assign(keys);
      impulse::partial_sort(TestType::policy, first, first + rank, TestType::end(first, count), by_high_bits{});
      CHECK(has_front(data.read(), in_order, rank));
      CHECK(fingerprint(data.read()) == fingerprint(keys));
      data.assign(keys);
      impulse::nth_element(TestType::policy, first, first + rank, TestType::end(first, count), by_high_bits{});
      CHECK(has_nth(data.read(), in_order, rank));
      CHECK(fingerprint(data.read()) == fingerprint(keys));
    }
  }
}

TEST_CASE("a partial sort selects by the bound, and is right for any live count and rank within it") {
  constexpr auto policy = impulse::par_nosync;
  for (const index count : {0, 1, 70, 9001}) {
    for (const ints& keys : patterns(count)) {
      const ints in_order = sorted(keys);
      const guarded<int> data(count);
      const auto first = data.begin();
      const auto last = first + impulse::at_most(policy, count, 1 << 22);
      for (const index most : {index{10}, index{1} << 21}) {
        const index rank = std::min(most, count / 2);
        CAPTURE(count, rank, most);
        const auto middle = first + impulse::at_most(policy, rank, most);
        data.assign(keys);
        impulse::partial_sort(policy, first, middle, last, by_high_bits{});
        CHECK(has_front(data.read(), in_order, rank));
        CHECK(fingerprint(data.read()) == fingerprint(keys));
        data.assign(keys);
        impulse::nth_element(policy, first, middle, last, by_high_bits{});
        CHECK((count == 0 || has_nth(data.read(), in_order, rank)));
        CHECK(fingerprint(data.read()) == fingerprint(keys));
      }
    }
  }
}

TEST_CASE("argsort, nth_element and partial_sort run inside a kernel") {
  constexpr int count = 300;
  const ints keys = patterns(count)[1];
  const ints in_order = sorted(keys);
  const guarded<int> data(tabulate(3 * count, [&](index i) { return keys[static_cast<std::size_t>(i % count)]; }));
  const guarded<int> positions(count);
  impulse::for_each_n(impulse::par, impulse::counting_iterator<int>(0), 3,
                      order_in_kernel{data.raw(), positions.raw(), count});
  const ints all = data.read();
  const auto of_job = [&](index job) { return ints(all.begin() + job * count, all.begin() + (job + 1) * count); };
  CHECK(of_job(0) == keys);
  CHECK(mapped(positions.read(), [&](int at) { return keys.at(static_cast<std::size_t>(at)); }) == in_order);
  CHECK(has_nth(of_job(1), in_order, 100));
  CHECK(has_front(of_job(2), in_order, 100));
}

}  // namespace support
