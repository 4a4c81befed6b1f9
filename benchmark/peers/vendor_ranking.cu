#include <peers/ranking_jobs.h>

#if defined(__HIP__)
#include <peers/rocprim.h>
#else
#include <peers/cub.h>

#include <cub/device/device_segmented_sort.cuh>
#endif

namespace bench {
namespace {

auto segmented_sort(const two_buffers<u32>& keys, vendor_count n, const int* offsets, int segments) {
  return [=](void* scratch, std::size_t& bytes) {
#if defined(__HIP__)
    rocprim::double_buffer<u32> both(keys.home, keys.spare);
    const auto status = rocprim::segmented_radix_sort_keys(scratch, bytes, both, n, static_cast<unsigned>(segments),
                                                           offsets, offsets + 1, 0, 32, gpu::stream());
    *keys.sorted = both.current();
#else
    cub::DoubleBuffer<u32> both(keys.home, keys.spare);
    const auto status =
        cub::DeviceSegmentedSort::SortKeys(scratch, bytes, both, n, segments, offsets, offsets + 1, gpu::stream());
    *keys.sorted = both.Current();
#endif
    return status;
  };
}

const registration ranking([] {
  // Only the sort is timed, and not the copy that spares the input.
  offer_vendor<job::top_k>([](trial& row, job::top_k on, vendor_count n) {
    const two_buffers keys(row, row.scratch<u32>(n), n);
    const auto bytes = [](index count) { return static_cast<std::size_t>(count) * sizeof(u32); };
    row.watch([=] { platform::copy(keys.home, on.keys, bytes(n)); }, [] { return u64{0}; });
    add_vendor(row, vendor::radix_sort(keys, n), [=] {
      platform::copy(on.output, *keys.sorted, bytes(on.k));
      return answer{0};
    });
  });
  offer_vendor<job::segmented_sort>([](trial& row, job::segmented_sort on, vendor_count n) {
    const two_buffers keys(row, on.keys, n);
    add_vendor(row, segmented_sort(keys, n, on.offsets, on.segments), keys);
  });
#if defined(__HIP__)
  // rocThrust may be missing, and a row needs a peer.
  offer_vendor<job::sort_records<job::key_less>, job::sort_records<job::weight_then_key_less>>(
      []<class Compare>(trial& row, job::sort_records<Compare> on, vendor_count n) {
        add_vendor(row, vendor::merge_sort(on.records, n, Compare{}));
      });
#endif
});

}  // namespace
}  // namespace bench
