/// @file
/// Counts elements.
#pragma once

#include <impulse/backend/reduce.h>
#include <impulse/detail/question.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

template <class Predicate>
struct one_if {
  Predicate predicate;

  IMPULSE_EITHER_SIDE
  template <class Element>
  IMPULSE_HOST_DEVICE index operator()(Element&& element) {
    return detail::satisfy(predicate, element) ? 1 : 0;
  }
};

IMPULSE_EITHER_SIDE
template <class Context, class Extent, class Predicate>
IMPULSE_HOST_DEVICE auto count_passing(Context& context, const Extent& input, const Predicate& predicate) {
  const auto ones = detail::compose<transforming>(input.first, detail::compose<making<one_if>>(predicate));
  return detail::bounded(primitive::reduce<index>(context, ones, input.count, index{0}, plus<>{}),
                         detail::bound(input.count));
}

}  // namespace detail

/// Returns how many elements equal `value`, which may be deferred. A deferred result is a count, whose bound is that of
/// the range's length.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class T>
IMPULSE_HOST_DEVICE auto count(Policy policy, First first, Last last, T value) {
  const auto body = [](auto& context, const auto& input, const auto& wanted) {
    return detail::count_passing(context, input, detail::compose<detail::making<detail::equals>>(wanted, equal_to<>{}));
  };
  return detail::call("count", policy, body, detail::range{first, last}, value);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto count(First first, Rest... rest) {
  return impulse::count(detail::policy_for<First>(), first, rest...);
}

/// Returns how many elements satisfy `predicate`, which is called once on each. A deferred result is a count, whose
/// bound is that of the range's length.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class Predicate>
IMPULSE_HOST_DEVICE auto count_if(Policy policy, First first, Last last, Predicate predicate) {
  const auto body = [](auto& context, const auto& input, const auto& counted) {
    return detail::count_passing(context, input, counted);
  };
  return detail::call("count_if", policy, body, detail::range{first, last}, predicate);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto count_if(First first, Rest... rest) {
  return impulse::count_if(detail::policy_for<First>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
