#include <peers/sort_jobs.h>
#include <peers/thrust.h>

#include <thrust/sort.h>

namespace bench {
namespace {

const registration sorts([] {
  offer_thrust<job::sort<u32>, job::sort<u64>, job::sort<f32>, job::sort<f64>>(
      [](auto policy, auto on, index n) { thrust::sort(policy, on.keys, on.keys + n); });
  offer_thrust<job::sort_by_key<u32>, job::sort_by_key<u64>>(
      [](auto policy, auto on, index n) { thrust::stable_sort_by_key(policy, on.keys, on.keys + n, on.values); });
  offer_thrust<job::comparator_sort>(
      [](auto policy, auto on, index n) { thrust::sort(policy, on.keys, on.keys + n, job::opaque_less{}); });
});

}  // namespace
}  // namespace bench
