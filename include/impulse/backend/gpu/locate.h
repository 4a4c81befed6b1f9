#pragma once

#include <impulse/backend/gpu/launch.h>
#include <impulse/backend/gpu/team_search.h>
#include <impulse/backend/search_goal.h>

namespace impulse::inline IMPULSE_BUILD::detail::gpu {

/// A team searches for one value, in a fifth of the rounds that a thread would take.
template <class Goal>
struct locate_kernel {
  static constexpr int threads = 64;
  static constexpr int resident_blocks = 1;
  struct shared {};

  template <class Input, class T, class Compare>
  IMPULSE_DEVICE static void run(shared& /*unused*/, Input input, index count, T value, Compare compare,
                                 result_slot<typename Goal::result> result) {
    if (warp_index() > 0) return;
    const auto found = Goal::find(input, count, value, compare, team_search{team_search::most_lanes});
    if (vendor::thread_index() == 0) result.store(found);
  }
};

/// A thread searches for each value. It spends its time waiting for memory, so threads are many and each does little.
template <class Goal>
struct locate_each_kernel {
  static constexpr int threads = tuning::elementwise::threads;
  static constexpr int resident_blocks = 1;
  struct shared {};

  template <class Input, class Values, class Output, class Compare>
  IMPULSE_DEVICE static void run(shared& /*unused*/, Input input, index count, Values values, index value_count,
                                 Output output, Compare compare) {
    for (index i = index{vendor::block_index()} * threads + vendor::thread_index(); i < value_count;
         i += index{vendor::block_count()} * threads) {
      iterator_value_t<Values> value = values[i];
      // Narrow places take half the instructions, and the sum of two must fit.
      assign(output[i], count < index{1} << 31 ? Goal::find(input, static_cast<std::uint32_t>(count), value, compare)
                                               : Goal::find(input, count, value, compare));
    }
  }
};

template <class Goal, class Input, class Count, class T, class Compare>
auto locate_on(context& call, Goal /*unused*/, const Input& input, const Count& count, const T& value,
               const Compare& compare) {
  const auto result = take_slot<typename Goal::result>(call);
  launch<locate_kernel<Goal>>(call, 1, input, as_late(count), value, compare, result);
  return Goal::in_cell(result.on_device, bound(count));
}

template <class Goal, class Input, class Count, class Values, class ValueCount, class Output, class Compare>
void locate_each_on(context& call, Goal /*unused*/, const Input& input, const Count& count, const Values& values,
                    const ValueCount& value_count, const Output& output, const Compare& compare) {
  using kernel = locate_each_kernel<Goal>;
  if (bound(value_count) == 0) return;
  const late_count searches = as_late(value_count);
  launch<kernel>(call, balanced_grid(searches, divide_up<index>(bound(searches), kernel::threads)), input,
                 as_late(count), values, searches, output, compare);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu
