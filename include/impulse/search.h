/// @file
/// Finds a pattern, or a run of one value.
#pragma once

#include <impulse/detail/pattern.h>
#include <impulse/detail/run_search.h>

#include <algorithm>

namespace impulse::inline IMPULSE_BUILD {

/// Returns where the first occurrence of a pattern starts, by `equal(element, pattern's element)`, or else `last`. An
/// empty pattern occurs at `first`. The starts are tried in parallel, each by one thread as far as it matches.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Pattern,
          detail::end_of<Pattern> PatternLast, class Equal = equal_to<>>
IMPULSE_HOST_DEVICE auto search(Policy policy, First first, Last last, Pattern pattern, PatternLast pattern_last,
                                Equal equal = Equal()) {
  const auto body = [](auto& context, const auto& input, const auto& wanted, const auto& same) {
    const auto starts = detail::compose<detail::window_starts>(input.count, wanted.count);
    const auto test = detail::compose<detail::making<detail::starts_pattern>>(wanted.first, wanted.count, same);
    return detail::advanced{input.first, detail::first_match(context, input, starts, test)};
  };
  return detail::call("search", policy, body, detail::range{first, last}, detail::range{pattern, pattern_last}, equal);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto search(First first, Rest... rest) {
  return impulse::search(detail::policy_for<First, Rest...>(), first, rest...);
}

/// Returns the start of the first `count` consecutive elements for which `equal(element, value)` holds, or else `last`;
/// `first` if `count` is not positive. The count and the value may be deferred. The work is linear, whatever the count.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::amount Count, class T,
          class Equal = equal_to<>>
IMPULSE_HOST_DEVICE auto search_n(Policy policy, First first, Last last, Count count, T value, Equal equal = Equal()) {
  if constexpr (detail::walked<Policy, First>) {
    static_cast<void>(policy);
    return std::search_n(first, last, detail::settle(count), detail::settle(value), equal);
  } else {
    const auto body = [](auto& context, const auto& input, const auto& run, const auto& wanted, const auto& same) {
      const auto matches = detail::compose<detail::making<detail::equals>>(wanted, same);
      return detail::advanced{input.first, detail::first_run(context, input, run.count, matches)};
    };
    return detail::call("search_n", policy, body, detail::range{first, last}, detail::range{first, count}, value,
                        equal);
  }
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto search_n(First first, Rest... rest) {
  return impulse::search_n(detail::policy_for<First>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
