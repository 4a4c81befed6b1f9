// The call behind the merges and the set operations.
#pragma once

#include <impulse/backend/merge.h>
#include <impulse/detail/mixed_ordering.h>
#include <impulse/runtime/call.h>

namespace impulse::inline IMPULSE_BUILD::detail {

/// Whether the keys of two ranges can be compared either way round. If not, that is the call's one error.
template <class Compare, class First1, class First2>
IMPULSE_HOST_DEVICE constexpr bool check_mergeable() {
  constexpr bool comparable =
      compares<Compare, value_at<First1>, value_at<First2>> && compares<Compare, value_at<First2>, value_at<First1>>;
  static_assert(comparable,
                "impulse: the keys of these two ranges cannot be compared; give their types an operator<, or pass a "
                "comparator that takes one of each, either way round");
  return comparable;
}

/// Returns the end of the keys' output, or the ends of both outputs unless the values' is `none`.
IMPULSE_EITHER_SIDE
template <class Rule, class Policy, class First1, class Last1, class First2, class Last2, class Values1, class Values2,
          class Keys, class Values, class Compare>
IMPULSE_HOST_DEVICE auto merge_rows(const char* name, const Policy& policy, const First1& first1, const Last1& last1,
                                    const First2& first2, const Last2& last2, const Values1& values1,
                                    const Values2& values2, const Keys& keys_output, const Values& values_output,
                                    const Compare& compare) {
  if constexpr (detail::check_mergeable<Compare, First1, First2>()) {
    const auto body = [](auto& context, const auto& left, const auto& right, const auto& left_values,
                         const auto& right_values, const auto& keys_to, const auto& values_to, const auto& order) {
      const auto kept = primitive::merge<Rule>(context, left.first, left_values, left.count, right.first, right_values,
                                               right.count, keys_to, values_to, order);
      if constexpr (std::same_as<Values, none>) {
        return advanced{keys_to, kept};
      } else {
        return both{advanced{keys_to, kept}, advanced{values_to, kept}};
      }
    };
    return detail::call(name, policy, body, range{first1, last1}, range{first2, last2}, values1, values2, keys_output,
                        values_output, detail::mixed_ordering<value_at<First1>, value_at<First2>>(compare));
  }
}

/// The same for bare keys.
IMPULSE_EITHER_SIDE
template <class Rule, class Policy, class First1, class Last1, class First2, class Last2, class Output, class Compare>
IMPULSE_HOST_DEVICE auto merge_ranges(const char* name, const Policy& policy, const First1& first1, const Last1& last1,
                                      const First2& first2, const Last2& last2, const Output& output,
                                      const Compare& compare) {
  return detail::merge_rows<Rule>(name, policy, first1, last1, first2, last2, none{}, none{}, output, none{}, compare);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail
