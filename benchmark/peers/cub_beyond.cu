#include <peers/beyond_jobs.h>
#include <peers/cub.h>

#include <cub/device/device_histogram.cuh>
#include <cub/device/device_run_length_encode.cuh>
#include <cub/device/device_segmented_reduce.cuh>

#include <numeric>

namespace bench {
namespace {

const registration beyond([] {
  offer_vendor<job::histogram>([](trial& row, job::histogram on, vendor_count n) {
    add_vendor(row, [=](void* scratch, std::size_t& bytes) {
      return cub::DeviceHistogram::HistogramEven(scratch, bytes, on.input, on.counts, on.bins + 1, 0U, 1U << 16, n,
                                                 gpu::stream());
    });
  });
  offer_vendor<job::run_length_encode>([](trial& row, job::run_length_encode on, vendor_count n) {
    const cell<vendor_count> runs(row);
    const auto encode = [=](void* scratch, std::size_t& bytes) {
      return cub::DeviceRunLengthEncode::Encode(scratch, bytes, on.input, on.values, on.lengths, runs.address, n,
                                                gpu::stream());
    };
    add_vendor(row, encode, runs);
  });
  offer_vendor<job::segmented_reduce>([](trial& row, job::segmented_reduce on, vendor_count /*count*/) {
    add_vendor(row, [=](void* scratch, std::size_t& bytes) {
      return cub::DeviceSegmentedReduce::Sum(scratch, bytes, on.input, on.output, on.count, on.offsets, on.offsets + 1,
                                             gpu::stream());
    });
  });
  // CUB is handed the positions, numbered beforehand.
  offer_vendor<job::argsort>([](trial& row, job::argsort on, vendor_count n) {
    std::vector<u32> numbers(static_cast<std::size_t>(n));
    std::iota(numbers.begin(), numbers.end(), 0U);
    u32* const positions = row.scratch<u32>(n);
    platform::copy(positions, numbers.data(), numbers.size() * sizeof(u32));
    add_vendor(row, [=, keys = row.scratch<u32>(n)](void* scratch, std::size_t& bytes) {
      return cub::DeviceRadixSort::SortPairs(scratch, bytes, on.keys, keys, positions, on.positions, n, 0, 32,
                                             gpu::stream());
    });
  });
});

}  // namespace
}  // namespace bench
