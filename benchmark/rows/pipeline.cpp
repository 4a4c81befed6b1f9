#include <peers/call_jobs.h>
#include <rows/add.h>

#include <impulse/copy.h>
#include <impulse/reduce.h>
#include <impulse/sort.h>

namespace bench {
namespace {

auto pipeline(trial& row, shape ids) {
  const job::pipeline on{row.input<u32>(ids), row.input<u32>(shape::uniform),
                         row.output<u32>(),   row.output<u32>(),
                         row.output<u32>(),   row.output<u32>()};
  row.against(on);
  return [=](auto policy, auto count) {
    const auto kept_end = impulse::copy_if(policy, on.ids, on.ids + count, on.amounts, on.kept_ids, job::is_even{});
    impulse::copy_if(policy, on.amounts, on.amounts + count, on.kept_amounts, job::is_even{});
    impulse::sort_by_key(policy, on.kept_ids, kept_end, on.kept_amounts);
    const auto ends =
        impulse::reduce_by_key(policy, on.kept_ids, kept_end, on.kept_amounts, on.group_ids, on.group_sums);
    return impulse::reduce(policy, on.group_sums, ends.second);
  };
}

void add_pipeline(const char* subject, shape ids) {
  add_modes<mode::par, mode::par_nosync, mode::plan>("pipeline", subject, {10, 16, 20, 24, 28},
                                                     [ids](trial& row) { return pipeline(row, ids); });
}

const registration pipelines([] {
  add_pipeline("ids16", shape::sixteen_bits);
  add_pipeline("ids32", shape::uniform);
});

}  // namespace
}  // namespace bench
