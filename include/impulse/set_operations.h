/// @file
/// Operations on two ranges that are sorted by `compare`, and may hold an element many times.
///
/// Of equivalent elements, the n-th of the first range pairs with the n-th of the second, as in the standard library.
/// The output is sorted, and may not overlap an input. The ranges may differ in type. Under `less` and `greater`, NaNs
/// tie as the greatest value. Ranges that are not sorted give some result, no longer than sorted ones could.
#pragma once

#include <impulse/detail/merge_ranges.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

/// Whether the right run has no key without a pair.
IMPULSE_EITHER_SIDE
template <class Context, class Left, class Right, class Compare>
IMPULSE_HOST_DEVICE auto all_paired(Context& context, const Left& left, const Right& right, const Compare& compare) {
  const auto unpaired = primitive::merge<keeps::only_right>(context, left.first, none{}, left.count, right.first,
                                                            none{}, right.count, none{}, none{}, compare);
  if constexpr (late<decltype(unpaired)>) {
    return primitive::evaluate<bool>(context, equal_to<index>{}, unpaired, index{0});
  } else {
    return unpaired == 0;
  }
}

}  // namespace detail

/// Writes every element of the first range, and those of the second that have no pair: of m and n equivalent elements,
/// the m and then the last n - m. Returns the end of the output.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First1, detail::end_of<First1> Last1, detail::position First2,
          detail::end_of<First2> Last2, detail::position Output, class Compare = less<>>
