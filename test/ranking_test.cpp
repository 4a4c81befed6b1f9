// `by`, `top_k` and `segmented_sort`. Each kind of sort costs a GPU's compiler seconds, so the cases share a few.
#include <impulse/for_each.h>
#include <impulse/iterator/counting_iterator.h>
#include <impulse/iterator/discard_iterator.h>
#include <impulse/iterator/transform_iterator.h>
#include <impulse/memory_resource.h>
#include <impulse/segmented_sort.h>
#include <impulse/sort.h>
#include <impulse/top_k.h>

#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>

#include <support/inputs.h>
#include <support/ways.h>

#include <cmath>
#include <functional>
#include <limits>
#include <memory>
#include <string>

namespace support {
namespace {

using ints = std::vector<int>;
using floats = std::vector<float>;

/// The reference sort of millions of keys takes longer than all the rest.
constexpr index many_keys = std::min<index>(many, 1'000'003);

template <class T>
std::vector<T> sorted(std::vector<T> keys) {
  std::sort(keys.begin(), keys.end());
  return keys;
}

template <class T>
std::vector<T> gathered(const std::vector<T>& values, const ints& order) {
  return mapped(order, [&](int i) { return values[static_cast<std::size_t>(i)]; });
}

/// Where each key of a stable sort of each segment comes from.
template <class T, class Compare>
ints stable_order(const std::vector<T>& keys, const ints& offsets, Compare compare) {
  const T* const key = keys.data();
  ints order = iota(std::ssize(keys));
  for (std::size_t i = 1; i < offsets.size(); ++i) {
    std::stable_sort(order.begin() + offsets[i - 1], order.begin() + offsets[i],
                     [&](int a, int b) { return compare(key[a], key[b]); });
  }
  return order;
}

template <class T, class Compare>
ints stable_order(const std::vector<T>& keys, Compare compare) {
  return stable_order(keys, {0, static_cast<int>(keys.size())}, compare);
}

/// Orders as `less` does a float in a sort: NaNs tie as the greatest value.
std::pair<bool, float> with_nans_last(float key) { return {std::isnan(key), std::isnan(key) ? 0.0F : key}; }

/// So few values that most tie, among them both zeros and NaNs of both signs.
floats tying_floats(index count) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  const float nan = std::nanf("7");
  return gathered(floats{-infinity, -2.5F, -0.0F, 0.0F, 1e-40F, 3.0F, infinity, nan, -nan}, random_ints(count, 0, 8));
}

/// One type for many comparators, so that they share their kernels. It notes any key below `least`, as poison is.
struct watched_order {
  enum class rule { by_tens, less_or_equal, always, random };
  static constexpr int least = -1'000'000'000;

  rule by;
  int* strayed;

