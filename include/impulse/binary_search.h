/// @file
/// Searches a range that is sorted by `compare`, for one value or for many.
///
/// A value may be deferred, and of another type than the elements. Under `less` and `greater`, NaNs tie as the greatest
/// value. Many values need not be sorted, and their output may be the values themselves.
#pragma once

#include <impulse/backend/locate.h>
#include <impulse/detail/mixed_ordering.h>
#include <impulse/runtime/call.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

/// What a searched value is passed on as: a string literal as a pointer, and a `device_reference` as what it holds now.
template <class T>
struct sought_as : std::decay<const T> {};

template <element_proxy T>
struct sought_as<T> : std::type_identity<typename T::value_type> {};

/// Whether `Compare` takes an element and a value in the order that each goal needs. If not, that is the one error.
template <class Compare, class Element, class T, class... Goals>
IMPULSE_HOST_DEVICE constexpr bool check_searchable() {
  constexpr bool comparable = (((std::same_as<Goals, seeks::upper_bound> || compares<Compare, Element, T>) &&
                                (std::same_as<Goals, seeks::lower_bound> || compares<Compare, T, Element>)) &&
                               ...);
  static_assert(comparable,
                "impulse: the elements cannot be compared with the value; give their types an operator<, or pass a "
                "comparator that takes (element, value) for a lower bound and (value, element) for an upper one");
  return comparable;
}

IMPULSE_EITHER_SIDE
template <class Goal, class Context, class Sorted, class T, class Compare>
IMPULSE_HOST_DEVICE auto seek(Context& context, const Sorted& sorted, const T& value, const Compare& compare) {
  const auto found = primitive::locate<Goal>(context, sorted.first, sorted.count, value, compare);
  if constexpr (std::same_as<Goal, seeks::match>) {
    return found;
  } else {
    return advanced{sorted.first, found};
  }
}

/// Returns the result of one goal, or a pair for two.
IMPULSE_EITHER_SIDE
template <class... Goals, class Policy, class First, class Last, class T, class Compare>
IMPULSE_HOST_DEVICE auto seek_one(const char* name, const Policy& policy, const First& first, const Last& last,
                                  const T& value, const Compare& compare) {
  using passed = typename sought_as<T>::type;
  if constexpr (detail::check_searchable<Compare, value_at<First>, settled_t<passed>, Goals...>()) {
    const auto body = [](auto& context, const auto& sorted, const auto& sought, const auto& order) {
      if constexpr (sizeof...(Goals) == 1) {
        return detail::seek<Goals...>(context, sorted, sought, order);
      } else {
        return both{detail::seek<Goals>(context, sorted, sought, order)...};
      }
    };
    const passed& argument = value;
    return detail::call(name, policy, body, range{first, last}, argument,
                        detail::mixed_ordering<value_at<First>, settled_t<passed>>(compare));
  }
}

IMPULSE_EITHER_SIDE
template <class Goal, class Policy, class First, class Last, class Values, class ValuesLast, class Output,
          class Compare>
IMPULSE_HOST_DEVICE auto seek_each(const char* name, const Policy& policy, const First& first, const Last& last,
                                   const Values& values_first, const ValuesLast& values_last, const Output& output,
                                   const Compare& compare) {
  if constexpr (detail::check_searchable<Compare, value_at<First>, value_at<Values>, Goal>()) {
    const auto body = [](auto& context, const auto& sorted, const auto& values, const auto& to, const auto& order) {
      primitive::locate_each<Goal>(context, sorted.first, sorted.count, values.first, values.count, to, order);
      return advanced{to, values.count};
    };
    return detail::call(name, policy, body, range{first, last}, range{values_first, values_last}, output,
                        detail::mixed_ordering<value_at<First>, value_at<Values>>(compare));
  }
}

}  // namespace detail

