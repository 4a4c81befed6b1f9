#include <peers/call_jobs.h>
#include <rows/add.h>

#include <impulse/copy.h>
#include <impulse/iterator/counting_iterator.h>
#include <impulse/reduce.h>

namespace bench {
namespace {

auto copy_if(trial& row) {
  const job::copy_if on{row.input<u32>(shape::uniform), row.output<u32>()};
  row.against(on);
  return [=](auto policy, auto count) {
    return impulse::copy_if(policy, on.input, on.input + count, on.output, job::is_even{}) - on.output;
  };
}

auto copy_positions_if(trial& row) {
  const job::copy_positions_if on{row.input<u32>(shape::uniform), row.output<u32>()};
  row.against(on);
  return [=](auto policy, auto count) {
    const impulse::counting_iterator<u32> positions(0);
    return impulse::copy_if(policy, positions, positions + count, on.stencil, on.output, job::is_even{}) - on.output;
  };
}

template <class T>
auto reduce_by_key(trial& row) {
  const job::reduce_by_key<T> on{row.input<u32>(shape::runs), row.input<T>(shape::summable), row.output<u32>(),
                                 row.output<T>()};
  row.against(on);
  return [=](auto policy, auto count) {
    const auto ends = impulse::reduce_by_key(policy, on.keys, on.keys + count, on.values, on.run_keys, on.run_sums);
    return ends.first - on.run_keys;
  };
}

const registration selections([] {
  add_calls("copy_if/u32", copy_if);
  add_calls("copy_if/counting", copy_positions_if);
  add_calls("reduce_by_key/u32", reduce_by_key<u32>);
  add_calls("reduce_by_key/f32", reduce_by_key<f32>);
});

}  // namespace
}  // namespace bench
