/// @file
/// Finds where two ranges first differ.
#pragma once

#include <impulse/detail/first_match.h>

namespace impulse::inline IMPULSE_BUILD {

/// Returns the first pair of positions for which `equal(element, other)` does not hold, or else `last` and its
/// counterpart. The second range is at least as long as the first.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Others,
          class Equal = equal_to<>>
IMPULSE_HOST_DEVICE auto mismatch(Policy policy, First first, Last last, Others others, Equal equal = Equal()) {
  if constexpr (detail::walked<Policy, First, Others>) {
    static_cast<void>(policy);
    detail::walk(detail::fails<Equal>{equal}, last, first, others);
    return pair<First, Others>(first, others);
  } else {
    const auto body = [](auto& context, const auto& input, const auto& second, const auto& test) {
      const auto found = detail::first_match(context, input, input.count, test, second);
      return detail::both{detail::advanced{input.first, found}, detail::advanced{second, found}};
    };
    return detail::call("mismatch", policy, body, detail::range{first, last}, others, detail::fails<Equal>{equal});
  }
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto mismatch(First first, Rest... rest) {
  return impulse::mismatch(detail::policy_for<First, Rest...>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
