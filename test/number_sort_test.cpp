#include <impulse/memory_resource.h>
#include <impulse/sort.h>

#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>

#include <support/hard_keys.h>
#include <support/ways.h>

namespace support {
namespace {

/// On a GPU, enough for one block, one level and two. The simulated vendor reaches two levels with smaller blocks.
#if defined(SUPPORT_REAL_GPU)
constexpr std::array<index, 3> lengths{5003, 200'003, 1'400'003};
#elif defined(IMPULSE_GPU)
constexpr std::array<index, 2> lengths{5003, 20'011};
#else
constexpr std::array<index, 2> lengths{5003, 100'003};
#endif

}  // namespace

TEST_CASE("no keys defeat the sort of bare numbers") {
  for (const index count : lengths) {
    for (auto& [name, keys] : hard_keys<float>(count)) {
      INFO(count << " keys: " << name);
      for (float& key : keys) key = key == 0 ? 0 : key;  // the zeros may be ordered by sign
      const guarded<float> data(keys, 1);
      impulse::sort(deferring::policy, data.begin(), deferring::end(data.begin(), count));
      CHECK(data.holds(in_order(keys, stable_number_order(keys, false))));
    }
  }
}

TEST_CASE("no keys defeat the sort of pairs") {
  for (const index count : lengths) {
    for (const auto& [name, keys] : hard_keys<std::int64_t>(count)) {
      INFO(count << " keys: " << name);
      const std::vector<int> order = stable_number_order(keys, true);
      const guarded<std::int64_t> data(keys);
      const guarded<int> positions(iota(count), 3);
      impulse::sort_by_key(data.begin(), data.end(), positions.begin(), impulse::greater<>{});
      CHECK(data.holds(in_order(keys, order)));
      CHECK(positions.holds(order));
    }
  }
}

#if defined(IMPULSE_GPU) && !defined(IMPULSE_HIP)
TEST_CASE("a sort's scratch is one copy of its data, plus 5%, plus 1 MiB") {
  const guarded<float> floats(1);
  const guarded<std::int64_t> longs(1);
  const guarded<int> ints(1);
  const auto allowed = [](index bytes) { return static_cast<std::size_t>(bytes + bytes / 20 + (1 << 20)); };
  for (index count = 1000; count < index{1} << 32; count += count / 3) {
    CAPTURE(count);
    const auto bare = [&](auto policy) { impulse::sort(policy, floats.begin(), floats.begin() + count); };
    const auto pairs = [&](auto policy) {
      impulse::sort_by_key(policy, longs.begin(), longs.begin() + count, ints.begin(), impulse::greater<>{});
    };
    CHECK(impulse::scratch_bytes(impulse::par, bare) <= allowed(4 * count));
    CHECK(impulse::scratch_bytes(impulse::par, pairs) <= allowed(12 * count));
  }
}
#endif

}  // namespace support
