#pragma once

#include <impulse/backend/cpu/merge.h>
#include <impulse/backend/seq/merge.h>

#if defined(IMPULSE_GPU)
#include <impulse/backend/gpu/merge.h>
#endif

namespace impulse::inline IMPULSE_BUILD::detail::primitive {

/// Writes, in order, the keys of two sorted runs that `Rule` keeps (merge_rule.h), and their values. Of equal keys the
/// left run's come first. Either output may be `none`, as may any values that it would not get. The runs may differ in
/// type, and overlap no output. Runs that are not sorted give some result, of at most `Rule::most_kept` keys. Returns
/// how many were kept: late where the back end queues, unless `Rule::counts_early`.
IMPULSE_EITHER_SIDE
template <class Rule, class Context, class Left, class LeftValues, class LeftCount, class Right, class RightValues,
          class RightCount, class Keys, class Values, class Compare>
IMPULSE_HOST_DEVICE auto merge(Context& context, const Left& left, const LeftValues& left_values,
                               const LeftCount& left_count, const Right& right, const RightValues& right_values,
                               const RightCount& right_count, const Keys& keys_output, const Values& values_output,
                               const Compare& compare) {
  return merge_on(context, Rule{}, left, left_values, left_count, right, right_values, right_count, keys_output,
                  values_output, compare);
}

/// Merges the sorted runs of `left_count` keys from `first` and of `right_count` from `middle`, which follows it, onto
/// themselves.
IMPULSE_EITHER_SIDE
template <class Context, class First, class LeftCount, class Middle, class RightCount, class Compare>
IMPULSE_HOST_DEVICE void merge_in_place(Context& context, const First& first, const LeftCount& left_count,
                                        const Middle& middle, const RightCount& right_count, const Compare& compare) {
  merge_in_place_on(context, first, left_count, middle, right_count, compare);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::primitive
