/// @file
/// Counts the elements in each of some intervals.
#pragma once

#include <impulse/backend/histogram.h>
#include <impulse/backend/segments.h>
#include <impulse/detail/bins.h>
#include <impulse/runtime/call.h>

#include <cmath>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

template <class Counts>
concept holds_counts = std::integral<value_at<Counts>> && random_access<settled_t<Counts>>;

/// Only the host can refuse bounds. Elsewhere, bad ones hold no element.
template <class Lower, class Upper>
IMPULSE_HOST_DEVICE void check_bounds([[maybe_unused]] const Lower& lower, [[maybe_unused]] const Upper& upper) {
#if !defined(IMPULSE_DEVICE_PASS)
  if constexpr (!late<Lower> && !late<Upper>) {
    if (!std::isfinite(lower) || !std::isfinite(upper) || detail::is_below(upper, lower)) {
      throw std::invalid_argument("impulse::histogram: the bounds must be finite, and the lower one comes first");
    }
  }
#endif
}

}  // namespace detail

/// Cuts `[lower, upper)` into as many equal bins as `[counts_first, counts_last)` has integers, and sets each of those
/// to the number of elements in its bin. NaNs and elements outside the bounds are not counted. Returns `counts_last`.
///
/// An element is in bin ⌊(element - lower) × bins / (upper - lower)⌋. Where the three are integers that is exact,
/// whatever their types: the bounds of all `int8_t` are -128 and 128. Otherwise it is computed in `double`, or in
/// `float` where that holds all three types. Bounds that are reversed or not finite throw `std::invalid_argument`. They
/// may be deferred, and such bounds then hold no element.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position CountsFirst,
          detail::end_of<CountsFirst> CountsLast, class Lower, class Upper>
IMPULSE_HOST_DEVICE auto histogram(Policy policy, First first, Last last, CountsFirst counts_first,
                                   CountsLast counts_last, Lower lower, Upper upper) {
  using item = detail::value_at<First>;
  constexpr bool numbers = std::is_arithmetic_v<item> && std::is_arithmetic_v<detail::settled_t<Lower>> &&
                           std::is_arithmetic_v<detail::settled_t<Upper>>;
  static_assert(numbers, "impulse::histogram: even bins need numbers for elements and bounds; else pass edges");
  static_assert(detail::holds_counts<CountsFirst>,
                "impulse::histogram: the counts must be a random-access range of integers");
  if constexpr (numbers && detail::holds_counts<CountsFirst>) {
    const auto body = [](auto& context, const auto& input, const auto& counts, const auto& from, const auto& to) {
      detail::check_bounds(from, to);
      detail::primitive::histogram(context, input.first, input.count, counts.first, counts.count,
                                   detail::compose<detail::binning_evenly<item>>(from, to, counts.count));
      return detail::advanced{counts.first, counts.count};
    };
    return detail::call("histogram", policy, body, detail::range{first, last}, detail::range{counts_first, counts_last},
                        lower, upper);
  }
}

/// Sets the integer `counts[i]` to the number of elements in `[edges[i], edges[i + 1])`, so there is one more edge than
/// bins. The edges ascend, and may be of any type that `<` compares with the elements; signed and unsigned integers are
/// compared by value. NaNs and elements outside the edges are not counted. Returns the end of the counts.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position EdgesFirst,
          detail::end_of<EdgesFirst> EdgesLast, detail::position Counts>
IMPULSE_HOST_DEVICE auto histogram(Policy policy, First first, Last last, EdgesFirst edges_first, EdgesLast edges_last,
                                   Counts counts) {
  using binning = detail::binning_by_edges<detail::value_at<First>>;
  static_assert(detail::holds_counts<Counts>,
                "impulse::histogram: the counts must be a random-access range of integers");
  if constexpr (detail::holds_counts<Counts>) {
    const auto body = [](auto& context, const auto& input, const auto& edges, const auto& to) {
      const auto bins = detail::intervals(edges.count);
      detail::primitive::histogram(context, input.first, input.count, to, bins,
                                   detail::compose<binning>(edges.first, bins));
      return detail::advanced{to, bins};
    };
    return detail::call("histogram", policy, body, detail::range{first, last}, detail::range{edges_first, edges_last},
                        counts);
  }
}

/// Either, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto histogram(First first, Rest... rest) {
  return impulse::histogram(detail::policy_for<First, Rest...>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
