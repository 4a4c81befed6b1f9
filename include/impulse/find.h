/// @file
/// Finds an element. The cost follows where it is, not the length of the range.
#pragma once

#include <impulse/detail/pattern.h>
#include <impulse/iterator/reverse_iterator.h>

#include <algorithm>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

struct seeking_value {
  IMPULSE_EITHER_SIDE
  template <class T>
  IMPULSE_HOST_DEVICE passes<equals<T, equal_to<>>> operator()(const T& value) const {
    return {{value, {}}};
  }
};

template <class Equal>
struct equals_next {
  Equal equal;

  IMPULSE_EITHER_SIDE
  template <class At>
  IMPULSE_HOST_DEVICE bool operator()(const At& at) {
    return detail::holds_at(equal, at, detail::after(at));
  }
};

struct from_the_end {
  IMPULSE_EITHER_SIDE
  template <class Iterator>
  IMPULSE_HOST_DEVICE auto operator()(const Iterator& first, index count) const {
    return reverse_iterator<Iterator>(first + count);
  }
};

/// Reports where a match that was found backwards starts.
template <class Count, class Width>
struct start_from_end {
  Count whole;
  Width width;

  template <class At>
  IMPULSE_HOST_DEVICE index operator()(index found, index count, const At& /*unused*/) const {
    return found < count ? whole - width - found : whole;
  }
};

}  // namespace detail

/// Returns the first position whose element equals `value`, which may be deferred, or else `last`.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class T>
IMPULSE_HOST_DEVICE auto find(Policy policy, First first, Last last, T value) {
  return detail::call_find<detail::seeking_value>("find", policy, first, last, value);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto find(First first, Rest... rest) {
  return impulse::find(detail::policy_for<First>(), first, rest...);
}

/// Returns the first position whose element satisfies `predicate`, or else `last`. A parallel policy may call it on
/// later elements too, and more than once on one.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class Predicate>
IMPULSE_HOST_DEVICE auto find_if(Policy policy, First first, Last last, Predicate predicate) {
  return detail::call_find<detail::making<detail::passes>>("find_if", policy, first, last, predicate);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto find_if(First first, Rest... rest) {
  return impulse::find_if(detail::policy_for<First>(), first, rest...);
}

/// Returns the first position whose element does not satisfy `predicate`, or else `last`.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class Predicate>
IMPULSE_HOST_DEVICE auto find_if_not(Policy policy, First first, Last last, Predicate predicate) {
  return detail::call_find<detail::making<detail::fails>>("find_if_not", policy, first, last, predicate);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto find_if_not(First first, Rest... rest) {
  return impulse::find_if_not(detail::policy_for<First>(), first, rest...);
}

/// Returns the first position for which `equal(element, next element)` holds, or else `last`.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, class Equal = equal_to<>>
IMPULSE_HOST_DEVICE auto adjacent_find(Policy policy, First first, Last last, Equal equal = Equal()) {
  const auto body = [](auto& context, const auto& input, const auto& test) {
    return detail::advanced{input.first, detail::first_match(context, input, detail::pairs_in(input.count), test)};
  };
  return detail::call("adjacent_find", policy, body, detail::range{first, last}, detail::equals_next<Equal>{equal});
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto adjacent_find(First first, Rest... rest) {
  return impulse::adjacent_find(detail::policy_for<First>(), first, rest...);
}

/// Returns the first position for which `equal(element, choice)` holds with any of the choices, or else `last`. Each
/// element is compared with the choices one by one.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Choices,
          detail::end_of<Choices> ChoicesLast, class Equal = equal_to<>>
IMPULSE_HOST_DEVICE auto find_first_of(Policy policy, First first, Last last, Choices choices, ChoicesLast choices_last,
                                       Equal equal = Equal()) {
  const auto body = [](auto& context, const auto& input, const auto& any, const auto& same) {
    const auto test = detail::compose<detail::making<detail::among_choices>>(any.first, any.count, same);
    return detail::advanced{input.first, detail::first_match(context, input, input.count, test)};
  };
  return detail::call("find_first_of", policy, body, detail::range{first, last}, detail::range{choices, choices_last},
                      equal);
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto find_first_of(First first, Rest... rest) {
  return impulse::find_first_of(detail::policy_for<First, Rest...>(), first, rest...);
}

/// Returns where the last occurrence of a pattern starts, or `last` if there is none or the pattern is empty. It is
/// `search` from the end, at the same cost.
IMPULSE_EITHER_SIDE
template <execution_policy Policy, detail::position First, detail::end_of<First> Last, detail::position Pattern,
          detail::end_of<Pattern> PatternLast, class Equal = equal_to<>>
IMPULSE_HOST_DEVICE auto find_end(Policy policy, First first, Last last, Pattern pattern, PatternLast pattern_last,
                                  Equal equal = Equal()) {
  if constexpr (detail::walked<Policy, First, Pattern>) {
    static_cast<void>(policy);
    return std::find_end(first, last, pattern, pattern_last, equal);
  } else {
    const auto body = [](auto& context, const auto& input, const auto& wanted, const auto& same) {
      const auto test = detail::compose<detail::making<detail::starts_pattern>>(
          detail::compose<detail::from_the_end>(wanted.first, wanted.count), wanted.count, same);
      const detail::index most = detail::bound(input.count);
      const auto found = detail::primitive::find<detail::index>(
          context, detail::compose<detail::window_starts>(input.count, wanted.count), most, test,
          detail::compose<detail::making<detail::start_from_end>>(input.count, wanted.count),
          detail::compose<detail::from_the_end>(input.first, input.count));
      return detail::advanced{input.first, detail::bounded(found, most)};
    };
    return detail::call("find_end", policy, body, detail::range{first, last}, detail::range{pattern, pattern_last},
                        equal);
  }
}

/// The same, under the policy that the iterators imply.
IMPULSE_EITHER_SIDE
template <detail::position First, class... Rest>
IMPULSE_HOST_DEVICE auto find_end(First first, Rest... rest) {
  return impulse::find_end(detail::policy_for<First, Rest...>(), first, rest...);
}

}  // namespace impulse::inline IMPULSE_BUILD