  IMPULSE_HOST_DEVICE bool operator()(int a, int b) const {
    if (a < least || b < least) *strayed = 1;
    if (by == rule::by_tens) return a / 10 < b / 10;
    if (by == rule::less_or_equal) return a / 50 <= b / 50;
    return by == rule::always || noise(a, static_cast<std::uint64_t>(b)) % 2 == 0;
  }
};

constexpr std::array no_orders{watched_order::rule::less_or_equal, watched_order::rule::always,
                               watched_order::rule::random};

bool by_tens(int a, int b) { return a / 10 < b / 10; }

// by

struct reading {
  std::int64_t time;
  float level;
  std::int16_t site;
  std::uint16_t serial;
};

std::vector<reading> readings(index count) {
  const floats levels = tying_floats(count);
  return tabulate(count, [&](index i) {
    // Times differ on both sides of the edge between two words.
    const auto time = (static_cast<std::int64_t>(noise(i, 1) % 5) - 2) * (std::int64_t{1} << 40) + (i % 7 == 0 ? 1 : 0);
    return reading{time, levels[static_cast<std::size_t>(i)],
                   static_cast<std::int16_t>(static_cast<int>(noise(i, 2) % 7) - 3), static_cast<std::uint16_t>(i)};
  });
}

/// 112 bits, of which the time lies in both words.
struct site_time_level {
  IMPULSE_HOST_DEVICE auto operator()(const reading& r) const { return impulse::tie(r.site, r.time, r.level); }
};

// Checked by every compiler, with or without a GPU: `tie` returns another type under nvcc.
static_assert(impulse::detail::projects_to_numbers<decltype(impulse::by(site_time_level{})), reading>);

bool by_site_time_level(const reading& a, const reading& b) {
  return std::tuple(a.site, a.time, with_nans_last(a.level)) < std::tuple(b.site, b.time, with_nans_last(b.level));
}

TEMPLATE_LIST_TEST_CASE("a sort by a member moves whole records, stably, with NaNs greatest", "[by]", ways) {
  for (const shape given : few_shapes(many_keys)) {
    CAPTURE(given);
    const auto records = readings(given.count);
    const ints order = stable_order(
        records, [](const reading& a, const reading& b) { return with_nans_last(b.level) < with_nans_last(a.level); });
    const array_for<reading, TestType> data(records, given.shift);
    impulse::sort(TestType::policy, data.begin(), TestType::end(data.begin(), given.count),
                  impulse::by(&reading::level, impulse::greater<>{}));
    CHECK(data.holds(gathered(records, order)));
  }
}

TEMPLATE_LIST_TEST_CASE("a sort by a tuple wider than a word orders field by field, and moves values", "[by]", ways) {
  for (const shape given : few_shapes()) {
    CAPTURE(given);
    const auto records = readings(given.count);
    const ints order = stable_order(records, by_site_time_level);
    const array_for<reading, TestType> data(records, given.shift);
    const array_for<int, TestType> positions(iota(given.count));
    impulse::sort_by_key(TestType::policy, data.begin(), TestType::end(data.begin(), given.count), positions.begin(),
                         impulse::by(site_time_level{}));
    CHECK(data.holds(gathered(records, order)));
    CHECK(positions.holds(order));
  }
}

TEST_CASE("by is a comparator of the same order as its sorts", "[by]") {
  const auto records = readings(3000);
  CHECK(stable_order(records, impulse::by(site_time_level{})) == stable_order(records, by_site_time_level));
  CHECK(stable_order(records, impulse::by(site_time_level{}, impulse::greater<>{})) ==
        stable_order(records, [](const reading& a, const reading& b) { return by_site_time_level(b, a); }));
  CHECK(stable_order(records, impulse::by(&reading::level)) ==
        stable_order(mapped(records, [](const reading& r) { return with_nans_last(r.level); }), std::less<>{}));
}

// top_k

template <class T>
std::vector<T> first_of(std::vector<T> values, index k) {
  values.resize(static_cast<std::size_t>(std::clamp<index>(k, 0, std::ssize(values))));
  return values;
}

template <class Way, class T, class Compare>
void check_top_k(const std::vector<T>& keys, const ints& order, index k, Compare compare) {
  CAPTURE(keys.size(), k);
  const ints best = first_of(order, k);
  const array_for<T, Way> input(keys, 1);
  const array_for<T, Way> output(std::ssize(best));
  const array_for<int, Way> positions(std::ssize(best));
  const auto ends =
      impulse::top_k_by_key(Way::policy, input.begin(), Way::end(input.begin(), std::ssize(keys)),
                            impulse::counting_iterator<int>(0), k, output.begin(), positions.begin(), compare);
  CHECK(value_of(ends.first) - output.begin() == std::ssize(best));
  CHECK(value_of(ends.second) - positions.begin() == std::ssize(best));
  CHECK(output.holds(gathered(keys, best)));
  CHECK(positions.holds(best));
  CHECK(input.holds(keys));
}

TEMPLATE_LIST_TEST_CASE("top_k gives the start of the stable sort, for any k", "[top_k]", ways) {
  for (const index count : {index{0}, index{1}, index{33}, index{4095}, index{4096}, index{20'011}}) {
    const floats keys = tying_floats(count);
    const ints order = stable_order(mapped(keys, with_nans_last), std::greater<>{});
    for (const index k : {index{-1}, index{0}, index{1}, index{70}, count / 17, count / 8, count - 1, count + 1}) {
      check_top_k<TestType>(keys, order, k, impulse::greater<>{});
    }
  }
}

TEMPLATE_LIST_TEST_CASE("top_k finds the best wherever they hide", "[top_k]", ways) {
  const std::vector<std::function<index(index)>> patterns{
      [](index i) { return static_cast<index>(noise(i) % 10'000'000); },
      [](index i) { return i; },
      [](index i) { return -i; },
      [](index /*unused*/) { return index{5}; },
      [](index i) { return i == many_keys - 1 ? -100 : 0; },          // a lone outlier, after the last whole group
      [](index i) { return i / 300 == 111 ? -i : i % 1000; },         // all in one cluster
      [](index i) { return i % 256 == 255 ? i % 7 * 10 - 100 : 0; },  // each alone in its group, and tying
  };
  const array_for<int, TestType> strayed(ints{0});
  for (std::size_t pattern = 0; pattern < patterns.size(); ++pattern) {
    CAPTURE(pattern);
    const ints keys = tabulate(many_keys, [&](index i) { return static_cast<int>(patterns[pattern](i)); });
    const ints order = stable_order(keys, by_tens);
    for (const index k : {1, 10, 1024}) {
      check_top_k<TestType>(keys, order, k, watched_order{watched_order::rule::by_tens, strayed.raw()});
    }
  }
  CHECK(strayed.holds({0}));
}

TEMPLATE_LIST_TEST_CASE("top_k under a comparator that is no order gives k different elements", "[top_k]", ways) {
  constexpr index count = 20'011;
  constexpr index k = 100;
  const array_for<int, TestType> input(iota(count));
  const array_for<int, TestType> strayed(ints{0});
  for (const auto rule : no_orders) {
    const array_for<int, TestType> output(k);
    const array_for<int, TestType> positions(k);
    impulse::top_k_by_key(TestType::policy, input.begin(), TestType::end(input.begin(), count),
                          impulse::counting_iterator<int>(0), k, output.begin(), positions.begin(),
                          watched_order{rule, strayed.raw()});
    const ints taken = sorted(output.read());
    CHECK(positions.holds(output.read()));
    CHECK(std::adjacent_find(taken.begin(), taken.end()) == taken.end());
  }
  CHECK(strayed.holds({0}));
}

TEST_CASE("top_k takes a deferred k", "[top_k]") {
  const floats keys = random_floats(50'000);
  const floats descending = gathered(keys, stable_order(keys, std::greater<>{}));
  const guarded<float> input(keys);
  for (const index k : {0, 3, 2000, 50'000}) {
    const guarded<float> output(k);
    const auto end = impulse::top_k(impulse::par_nosync, input.begin(), input.end(),
                                    impulse::at_most(impulse::par_nosync, k, std::max<index>(k, 3000)), output.begin());
    CHECK(end.get() - output.begin() == k);
    CHECK(output.holds(first_of(descending, k)));
  }
}

TEST_CASE("top_k needs scratch for a small part of its input", "[top_k]") {
  constexpr index count = index{1} << 28;
  const guarded<float> array(1);
  const std::size_t bytes = impulse::scratch_bytes(impulse::par_nosync, [&](impulse::par_nosync_t policy) {
    impulse::top_k(policy, array.begin(), array.begin() + count, 1024, array.begin());
  });
  CHECK(bytes < count * sizeof(float) / 32);
}

struct late_peak {
  IMPULSE_HOST_DEVICE float operator()(index i) const {
    return i == beyond_unsigned - 3 ? 2.0F : i > beyond_int ? 1.0F : 0.0F;
  }
};

TEST_CASE("top_k reaches beyond 32 bits", "[top_k][large]") {
  const impulse::counting_iterator<index> places(0);
  const auto keys = impulse::make_transform_iterator(places, late_peak{});
  const guarded<index> positions(2);
  impulse::top_k_by_key(impulse::par, keys, keys + beyond_unsigned, places, 2, impulse::make_discard_iterator(),
                        positions.begin());
  CHECK(positions.holds({beyond_unsigned - 3, beyond_int + 1}));
}

struct top_of_row {
  static constexpr int length = 300;
  static constexpr int k = 70;

  const int* rows;
  int* keys;
  int* positions;
  int* positions_alone;
  watched_order order;

  IMPULSE_HOST_DEVICE void operator()(int row) const {
    const int* const first = rows + row * length;
    const impulse::counting_iterator<int> places(row * length);
    impulse::top_k_by_key(impulse::par, first, first + length, places, k, keys + row * k, positions + row * k, order);
    impulse::top_k_by_key(impulse::par, first, first + length, places, k, impulse::make_discard_iterator(),
                          positions_alone + row * k, order);
  }
};

TEST_CASE("top_k works inside a callable, even if its keys are discarded", "[top_k]") {
  constexpr int rows = 5;
  const ints keys = random_ints(rows * top_of_row::length, 0, 300);
  const ints order =
      stable_order(keys, mapped(iota(rows + 1), [](int row) { return row * top_of_row::length; }), by_tens);
  ints best;
  for (auto row = order.begin(); row != order.end(); row += top_of_row::length) {
    best.insert(best.end(), row, row + top_of_row::k);
  }
  const guarded<int> input(keys), output(std::ssize(best)), positions(std::ssize(best)), alone(std::ssize(best));
  const guarded<int> strayed(ints{0});
  impulse::for_each_n(
      impulse::par, impulse::counting_iterator<int>(0), rows,
      top_of_row{
          input.raw(), output.raw(), positions.raw(), alone.raw(), {watched_order::rule::by_tens, strayed.raw()}});
  CHECK(output.holds(gathered(keys, best)));
  CHECK(positions.holds(best));
  CHECK(alone.holds(best));
}

// segmented_sort

/// From `first` up to `last`, with the length of each segment given by its number.
ints offsets_of(index first, index last, const std::function<index(index)>& length) {
  ints offsets{static_cast<int>(first)};
  while (offsets.back() < last) {
    offsets.push_back(static_cast<int>(std::min(last, offsets.back() + length(std::ssize(offsets) - 1))));
  }
  return offsets;
}

index up_to(index most, index i) { return static_cast<index>(noise(i, 3) % static_cast<std::uint64_t>(most + 1)); }

std::vector<ints> layouts(index count) {
  return {
      offsets_of(0, count, [](index i) { return up_to(32, i); }),
      offsets_of(0, count, [](index i) { return 100 + up_to(900, i); }),
      offsets_of(0, count, [](index i) { return up_to(30'000, i); }),
      offsets_of(0, count, [count](index /*unused*/) { return count; }),
      offsets_of(count / 9, count - count / 7, [](index i) { return up_to(index{1} << up_to(15, -i), i); }),
      // Far more empty segments in one place than a tile has keys.
      offsets_of(0, count, [](index i) { return i > 3 && i < 120'000 ? 0 : 700; }),
  };
}

template <class Way, class T, class Compare>
void sort_segments(const array_for<T, Way>& keys, const array_for<int, Way>& values, const ints& offsets,
                   Compare compare) {
  const array_for<int, Way> edges(offsets);
  impulse::segmented_sort_by_key(Way::policy, keys.begin(), Way::end(keys.begin(), keys.end() - keys.begin()),
                                 values.begin(), edges.begin(), Way::end(edges.begin(), std::ssize(offsets)), compare);
  CHECK(edges.holds(offsets));
}

/// `meant` are the offsets that `offsets` count as.
template <class Way>
void check_segmented_sort(const ints& keys, const ints& offsets, const ints& meant) {
  const ints order = stable_order(keys, meant, by_tens);
  const array_for<int, Way> data(keys, 1);
  const array_for<int, Way> positions(iota(std::ssize(keys)));
  const array_for<int, Way> strayed(ints{0});
  sort_segments<Way>(data, positions, offsets, watched_order{watched_order::rule::by_tens, strayed.raw()});
  CHECK(data.holds(gathered(keys, order)));
  CHECK(positions.holds(order));
  CHECK(strayed.holds({0}));
}

TEMPLATE_LIST_TEST_CASE("segmented_sort_by_key sorts each segment stably, at any length", "[segmented_sort]", ways) {
  for (const index count : {index{0}, index{2}, index{1000}, index{3841}, many_keys}) {
    const ints keys = random_ints(count, 0, 3000);
    for (const ints& offsets : layouts(count)) {
      CAPTURE(count, offsets.size());
      check_segmented_sort<TestType>(keys, offsets, offsets);
    }
  }
}

TEMPLATE_LIST_TEST_CASE("segmented_sort gives NaNs a place, and keeps their bits", "[segmented_sort]", ways) {
  const floats keys = random_bits<float>(many_keys);
  for (const ints& offsets : layouts(many_keys)) {
    CAPTURE(offsets.size());
    const array_for<float, TestType> data(keys);
    const array_for<int, TestType> edges(offsets);
    impulse::segmented_sort(TestType::policy, data.begin(), TestType::end(data.begin(), many_keys), edges.begin(),
                            edges.end(), impulse::greater<>{});
    CHECK(data.holds(gathered(keys, stable_order(mapped(keys, with_nans_last), offsets, std::greater<>{}))));
  }
}

TEMPLATE_LIST_TEST_CASE("offsets are clamped to the range, and never go back", "[segmented_sort]", ways) {
  using limits = std::numeric_limits<int>;
  const ints keys = random_ints(30'000, 0, 3000);
  check_segmented_sort<TestType>(keys, {}, {});
  check_segmented_sort<TestType>(keys, {7}, {});
  check_segmented_sort<TestType>(keys, {30'000, 0}, {});
  check_segmented_sort<TestType>(keys, {40'000, 50'000}, {});
  check_segmented_sort<TestType>(keys, {limits::min(), -1, 10, limits::max(), 20}, {0, 10, 30'000});
  check_segmented_sort<TestType>(keys, {5, 12'000, 3, 9000, 25'000, 0, 25'010}, {5, 12'000, 25'000, 25'010});
}

TEMPLATE_LIST_TEST_CASE("a comparator that is no order keeps each row in its segment", "[segmented_sort]", ways) {
  constexpr index count = 40'000;
  const ints offsets{0, 10, 500, 9000, 9001, count};
  const array_for<int, TestType> strayed(ints{0});
  for (const auto rule : no_orders) {
    const array_for<int, TestType> data(iota(count));
    const array_for<int, TestType> positions(iota(count));
    sort_segments<TestType>(data, positions, offsets, watched_order{rule, strayed.raw()});
    const ints result = data.read();
    CHECK(positions.holds(result));
    CHECK(gathered(result, stable_order(result, offsets, std::less<>{})) == iota(count));
  }
  CHECK(strayed.holds({0}));
}

#if !defined(IMPULSE_GPU)

TEST_CASE("keys that own memory are ranked on the CPU", "[by][top_k][segmented_sort]") {
  const auto words =
      mapped(random_ints(20'000, 0, 999), [](int n) { return std::to_string(n) + std::string(30, '.'); });
  const auto run = [&](auto policy) {
    std::vector<std::string> best(50);
    impulse::top_k(policy, words.begin(), words.end(), 50, best.begin());
    CHECK(best == first_of(gathered(words, stable_order(words, std::greater<>{})), 50));

    const ints offsets{0, 5, 700, 20'000};
    auto segments = words;
    impulse::segmented_sort(policy, segments.begin(), segments.end(), offsets.begin(), offsets.end());
    CHECK(segments == gathered(words, stable_order(words, offsets, std::less<>{})));

    auto owners = mapped(words, [](const std::string& word) { return std::make_unique<std::string>(word); });
    const auto read = [&] { return mapped(owners, [](const auto& owner) { return *owner; }); };
    impulse::stable_sort(policy, owners.begin(), owners.end(),
                         impulse::by([](const auto& owner) { return (*owner)[1]; }));
    CHECK(read() == gathered(words, stable_order(words, [](const auto& a, const auto& b) { return a[1] < b[1]; })));
    impulse::sort(policy, owners.begin(), owners.end(), impulse::by([](const auto& owner) { return *owner; }));
    CHECK(read() == sorted(words));
  };
  run(impulse::par);
  run(impulse::host);
}

#endif

}  // namespace
}  // namespace support
