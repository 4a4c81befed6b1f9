#include <peers/call_jobs.h>

#if defined(__HIP__)
#include <peers/rocprim.h>
#else
#include <peers/cub.h>
#endif

namespace bench {
namespace {

template <class T>
void add_reduce(trial& row, job::reduce<T> on, vendor_count n) {
  const cell<T> total(row);
  add_vendor(row, vendor::sum(on.input, total.address, n), total);
}

/// The vendor is handed the counts beforehand, which no real program has: each step runs once here to learn the next
/// one's.
void add_pipeline(trial& row, job::pipeline on, vendor_count n) {
  const cell<vendor_count> count(row);
  const job::is_even keep;
  const auto keep_ids = with_scratch(row, vendor::select(on.ids, on.amounts, on.kept_ids, count.address, n, keep));
  const auto keep_amounts = with_scratch(row, vendor::select(on.amounts, on.kept_amounts, count.address, n, keep));
  keep_ids();
  keep_amounts();
  const vendor_count kept = count.take();

  const two_buffers ids(row, on.kept_ids, kept);
  const two_buffers amounts(row, on.kept_amounts, kept);
  const auto sort = with_scratch(row, vendor::radix_sort(ids, amounts, kept));
  sort();

  const auto sum_groups = with_scratch(
      row, vendor::sum_runs<u32>(*ids.sorted, *amounts.sorted, on.group_ids, on.group_sums, count.address, kept));
  sum_groups();

  const cell<u32> total(row);
  const u32* const group_sums = on.group_sums;
  const auto sum_all = with_scratch(row, vendor::sum(group_sums, total.address, count.take()));
  add_queued(
      row, [=] { keep_ids(), keep_amounts(), sort(), sum_groups(), sum_all(); },
      [=] { return ids(), amounts(), total(); });
}

const registration calls([] {
  offer_vendor<job::reduce<u32>>(add_reduce<u32>);
  offer_vendor<job::reduce<f32>>(add_reduce<f32>);
  offer_vendor<job::scan<u32>, job::scan<f32>>(
      [](trial& row, auto on, auto n) { add_vendor(row, vendor::scan(on.input, on.output, n)); });
  offer_vendor<job::copy_if>([](trial& row, auto on, auto n) {
    const cell<vendor_count> kept(row);
    add_vendor(row, vendor::select(on.input, on.output, kept.address, n, job::is_even{}), kept);
  });
  offer_vendor<job::reduce_by_key<u32>, job::reduce_by_key<f32>>([](trial& row, auto on, auto n) {
    const cell<vendor_count> runs(row);
    add_vendor(row, vendor::sum_runs(on.keys, on.values, on.run_keys, on.run_sums, runs.address, n), runs);
  });
  offer_vendor<job::pipeline>(add_pipeline);
});

}  // namespace
}  // namespace bench
