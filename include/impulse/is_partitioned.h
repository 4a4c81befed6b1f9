/// @file
/// Checks a partition, or finds where it divides.
#pragma once

#include <impulse/backend/evaluate.h>
#include <impulse/detail/first_match.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

/// Whether an element fails and the next one passes.
template <class Predicate>
struct rises {
  Predicate predicate;

  IMPULSE_EITHER_SIDE
  template <class At>
  IMPULSE_HOST_DEVICE bool operator()(const At& at) {
    // Both are read whatever the first turns out to be, so that the reads can be vectorised.
    const bool here = detail::holds_at(predicate, at);
    const bool next = detail::holds_at(predicate, detail::after(at));
    return !here && next;
  }
};

/// The number of leading elements that pass, in a partitioned range.
struct bisect {
  IMPULSE_EITHER_SIDE
  template <class Iterator, class Predicate>
  IMPULSE_HOST_DEVICE index operator()(const Iterator& first, index count, Predicate predicate) const {
    index passed = 0;
    while (passed < count) {
      const index middle = passed + (count - passed) / 2;
      if (detail::holds_at(predicate, first + middle)) {
        passed = middle + 1;
      } else {
        count = middle;
      }
    }
    return passed;
  }
};

IMPULSE_EITHER_SIDE
template <class Context, class Extent, class Predicate>
IMPULSE_HOST_DEVICE auto count_leading([[maybe_unused]] Context& context, const Extent& input,
                                       const Predicate& predicate) {
  if constexpr (serial<Context>) {
    return bisect{}(input.first, input.count, predicate);
  } else {
    return detail::bounded(primitive::evaluate<index>(context, bisect{}, input.first, input.count, predicate),
                           detail::bound(input.count));
  }
}

}  // namespace detail

/// Returns whether all the elements that satisfy `predicate` come before all that do not.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class Predicate>
IMPULSE_HOST_DEVICE auto is_partitioned(Policy policy, First first, Last last, Predicate predicate) {
  return detail::call_no_pair("is_partitioned", policy, first, last, detail::rises<Predicate>{predicate});
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto is_partitioned(First first, Rest... rest) {
  return impulse::is_partitioned(detail::policy_for<First>(), first, rest...);
}

/// Returns the first position whose element does not satisfy `predicate`, or else `last`. It bisects, so the range must
/// be partitioned by `predicate`; `find_if_not` takes any.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class Predicate>
IMPULSE_HOST_DEVICE auto partition_point(Policy policy, First first, Last last, Predicate predicate) {
  if constexpr (detail::walked<Policy, First>) {
    return detail::call_find<detail::making<detail::fails>>("partition_point", policy, first, last, predicate);
  } else {
    const auto body = [](auto& context, const auto& input, const auto& test) {
      return detail::advanced{input.first, detail::count_leading(context, input, test)};
    };
    return detail::call("partition_point", policy, body, detail::range{first, last}, predicate);
  }
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto partition_point(First first, Rest... rest) {
  return impulse::partition_point(detail::policy_for<First>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
