// CUB's calls, under the names that rocprim.h shares. Each returns a function of (scratch, bytes).
#pragma once

#include <peers/vendor.h>

#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>

namespace bench::vendor {

template <class T>
auto sum(const T* input, T* total, int n) {
  return [=](void* scratch, std::size_t& bytes) {
    return cub::DeviceReduce::Sum(scratch, bytes, input, total, n, gpu::stream());
  };
}

template <class T>
auto scan(const T* input, T* output, int n) {
  return [=](void* scratch, std::size_t& bytes) {
    return cub::DeviceScan::InclusiveSum(scratch, bytes, input, output, n, gpu::stream());
  };
}

template <class Predicate>
auto select(const u32* input, u32* output, int* kept, int n, Predicate keep) {
  return [=](void* scratch, std::size_t& bytes) {
    return cub::DeviceSelect::If(scratch, bytes, input, output, kept, n, keep, gpu::stream());
  };
}

template <class Input, class Predicate>
auto select(Input input, const u32* stencil, u32* output, int* kept, int n, Predicate keep) {
  return [=](void* scratch, std::size_t& bytes) {
    return cub::DeviceSelect::FlaggedIf(scratch, bytes, input, stencil, output, kept, n, keep, gpu::stream());
  };
}

template <class T>
auto sum_runs(const u32* keys, const T* values, u32* run_keys, T* run_sums, int* runs, int n) {
  return [=](void* scratch, std::size_t& bytes) {
    return cub::DeviceReduce::ReduceByKey(scratch, bytes, keys, run_keys, values, run_sums, runs, cuda::std::plus<>{},
                                          n, gpu::stream());
  };
}

template <class Key>
auto radix_sort(const two_buffers<Key>& keys, int n) {
  return [=](void* scratch, std::size_t& bytes) {
    cub::DoubleBuffer<Key> both(keys.home, keys.spare);
    const auto status = cub::DeviceRadixSort::SortKeys(scratch, bytes, both, n, 0, 8 * sizeof(Key), gpu::stream());
    *keys.sorted = both.Current();
    return status;
  };
}

template <class Key>
auto radix_sort(const two_buffers<Key>& keys, const two_buffers<u32>& values, int n) {
  return [=](void* scratch, std::size_t& bytes) {
    cub::DoubleBuffer<Key> both_keys(keys.home, keys.spare);
    cub::DoubleBuffer<u32> both_values(values.home, values.spare);
    const auto status =
        cub::DeviceRadixSort::SortPairs(scratch, bytes, both_keys, both_values, n, 0, 8 * sizeof(Key), gpu::stream());
    *keys.sorted = both_keys.Current();
    *values.sorted = both_values.Current();
    return status;
  };
}

template <class Key, class Compare>
auto merge_sort(Key* keys, int n, Compare compare) {
  return [=](void* scratch, std::size_t& bytes) {
    return cub::DeviceMergeSort::SortKeys(scratch, bytes, keys, n, compare, gpu::stream());
  };
}

}  // namespace bench::vendor
