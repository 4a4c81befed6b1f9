#include <peers/sort_jobs.h>

#if defined(__HIP__)
#include <peers/rocprim.h>
#else
#include <peers/cub.h>
#endif

namespace bench {
namespace {

const registration sorts([] {
  offer_vendor<job::sort<u32>, job::sort<u64>, job::sort<f32>, job::sort<f64>>([](trial& row, auto on, auto n) {
    const two_buffers keys(row, on.keys, n);
    add_vendor(row, vendor::radix_sort(keys, n), keys);
  });
  offer_vendor<job::sort_by_key<u32>, job::sort_by_key<u64>>([](trial& row, auto on, auto n) {
    const two_buffers keys(row, on.keys, n);
    const two_buffers values(row, on.values, n);
    add_vendor(row, vendor::radix_sort(keys, values, n), [=] { return keys(), values(); });
  });
  offer_vendor<job::comparator_sort>(
      [](trial& row, auto on, auto n) { add_vendor(row, vendor::merge_sort(on.keys, n, job::opaque_less{})); });
});

}  // namespace
}  // namespace bench
