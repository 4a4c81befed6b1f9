#include <impulse/deferred.h>
#include <impulse/plan.h>
#include <impulse/reduce.h>
#include <impulse/scan.h>

#include <catch2/catch_test_macros.hpp>

#include <support/inputs.h>

#include <cmath>
#include <functional>
#include <numeric>

namespace support {

TEST_CASE("floating-point folds give one bit pattern under every policy, from run to run") {
#if defined(SUPPORT_REAL_GPU)
  constexpr int runs = 20;
  constexpr index longest = index{1} << 22;
#else
  constexpr int runs = 2;
  constexpr index longest = many;
#endif
  const std::vector<float> values = random_floats(longest);
  const guarded<float> input(values);
  const guarded<float> shifted(values, 1);
  const guarded<int> keys(tabulate(longest, [](index i) { return static_cast<int>(i < 9000 ? i / 70 : i / 30'011); }));
  const guarded<int> keys_out(longest);
  const guarded<float> scanned(longest);
  const guarded<float> sums(longest);
  const guarded<index> live(1);
  const impulse::stream stream;
  const auto policy = impulse::par_nosync.on(stream);

  const auto fold = [&](auto under, auto first, auto count) {
    impulse::inclusive_scan(under, first, first + count, scanned.begin());
    impulse::reduce_by_key(under, keys.begin(), keys.begin() + count, first, keys_out.begin(), sums.begin());
    return impulse::reduce(under, first, first + count);
  };
  const auto fold_live = [&](impulse::par_nosync_t under) {
    return fold(under, input.begin(), impulse::at_most(under, impulse::load(under, live.begin()), longest));
  };
  auto plan = impulse::compile(policy, fold_live);

  for (const index count : {longest, longest / 3, index{5000}, index{100}}) {
    CAPTURE(count);
    live.assign({count});
    scanned.assign({});
    sums.assign({});
    const float total = fold(impulse::par, input.begin(), count);
    const std::vector<float> first_scan = scanned.read();
    const std::vector<float> first_sums = sums.read();
    const double exact = std::accumulate(values.begin(), values.begin() + count, 0.0);
    CHECK(std::abs(total - exact) < 0.1);
    CHECK(std::abs(first_scan[static_cast<std::size_t>(count - 1)] - exact) < 0.1);

    const auto repeats = [&](const char* way, const std::function<float()>& again) {
      CAPTURE(way);
      scanned.assign({});
      sums.assign({});
      CHECK(std::bit_cast<std::uint32_t>(again()) == std::bit_cast<std::uint32_t>(total));
      CHECK(scanned.holds(first_scan));
      CHECK(sums.holds(first_sums));
    };
    for (int i = 0; i < (count == longest ? runs : 1); ++i) {
      repeats("par", [&] { return fold(impulse::par, input.begin(), count); });
      repeats("par_nosync", [&] { return fold(policy, input.begin(), count).get(); });
      repeats("deferred", [&] { return fold_live(policy).get(); });
      repeats("plan", [&] { return plan.launch().get(); });
    }
    repeats("misaligned", [&] { return fold(impulse::par_eager, shifted.begin(), count); });
  }
}

}  // namespace support