IMPULSE_HOST_DEVICE auto set_union(Policy policy, First1 first1, Last1 last1, First2 first2, Last2 last2, Output output,
                                   Compare compare = Compare()) {
  return detail::merge_ranges<detail::keeps::either>("set_union", policy, first1, last1, first2, last2, output,
                                                     compare);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto set_union(First first, Rest... rest) {
  return impulse::set_union(detail::policy_for<First, Rest...>(), first, rest...);
}

/// Writes the elements of the first range that have a pair: of m and n equivalent elements, the first min(m, n).
/// Returns the end of the output.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First1, detail::end_of<First1> Last1, detail::position First2,
          detail::end_of<First2> Last2, detail::position Output, class Compare = less<>>
IMPULSE_HOST_DEVICE auto set_intersection(Policy policy, First1 first1, Last1 last1, First2 first2, Last2 last2,
                                          Output output, Compare compare = Compare()) {
  return detail::merge_ranges<detail::keeps::common>("set_intersection", policy, first1, last1, first2, last2, output,
                                                     compare);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto set_intersection(First first, Rest... rest) {
  return impulse::set_intersection(detail::policy_for<First, Rest...>(), first, rest...);
}

/// Writes the elements of the first range that have no pair: of m and n equivalent elements, the last m - n. Returns
/// the end of the output.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First1, detail::end_of<First1> Last1, detail::position First2,
          detail::end_of<First2> Last2, detail::position Output, class Compare = less<>>
IMPULSE_HOST_DEVICE auto set_difference(Policy policy, First1 first1, Last1 last1, First2 first2, Last2 last2,
                                        Output output, Compare compare = Compare()) {
  return detail::merge_ranges<detail::keeps::only_left>("set_difference", policy, first1, last1, first2, last2, output,
                                                        compare);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto set_difference(First first, Rest... rest) {
  return impulse::set_difference(detail::policy_for<First, Rest...>(), first, rest...);
}

/// Writes the elements of either range that have no pair: of m and n equivalent elements, the last |m - n| of the range
/// that has more. Returns the end of the output.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First1, detail::end_of<First1> Last1, detail::position First2,
          detail::end_of<First2> Last2, detail::position Output, class Compare = less<>>
IMPULSE_HOST_DEVICE auto set_symmetric_difference(Policy policy, First1 first1, Last1 last1, First2 first2, Last2 last2,
                                                  Output output, Compare compare = Compare()) {
  return detail::merge_ranges<detail::keeps::unshared>("set_symmetric_difference", policy, first1, last1, first2, last2,
                                                       output, compare);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto set_symmetric_difference(First first, Rest... rest) {
  return impulse::set_symmetric_difference(detail::policy_for<First, Rest...>(), first, rest...);
}

/// Writes the keys that `set_union` does, each with its value. Returns the ends of both outputs.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First1, detail::end_of<First1> Last1, detail::position First2,
          detail::end_of<First2> Last2, detail::position Values1, detail::position Values2, detail::position KeysOutput,
          detail::position ValuesOutput, class Compare = less<>>
IMPULSE_HOST_DEVICE auto set_union_by_key(Policy policy, First1 first1, Last1 last1, First2 first2, Last2 last2,
                                          Values1 values1, Values2 values2, KeysOutput keys_output,
                                          ValuesOutput values_output, Compare compare = Compare()) {
  return detail::merge_rows<detail::keeps::either>("set_union_by_key", policy, first1, last1, first2, last2, values1,
                                                   values2, keys_output, values_output, compare);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto set_union_by_key(First first, Rest... rest) {
  return impulse::set_union_by_key(detail::policy_for<First, Rest...>(), first, rest...);
}

/// Writes the keys that `set_intersection` does, each with its value. All are of the first range, so the second has no
/// values. Returns the ends of both outputs.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First1, detail::end_of<First1> Last1, detail::position First2,
          detail::end_of<First2> Last2, detail::position Values1, detail::position KeysOutput,
          detail::position ValuesOutput, class Compare = less<>>
IMPULSE_HOST_DEVICE auto set_intersection_by_key(Policy policy, First1 first1, Last1 last1, First2 first2, Last2 last2,
                                                 Values1 values1, KeysOutput keys_output, ValuesOutput values_output,
                                                 Compare compare = Compare()) {
  return detail::merge_rows<detail::keeps::common>("set_intersection_by_key", policy, first1, last1, first2, last2,
                                                   values1, detail::none{}, keys_output, values_output, compare);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto set_intersection_by_key(First first, Rest... rest) {
  return impulse::set_intersection_by_key(detail::policy_for<First, Rest...>(), first, rest...);
}

/// Writes the keys that `set_difference` does, each with its value. All are of the first range, so `values2` is never
/// read. Returns the ends of both outputs.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First1, detail::end_of<First1> Last1, detail::position First2,
          detail::end_of<First2> Last2, detail::position Values1, detail::position Values2, detail::position KeysOutput,
          detail::position ValuesOutput, class Compare = less<>>
IMPULSE_HOST_DEVICE auto set_difference_by_key(Policy policy, First1 first1, Last1 last1, First2 first2, Last2 last2,
                                               Values1 values1, [[maybe_unused]] Values2 values2,
                                               KeysOutput keys_output, ValuesOutput values_output,
                                               Compare compare = Compare()) {
  return detail::merge_rows<detail::keeps::only_left>("set_difference_by_key", policy, first1, last1, first2, last2,
                                                      values1, detail::none{}, keys_output, values_output, compare);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto set_difference_by_key(First first, Rest... rest) {
  return impulse::set_difference_by_key(detail::policy_for<First, Rest...>(), first, rest...);
}

/// Writes the keys that `set_symmetric_difference` does, each with its value. Returns the ends of both outputs.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First1, detail::end_of<First1> Last1, detail::position First2,
          detail::end_of<First2> Last2, detail::position Values1, detail::position Values2, detail::position KeysOutput,
          detail::position ValuesOutput, class Compare = less<>>
IMPULSE_HOST_DEVICE auto set_symmetric_difference_by_key(Policy policy, First1 first1, Last1 last1, First2 first2,
                                                         Last2 last2, Values1 values1, Values2 values2,
                                                         KeysOutput keys_output, ValuesOutput values_output,
                                                         Compare compare = Compare()) {
  return detail::merge_rows<detail::keeps::unshared>("set_symmetric_difference_by_key", policy, first1, last1, first2,
                                                     last2, values1, values2, keys_output, values_output, compare);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto set_symmetric_difference_by_key(First first, Rest... rest) {
  return impulse::set_symmetric_difference_by_key(detail::policy_for<First, Rest...>(), first, rest...);
}

/// Returns whether every element of the second range has a pair in the first.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First1, detail::end_of<First1> Last1, detail::position First2,
          detail::end_of<First2> Last2, class Compare = less<>>
IMPULSE_HOST_DEVICE auto includes(Policy policy, First1 first1, Last1 last1, First2 first2, Last2 last2,
                                  Compare compare = Compare()) {
  if constexpr (detail::check_mergeable<Compare, First1, First2>()) {
    const auto body = [](auto& context, const auto& left, const auto& right, const auto& order) {
      return detail::all_paired(context, left, right, order);
    };
    return detail::call("includes", policy, body, detail::range{first1, last1}, detail::range{first2, last2},
                        detail::mixed_ordering<detail::value_at<First1>, detail::value_at<First2>>(compare));
  }
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto includes(First first, Rest... rest) {
  return impulse::includes(detail::policy_for<First, Rest...>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
