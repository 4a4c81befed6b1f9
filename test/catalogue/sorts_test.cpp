#include <impulse/iterator/counting_iterator.h>
#include <impulse/iterator/transform_iterator.h>
#include <impulse/segmented_sort.h>
#include <impulse/sort.h>
#include <impulse/top_k.h>

#include <catch2/catch_test_macros.hpp>

#include <support/catalogue.h>

namespace support {
namespace {

struct square {
  IMPULSE_HOST_DEVICE index operator()(index number) const { return number * number; }
};

/// The offsets of segments that grow, and then pass the end of any range.
auto squares() { return impulse::make_transform_iterator(impulse::counting_iterator<index>(0), square{}); }

/// Calls `visit(start, end)` on each segment of `squares()`.
template <class Visit>
void each_square(index count, Visit visit) {
  for (index i = 0; i + 1 < count; ++i) visit(std::min(i * i, count), std::min((i + 1) * (i + 1), count));
}

/// The first `most` keys and values by tens, written to two other arrays or the same two.
std::pair<int*, int*> sort_pairs(const int* keys, const int* values, index count, index most, int* keys_to,
                                 int* values_to) {
  auto pairs = tabulate(count, [&](index i) { return std::pair(keys[i], values[i]); });
  std::stable_sort(pairs.begin(), pairs.end(), [](auto a, auto b) { return by_tens{}(a.first, b.first); });
  pairs.resize(static_cast<std::size_t>(std::min(count, most)));
  for (const auto& pair : pairs) std::tie(*keys_to++, *values_to++) = pair;
  return {keys_to, values_to};
}

void sort_pairs(int* keys, int* values, index count) { sort_pairs(keys, values, count, count, keys, values); }

// clang-format off
const family sorts{
    {CALL(sort, known, on.first, on.last), SAME_AS(std::sort(on.first, on.last);)},
    {CALL(sort, known, on.first, on.last, impulse::by(impulse::negate<>{})),
     SAME_AS(std::sort(on.first, on.last, std::greater<>{});)},
    {CALL(stable_sort, known, on.first, on.last), SAME_AS(std::sort(on.first, on.last);)},
    {CALL(sort_by_key, known, on.first, on.last, on.other, by_tens{}),
     SAME_AS(sort_pairs(on.first, on.other, on.count);)},
    {CALL(stable_sort_by_key, known, on.first, on.last, on.other, by_tens{}),
     SAME_AS(sort_pairs(on.first, on.other, on.count);)},
    {CALL(segmented_sort, known, on.first, on.last, squares(), squares() + on.count),
     SAME_AS(each_square(on.count, [&](index from, index to) { std::sort(on.first + from, on.first + to); });)},
    {CALL(segmented_sort_by_key, known, on.first, on.last, on.other, squares(), squares() + on.count, by_tens{}),
     SAME_AS(each_square(on.count, [&](index at, index to) { sort_pairs(on.first + at, on.other + at, to - at); });)},
    {CALL(top_k, known, on.first, on.last, 100, on.output, by_tens{}),
     SAME_AS(std::array<int, 100> dropped{};
             return sort_pairs(on.first, on.other, on.count, 100, on.output, dropped.data()).first;)},
    {CALL(top_k_by_key, known, on.first, on.last, on.other, 100, on.output, on.other_output, by_tens{}),
     SAME_AS(return sort_pairs(on.first, on.other, on.count, 100, on.output, on.other_output);)},
};
// clang-format on

}  // namespace

TEST_CASE("the sorts keep every promise") { check_promises(sorts); }

}  // namespace support
