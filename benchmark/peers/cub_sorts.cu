#include <peers/sort_jobs.h>
#include <peers/vendor.h>

#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>

namespace bench {
namespace {

template <class Key>
void add_sort(trial& row, job::sort<Key> on, int n) {
  const two_buffers keys(row, on.keys, n);
  const auto sort = [=](void* scratch, std::size_t& bytes) {
    cub::DoubleBuffer<Key> both(keys.home, keys.spare);
    const auto status = cub::DeviceRadixSort::SortKeys(scratch, bytes, both, n, 0, 8 * sizeof(Key), gpu::stream());
    *keys.sorted = both.Current();
    return status;
  };
  add_vendor(row, sort, keys);
}

template <class Key>
void add_sort(trial& row, job::sort_by_key<Key> on, int n) {
  const two_buffers keys(row, on.keys, n);
  const two_buffers values(row, on.values, n);
  const auto sort = [=](void* scratch, std::size_t& bytes) {
    cub::DoubleBuffer<Key> both_keys(keys.home, keys.spare);
    cub::DoubleBuffer<u32> both_values(values.home, values.spare);
    const auto status =
        cub::DeviceRadixSort::SortPairs(scratch, bytes, both_keys, both_values, n, 0, 8 * sizeof(Key), gpu::stream());
    *keys.sorted = both_keys.Current();
    *values.sorted = both_values.Current();
    return status;
  };
  add_vendor(row, sort, [=] { return keys() + values(); });
}

void add_sort(trial& row, job::comparator_sort on, int n) {
  add_vendor(row, [=](void* scratch, std::size_t& bytes) {
    return cub::DeviceMergeSort::SortKeys(scratch, bytes, on.keys, n, job::opaque_less{}, gpu::stream());
  });
}

const registration sorts([] {
  offer_vendor<job::sort<u32>, job::sort<u64>, job::sort<f32>, job::sort<f64>, job::sort_by_key<u32>,
               job::sort_by_key<u64>, job::comparator_sort>([](trial& row, auto on, int n) { add_sort(row, on, n); });
});

}  // namespace
}  // namespace bench