/// Returns the first position whose element is not before `value`, or `last`. It calls `compare(element, value)`.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class T, class Compare = less<>>
IMPULSE_HOST_DEVICE auto lower_bound(Policy policy, First first, Last last, const T& value,
                                     Compare compare = Compare()) {
  return detail::seek_one<detail::seeks::lower_bound>("lower_bound", policy, first, last, value, compare);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, detail::end_of<First> Last, class T, class Compare = less<>>
IMPULSE_HOST_DEVICE auto lower_bound(First first, Last last, const T& value, Compare compare = Compare()) {
  return impulse::lower_bound(detail::policy_for<First>(), first, last, value, compare);
}

/// Writes the index of the lower bound of each value. Returns the end of the output.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Values,
          detail::end_of<Values> ValuesLast, detail::position Output, class Compare = less<>>
IMPULSE_HOST_DEVICE auto lower_bound(Policy policy, First first, Last last, Values values_first, ValuesLast values_last,
                                     Output output, Compare compare = Compare()) {
  return detail::seek_each<detail::seeks::lower_bound>("lower_bound", policy, first, last, values_first, values_last,
                                                       output, compare);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, detail::end_of<First> Last, detail::position Values,
          detail::end_of<Values> ValuesLast, detail::position Output, class Compare = less<>>
IMPULSE_HOST_DEVICE auto lower_bound(First first, Last last, Values values_first, ValuesLast values_last, Output output,
                                     Compare compare = Compare()) {
  return impulse::lower_bound(detail::policy_for<First, Values, Output>(), first, last, values_first, values_last,
                              output, compare);
}

/// Returns the first position whose element is after `value`, or `last`. It calls `compare(value, element)`.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class T, class Compare = less<>>
IMPULSE_HOST_DEVICE auto upper_bound(Policy policy, First first, Last last, const T& value,
                                     Compare compare = Compare()) {
  return detail::seek_one<detail::seeks::upper_bound>("upper_bound", policy, first, last, value, compare);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, detail::end_of<First> Last, class T, class Compare = less<>>
IMPULSE_HOST_DEVICE auto upper_bound(First first, Last last, const T& value, Compare compare = Compare()) {
  return impulse::upper_bound(detail::policy_for<First>(), first, last, value, compare);
}

/// Writes the index of the upper bound of each value. Returns the end of the output.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Values,
          detail::end_of<Values> ValuesLast, detail::position Output, class Compare = less<>>
IMPULSE_HOST_DEVICE auto upper_bound(Policy policy, First first, Last last, Values values_first, ValuesLast values_last,
                                     Output output, Compare compare = Compare()) {
  return detail::seek_each<detail::seeks::upper_bound>("upper_bound", policy, first, last, values_first, values_last,
                                                       output, compare);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, detail::end_of<First> Last, detail::position Values,
          detail::end_of<Values> ValuesLast, detail::position Output, class Compare = less<>>
IMPULSE_HOST_DEVICE auto upper_bound(First first, Last last, Values values_first, ValuesLast values_last, Output output,
                                     Compare compare = Compare()) {
  return impulse::upper_bound(detail::policy_for<First, Values, Output>(), first, last, values_first, values_last,
                              output, compare);
}

/// Returns whether an element is equivalent to `value`.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class T, class Compare = less<>>
IMPULSE_HOST_DEVICE auto binary_search(Policy policy, First first, Last last, const T& value,
                                       Compare compare = Compare()) {
  return detail::seek_one<detail::seeks::match>("binary_search", policy, first, last, value, compare);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, detail::end_of<First> Last, class T, class Compare = less<>>
IMPULSE_HOST_DEVICE auto binary_search(First first, Last last, const T& value, Compare compare = Compare()) {
  return impulse::binary_search(detail::policy_for<First>(), first, last, value, compare);
}

/// Writes for each value whether an element is equivalent to it. Returns the end of the output.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Values,
          detail::end_of<Values> ValuesLast, detail::position Output, class Compare = less<>>
IMPULSE_HOST_DEVICE auto binary_search(Policy policy, First first, Last last, Values values_first,
                                       ValuesLast values_last, Output output, Compare compare = Compare()) {
  return detail::seek_each<detail::seeks::match>("binary_search", policy, first, last, values_first, values_last,
                                                 output, compare);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, detail::end_of<First> Last, detail::position Values,
          detail::end_of<Values> ValuesLast, detail::position Output, class Compare = less<>>
IMPULSE_HOST_DEVICE auto binary_search(First first, Last last, Values values_first, ValuesLast values_last,
                                       Output output, Compare compare = Compare()) {
  return impulse::binary_search(detail::policy_for<First, Values, Output>(), first, last, values_first, values_last,
                                output, compare);
}

/// Returns the pair of `lower_bound` and `upper_bound`, between which lie the elements that are equivalent to `value`.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class T, class Compare = less<>>
IMPULSE_HOST_DEVICE auto equal_range(Policy policy, First first, Last last, const T& value,
                                     Compare compare = Compare()) {
  return detail::seek_one<detail::seeks::lower_bound, detail::seeks::upper_bound>("equal_range", policy, first, last,
                                                                                  value, compare);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, detail::end_of<First> Last, class T, class Compare = less<>>
IMPULSE_HOST_DEVICE auto equal_range(First first, Last last, const T& value, Compare compare = Compare()) {
  return impulse::equal_range(detail::policy_for<First>(), first, last, value, compare);
}

}  // namespace impulse::inline IMPULSE_BUILD
