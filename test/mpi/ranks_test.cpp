// What every back end runs: each algorithm against the standard library's answer for the whole sequence.
#include <mpi/world.h>

#include <algorithm>
#include <numeric>

namespace {

using impulse::device_vector;
using support::index;
using world::affine;
using world::same_bits;
using world::to_host;
namespace mpi = impulse::mpi;

/// More than a tile of any kernel.
constexpr index most = 9'001;

struct pattern {
  const char* name;
  int (*key)(index position, index total);
};

const pattern patterns[] = {
    {"random", [](index i, index) { return static_cast<int>(support::noise(i)); }},
    {"all equal", [](index, index) { return 7; }},
    {"three values", [](index i, index) { return static_cast<int>(support::noise(i) % 3); }},
    {"rising in steps", [](index i, index) { return static_cast<int>(i / 1'000); }},
    {"falling", [](index i, index total) { return static_cast<int>(total - i); }},
    {"changing at the ends", [](index i, index total) { return static_cast<int>(i > 1) + (i + 1 == total ? 1 : 0); }},
};

std::vector<int> keys_of(const pattern& given, index total) {
  return support::tabulate(total, [&](index i) { return given.key(i, total); });
}

/// Sorts the keys with their positions as values, so that any breach of stability shows.
template <class Policy, class Compare>
mpi::sort_report check_sort(const Policy& policy, const world::deal& deal, const std::vector<int>& whole,
                            Compare compare, const mpi::sort_options& options = {}) {
  const auto key_at = [&](int position) { return whole[static_cast<std::size_t>(position)]; };
  std::vector<int> order = support::iota(deal.total);
  device_vector<int> keys = deal.part(whole);
  device_vector<int> values = deal.part(order);
  const mpi::sort_report report = mpi::sort_by_key(policy, MPI_COMM_WORLD, keys, values, compare, options);

  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return compare(key_at(a), key_at(b)); });
  const std::vector<int> own = deal.part(order);
  CHECK(same_bits(to_host(values), own));
  CHECK(same_bits(to_host(keys), support::mapped(own, key_at)));

  // As many leave as arrive, and nothing else is sent.
  const auto arrived = std::count_if(own.begin(), own.end(), [&](int i) { return i < deal.first || i >= deal.last; });
  CHECK(report.bytes_sent == static_cast<std::size_t>(arrived) * 2 * sizeof(int));
  return report;
}

struct same_tens {
  IMPULSE_HOST_DEVICE bool operator()(int previous, int key) const { return previous / 10 == key / 10; }
};

}  // namespace

TEST_CASE("sort_by_key is stable, keeps each rank's count and sends an item at most once", "[sort]") {
  for (const world::deal& deal : world::deals(most)) {
    for (const pattern& given : patterns) {
      INFO(given.name << ", " << deal.name);
      CHECK(check_sort(impulse::par, deal, keys_of(given, deal.total), impulse::less<>{}).rounds <= 16);
    }
  }
}

TEST_CASE("A piece longer than a message goes in several, staged or straight", "[sort]") {
  const world::deal deal = world::unevenly(most);
  const std::vector<int> whole = keys_of(patterns[0], deal.total);
  for (const bool gpu_aware : {false, true}) {
    // The least of these holds. It cuts items in two.
    const std::size_t message_bytes = world::is_last() ? 101 : 5'000;
    const auto report = check_sort(impulse::par, deal, whole, impulse::less<>{}, {message_bytes, gpu_aware});
    CHECK(report.messages_sent >= report.bytes_sent / 101);
    CHECK(report.staged == (!impulse::par_t::runtime::is_host && !gpu_aware && world::size() > 1));
  }
}

TEST_CASE("reduce and the scans apply the operator in order, and the init once") {
  constexpr affine init{3, 5};
  for (const world::deal& deal : world::deals(most)) {
    INFO(deal.name);
    const std::vector<affine> whole = world::random_maps(deal.total);
    device_vector<affine> own = deal.part(whole);
    device_vector<affine> output(own.size());
    std::vector<affine> expected(whole.size());
    const world::then then;

    CHECK(mpi::reduce(impulse::par, MPI_COMM_WORLD, own.begin(), own.end(), init, then) ==
          std::accumulate(whole.begin(), whole.end(), init, then));

    std::partial_sum(whole.begin(), whole.end(), expected.begin(), then);
    CHECK(mpi::inclusive_scan(impulse::par, MPI_COMM_WORLD, own.begin(), own.end(), output.begin(), then) ==
          output.end());
    CHECK(same_bits(to_host(output), deal.part(expected)));

    expected = support::mapped(expected, [&](affine sum) { return then(init, sum); });
    mpi::inclusive_scan(impulse::par, MPI_COMM_WORLD, own.begin(), own.end(), output.begin(), init, then);
    CHECK(same_bits(to_host(output), deal.part(expected)));

    expected.insert(expected.begin(), init);
    mpi::exclusive_scan(impulse::par, MPI_COMM_WORLD, own.begin(), own.end(), own.begin(), init, then);
    CHECK(same_bits(to_host(own), deal.part(expected)));
  }
}

TEST_CASE("reduce_by_key writes each run once, on the rank where it begins") {
  for (const world::deal& deal : world::deals(most)) {
    const std::vector<affine> all_values = world::random_maps(deal.total);
    for (const pattern& given : patterns) {
      INFO(given.name << ", " << deal.name);
      // The keys of a run differ, so it shows which one is written.
      const std::vector<int> all_keys = support::tabulate(deal.total, [&](support::index i) {
        return (given.key(i, deal.total) & 0xFFFF) * 10 + static_cast<int>(i % 7);
      });
      std::vector<int> expected_keys;
      std::vector<affine> expected_values;
      for (std::size_t first = 0, last = 0; first < all_keys.size(); first = last) {
        affine sum = all_values[first];
        while (++last < all_keys.size() && same_tens{}(all_keys[last - 1], all_keys[last])) {
          sum = world::then{}(sum, all_values[last]);
        }
        if (static_cast<support::index>(first) < deal.first || static_cast<support::index>(first) >= deal.last)
          continue;
        expected_keys.push_back(all_keys[first]);
        expected_values.push_back(sum);
      }

      const device_vector<int> keys = deal.part(all_keys);
      const device_vector<affine> values = deal.part(all_values);
      device_vector<int> run_keys(expected_keys.size());
      device_vector<affine> run_values(expected_keys.size());
      const auto ends = mpi::reduce_by_key(impulse::par, MPI_COMM_WORLD, keys.begin(), keys.end(), values.begin(),
                                           run_keys.begin(), run_values.begin(), same_tens{}, world::then{});
      CHECK(ends.first == run_keys.end());
      CHECK(ends.second == run_values.end());
      CHECK(same_bits(to_host(run_keys), expected_keys));
      CHECK(same_bits(to_host(run_values), expected_values));
    }
  }
}

TEST_CASE("A sort fits in 2.2 times its data, and with a byte less on one rank all throw untouched", "[sort]") {
  const world::deal deal = world::evenly(100'003);
  const std::vector<int> whole = keys_of(patterns[0], deal.total);
  const impulse::memory_budget roomy(2 * sizeof(int) * 100'003 * 12 / 10);
  const std::size_t needed = check_sort(impulse::par.with(roomy), deal, whole, impulse::less<>{}).scratch_bytes;
  CHECK(needed == roomy.peak());

  const impulse::memory_budget tight(world::is_last() ? needed - 1 : needed);
  device_vector<int> keys = deal.part(whole);
  device_vector<int> values = keys;
  CHECK_THROWS_AS(mpi::sort_by_key(impulse::par.with(tight), MPI_COMM_WORLD, keys, values), impulse::out_of_memory);
  CHECK(same_bits(to_host(keys), deal.part(whole)));
  CHECK(same_bits(to_host(values), deal.part(whole)));
  CHECK(tight.used() == 0);
}

#if defined(SUPPORT_REAL_GPU)
namespace {

int sum_with_device_lambdas(const device_vector<int>& numbers) {
  return mpi::transform_reduce(
      impulse::par, MPI_COMM_WORLD, numbers.begin(), numbers.end(), [] __device__(int x) -> int { return 2 * x; }, 1,
      [] __device__(int a, int b) -> int { return a + b; });
}

void sort_with_a_device_lambda(device_vector<int>& numbers) {
  mpi::sort(impulse::par, MPI_COMM_WORLD, numbers, [] __device__(int a, int b) { return b < a; });
}

}  // namespace

TEST_CASE("Callables may be for the device alone") {
  device_vector<int> numbers{world::rank()};
  CHECK(sum_with_device_lambdas(numbers) == 1 + world::size() * (world::size() - 1));
  sort_with_a_device_lambda(numbers);
  CHECK(to_host(numbers) == std::vector{world::size() - 1 - world::rank()});
}
#endif
