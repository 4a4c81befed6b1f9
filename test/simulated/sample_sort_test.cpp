// The sample sort with blocks so small that a short input reaches all of it.
#include <impulse/backend/gpu/number_sort.h>
#include <impulse/runtime/call.h>

#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>

#include <support/hard_keys.h>
#include <support/ways.h>

namespace support {
namespace {

namespace gpu = impulse::detail::gpu;
using impulse::detail::none;

/// A leaf holds 384 keys, and one level 7,680.
template <int SampleItems>
struct small_blocks {
  using split = gpu::tuning::sort_shape<64, SampleItems, 2, 2>;
  using partition = gpu::tuning::sort_shape<64, 8, 4, 2>;
  using leaf = gpu::tuning::sort_shape<64, 6, 2, 2>;
};

using fair_samples = small_blocks<16>;

/// Two or three samples a bucket, so that many leaves overflow.
using poor_samples = small_blocks<2>;

template <class Shapes, bool Descending, class Value, class Key>
void check_sort(const std::vector<Key>& keys, index bound) {
  const index count = std::ssize(keys);
  const guarded<Key> data(keys, 1);
  const guarded<int> positions(iota(count), 2);
  const auto body = [&](auto& context, const auto& live) {
    if constexpr (std::is_same_v<decltype(context), gpu::context&>) {
      using order = impulse::detail::number_order<Key, Descending>;
      const auto values = std::get<std::is_same_v<Value, none> ? 0 : 1>(std::pair(none{}, positions.raw()));
      gpu::sort_arrays<Value, order, Shapes>(context, data.raw(), values, live);
    }
  };
  impulse::detail::call_from_host("sort", impulse::par_nosync, body,
                                  impulse::at_most(impulse::par_nosync, count, bound));

  const std::vector<int> order = stable_number_order(keys, Descending);
  CHECK(data.holds(in_order(keys, order)));
  if constexpr (!std::is_same_v<Value, none>) CHECK(positions.holds(order));
}

template <class Shapes, bool Descending, class Value, class Key>
void check_hard_keys(std::initializer_list<index> counts) {
  for (const index count : counts) {
    for (const auto& [name, keys] : hard_keys<Key>(count)) {
      INFO(count << " keys: " << name);
      check_sort<Shapes, Descending, Value>(keys, count % 2 == 0 ? count : 3 * count);
    }
  }
}

}  // namespace

TEST_CASE("the sample sort is stable on both sides of each level's edge") {
  check_hard_keys<fair_samples, false, std::uint32_t, std::int16_t>({384, 385, 7680, 7681});
  check_hard_keys<fair_samples, true, none, double>({383, 3001, 12'000});
}

TEST_CASE("the sample sort is right when its samples mislead it") {
  check_hard_keys<poor_samples, false, std::uint32_t, float>({7000, 12'001});
}

TEMPLATE_TEST_CASE_SIG("a frequent key at the end of its type takes no other key with it", "",
                       ((bool Descending), Descending), false, true) {
  using limits = std::numeric_limits<double>;
  for (const double frequent :
       {-limits::infinity(), limits::infinity(), limits::lowest(), limits::max(), limits::quiet_NaN()}) {
    // Whether a wrong bucket shows depends on the sample, which each sort draws afresh.
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      CAPTURE(frequent, seed);
      const auto key_at = [&](index i) {
        return noise(i, seed) % 10 < 3 ? frequent : static_cast<double>(noise(i, seed + 99) % 100'000);
      };
      check_sort<fair_samples, Descending, none>(tabulate(3001, key_at), 3001);
    }
  }
}

TEST_CASE("an input too long for two levels is sorted in parts and merged") {
  // A part is 376,832 keys. The merges of two parts end on the other side from those of three.
  for (const index count : {1000, 400'003, 760'001}) {
    CAPTURE(count);
    check_sort<fair_samples, false, none>(random_ints(count, -1'000'000, 1'000'000), 800'000);
  }
}

}  // namespace support
