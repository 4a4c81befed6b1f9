// The element-wise calls are left to Thrust, which needs no scratch for them and so adds nothing to CUB's time.
#include <peers/call_jobs.h>
#include <peers/vendor.h>

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>

namespace bench {
namespace {

template <class T>
auto sum(const T* input, cell<T> total, int n) {
  return [=](void* scratch, std::size_t& bytes) {
    return cub::DeviceReduce::Sum(scratch, bytes, input, total.address, n, gpu::stream());
  };
}

auto select(job::copy_if on, cell<int> kept, int n) {
  return [=](void* scratch, std::size_t& bytes) {
    return cub::DeviceSelect::If(scratch, bytes, on.input, on.output, kept.address, n, job::is_even{}, gpu::stream());
  };
}

template <class T>
auto sum_runs(job::reduce_by_key<T> on, cell<int> runs, int n) {
  return [=](void* scratch, std::size_t& bytes) {
    return cub::DeviceReduce::ReduceByKey(scratch, bytes, on.keys, on.run_keys, on.values, on.run_sums, runs.address,
                                          cuda::std::plus<>{}, n, gpu::stream());
  };
}

template <class T>
void add_call(trial& row, job::reduce<T> on, int n) {
  const cell<T> total(row);
  add_vendor(row, sum(on.input, total, n), total);
}

template <class T>
void add_call(trial& row, job::scan<T> on, int n) {
  add_vendor(row, [=](void* scratch, std::size_t& bytes) {
    return cub::DeviceScan::InclusiveSum(scratch, bytes, on.input, on.output, n, gpu::stream());
  });
}

void add_call(trial& row, job::copy_if on, int n) {
  const cell<int> kept(row);
  add_vendor(row, select(on, kept, n), kept);
}

template <class T>
void add_call(trial& row, job::reduce_by_key<T> on, int n) {
  const cell<int> runs(row);
  add_vendor(row, sum_runs(on, runs, n), runs);
}

/// CUB is handed the counts beforehand, which no real program has: each step runs once here to learn the next one's.
void add_call(trial& row, job::pipeline on, int n) {
  const cell<int> count(row);
  const auto keep_ids = with_scratch(row, [=](void* scratch, std::size_t& bytes) {
    return cub::DeviceSelect::FlaggedIf(scratch, bytes, on.ids, on.amounts, on.kept_ids, count.address, n,
                                        job::is_even{}, gpu::stream());
  });
  const auto keep_amounts = with_scratch(row, select({on.amounts, on.kept_amounts}, count, n));
  keep_ids();
  keep_amounts();
  const int kept = count.take();

  const two_buffers ids(row, on.kept_ids, kept);
  const two_buffers amounts(row, on.kept_amounts, kept);
  const auto sort = with_scratch(row, [=](void* scratch, std::size_t& bytes) {
    cub::DoubleBuffer<u32> keys(ids.home, ids.spare);
    cub::DoubleBuffer<u32> values(amounts.home, amounts.spare);
    const auto status = cub::DeviceRadixSort::SortPairs(scratch, bytes, keys, values, kept, 0, 32, gpu::stream());
    *ids.sorted = keys.Current();
    *amounts.sorted = values.Current();
    return status;
  });
  sort();

  const job::reduce_by_key<u32> grouping{*ids.sorted, *amounts.sorted, on.group_ids, on.group_sums};
  const auto sum_groups = with_scratch(row, sum_runs(grouping, count, kept));
  sum_groups();

  const cell<u32> total(row);
  const auto sum_all = with_scratch(row, sum(on.group_sums, total, count.take()));
  add_queued(
      row, [=] { keep_ids(), keep_amounts(), sort(), sum_groups(), sum_all(); },
      [=] { return ids(), amounts(), total(); });
}

const registration calls([] {
  offer_vendor<job::reduce<u32>, job::reduce<f32>, job::scan<u32>, job::scan<f32>, job::copy_if,
               job::reduce_by_key<u32>, job::reduce_by_key<f32>, job::pipeline>(
      [](trial& row, auto on, int n) { add_call(row, on, n); });
});

}  // namespace
}  // namespace bench
