// The tests and the reports that the searches hand to the `find` primitive, and the calls that several of them share.
#pragma once

#include <impulse/backend/find.h>
#include <impulse/detail/question.h>

namespace impulse::inline IMPULSE_BUILD::detail {

template <class Predicate>
struct passes {
  Predicate predicate;

  IMPULSE_EITHER_SIDE
  template <class... At>
  IMPULSE_HOST_DEVICE bool operator()(const At&... at) {
    return detail::holds_at(predicate, at...);
  }
};

template <class Predicate>
struct fails {
  Predicate predicate;

  IMPULSE_EITHER_SIDE
  template <class... At>
  IMPULSE_HOST_DEVICE bool operator()(const At&... at) {
    return !detail::holds_at(predicate, at...);
  }
};

/// Reports the index of the match, or else the length of the whole range, which may be more than was searched.
template <class Count>
struct match_or_end {
  Count whole;

  template <class... At>
  IMPULSE_HOST_DEVICE index operator()(index found, index count, const At&... /*unused*/) const {
    return found < count ? found : whole;
  }
};

/// Reports whether there being a match is as `Wanted`.
template <bool Wanted>
struct has_match {
  template <class... At>
  IMPULSE_HOST_DEVICE bool operator()(index found, index count, const At&... /*unused*/) const {
    return (found < count) == Wanted;
  }
};

/// How many places a window of `width` elements can start at in a range of `count`.
struct window_starts {
  IMPULSE_HOST_DEVICE index operator()(index count, index width) const {
    return width > count ? 0 : lesser(count, count - width + 1);
  }
};

/// The offset of the first of the `starts` first positions of a range that passes `test`, or else the range's length.
IMPULSE_EITHER_SIDE
template <class Context, class Extent, class Starts, class Test, class... Others>
IMPULSE_HOST_DEVICE auto first_match(Context& context, const Extent& input, const Starts& starts, const Test& test,
                                     const Others&... others) {
  const index most = detail::bound(input.count);
  const auto report = detail::compose<making<match_or_end>>(input.count);
  return detail::bounded(primitive::find<index>(context, starts, most, test, report, input.first, others...), most);
}

/// Whether it is as `Wanted` that one of those positions passes.
IMPULSE_EITHER_SIDE
template <bool Wanted, class Context, class Extent, class Starts, class Test, class... Others>
IMPULSE_HOST_DEVICE auto any_match(Context& context, const Extent& input, const Starts& starts, const Test& test,
                                   const Others&... others) {
  return primitive::find<bool>(context, starts, detail::bound(input.count), test, has_match<Wanted>{}, input.first,
                               others...);
}

/// Ranges that are walked and not counted first: counting would take a list to its end, and use up a stream.
template <class Policy, class... Positions>
concept walked = !queued_policy<Policy> && !(random_access<settled_t<Positions>> && ...);

/// Moves the positions on to the first match, or until `at` is `last`.
IMPULSE_EITHER_SIDE
template <class Test, class At, class... Others>
IMPULSE_HOST_DEVICE void walk(Test test, const At& last, At& at, Others&... others) {
  for (; at != last && !test(at, others...); ++at) (static_cast<void>(++others), ...);
}

/// The first position that passes the test `Make{}(argument)`.
IMPULSE_EITHER_SIDE
template <class Make, class Policy, class First, class Last, class Argument>
IMPULSE_HOST_DEVICE auto call_find([[maybe_unused]] const char* name, [[maybe_unused]] const Policy& policy,
                                   First first, const Last& last, const Argument& argument) {
  if constexpr (walked<Policy, First>) {
    detail::walk(Make{}(detail::settle(argument)), last, first);
    return first;
  } else {
    const auto body = [](auto& context, const auto& input, const auto& given) {
      return advanced{input.first, detail::first_match(context, input, input.count, detail::compose<Make>(given))};
    };
    return detail::call(name, policy, body, range{first, last}, argument);
  }
}

/// Whether it is as `Wanted` that a position, with its counterparts in the other ranges, passes `test`.
IMPULSE_EITHER_SIDE
template <bool Wanted, class Policy, class First, class Last, class Test, class... Others>
IMPULSE_HOST_DEVICE auto call_any([[maybe_unused]] const char* name, [[maybe_unused]] const Policy& policy, First first,
                                  const Last& last, const Test& test, Others... others) {
  if constexpr (walked<Policy, First, Others...>) {
    detail::walk(test, last, first, others...);
    return (first != last) == Wanted;
  } else {
    const auto body = [](auto& context, const auto& input, const auto& matches, const auto&... beside) {
      return detail::any_match<Wanted>(context, input, input.count, matches, beside...);
    };
    return detail::call(name, policy, body, range{first, last}, test, others...);
  }
}

IMPULSE_EITHER_SIDE
template <class At>
IMPULSE_HOST_DEVICE At after(At at) {
  ++at;
  return at;
}

/// How many elements have one after them.
IMPULSE_EITHER_SIDE
template <class Count>
IMPULSE_HOST_DEVICE auto pairs_in(const Count& count) {
  return detail::compose<window_starts>(count, index{2});
}

/// Whether no element that has one after it passes `test`.
IMPULSE_EITHER_SIDE
template <class Policy, class First, class Last, class Test>
IMPULSE_HOST_DEVICE auto call_no_pair(const char* name, const Policy& policy, const First& first, const Last& last,
                                      const Test& test) {
  const auto body = [](auto& context, const auto& input, const auto& matches) {
    return detail::any_match<false>(context, input, detail::pairs_in(input.count), matches);
  };
  return detail::call(name, policy, body, range{first, last}, test);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail
