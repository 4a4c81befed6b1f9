// What an algorithm hands to `call` (call.h), what its body receives, and what the body may return.
#pragma once

#include <impulse/detail/spool.h>
#include <impulse/execution_policy.h>
#include <impulse/pair.h>
#include <impulse/runtime/result.h>

namespace impulse::inline IMPULSE_BUILD::detail {

/// `[first, last)`, or `last` elements from `first` where that is an integer. Either may be deferred.
template <class First, class Last>
struct range {
  const First& first;
  const Last& last;
};

template <class First, class Last>
IMPULSE_HOST_DEVICE range(const First&, const Last&) -> range<First, Last>;

/// A range as a body receives it. Either member may be late.
template <class First, class Count>
struct extent {
  First first;
  Count count;
};

/// What a body returns for the position `count` elements on from `start`. Either may be late.
template <class Start, class Count>
struct advanced {
  const Start& start;
  Count count;
};

template <class Start, class Count>
IMPULSE_HOST_DEVICE advanced(const Start&, Count) -> advanced<Start, Count>;

/// What a body returns for a pair.
template <class First, class Second>
struct both {
  First first;
  Second second;
};

template <class First, class Second>
IMPULSE_HOST_DEVICE both(First, Second) -> both<First, Second>;

/// Whether queued work has to finish before the host can have what a body returned.
template <class Result>
inline constexpr bool is_pending = late<Result>;

template <class Start, class Count>
inline constexpr bool is_pending<advanced<Start, Count>> = late<Count>;

template <class First, class Second>
inline constexpr bool is_pending<both<First, Second>> = is_pending<First> || is_pending<Second>;

[[noreturn, gnu::cold]] inline void throw_reversed_range() {
  detail::throw_named<std::invalid_argument>({": the end of a range comes before its start"});
}

/// An argument as a call that defers nothing takes it: a deferred one is waited for.
IMPULSE_EITHER_SIDE
template <class T>
IMPULSE_HOST_DEVICE decltype(auto) settle(const T& argument) {
  if constexpr (is_deferred<T>) {
    return argument.get();
  } else if constexpr (element_proxy<T>) {
    return static_cast<typename T::value_type>(argument);  // the call may write the element that it refers to
  } else {
    return argument;
  }
}

IMPULSE_EITHER_SIDE
template <class First, class Last>
IMPULSE_HOST_DEVICE extent<settled_t<First>, index> settle(const range<First, Last>& elements) {
  extent<settled_t<First>, index> settled{detail::settle(elements.first), 0};
  if constexpr (amount<Last>) {
    settled.count = larger<index>(0, static_cast<index>(detail::settle(elements.last)));
  } else if constexpr (random_access<settled_t<First>>) {
    settled.count = static_cast<index>(detail::settle(elements.last) - settled.first);
#if defined(IMPULSE_DEVICE_PASS)
    settled.count = larger<index>(0, settled.count);
#else
    if (settled.count < 0) throw_reversed_range();
#endif
  } else {
    for (First at = elements.first; at != elements.last; ++at) ++settled.count;
  }
  return settled;
}

/// An algorithm counts its range before it reads it, so one that can be read only once is kept.
template <iterator First>
  requires std::same_as<typename iterator_traits<First>::iterator_category, std::input_iterator_tag> &&
           (!random_access<First>)
extent<spool_iterator<iterator_value_t<First>>, index> settle(const range<First, First>& elements) {
  const spool_iterator<iterator_value_t<First>> first(elements.first, elements.last);
  return {first, first.size()};
}

/// What a body returned, as the user gets it once the work is done. `read` fetches whatever in it is late.
IMPULSE_EITHER_SIDE
template <class T, class Read>
IMPULSE_HOST_DEVICE auto conclude(const T& result, [[maybe_unused]] const Read& read) {
  if constexpr (late<T>) {
    return read(result);
  } else {
    return result;
  }
}

IMPULSE_EITHER_SIDE
template <class Start, class Count, class Read>
IMPULSE_HOST_DEVICE Start conclude(const advanced<Start, Count>& result, const Read& read) {
  [[maybe_unused]] const index count = detail::conclude(result.count, read);
  if constexpr (random_access<Start>) {
    return result.start + count;
  } else if constexpr (std::forward_iterator<Start>) {
    return std::next(result.start, count);
  } else {
    return result.start;  // such as a back_inserter, which has no position
  }
}

IMPULSE_EITHER_SIDE
template <class First, class Second, class Read>
IMPULSE_HOST_DEVICE auto conclude(const both<First, Second>& result, const Read& read) {
  using first = decltype(detail::conclude(result.first, read));
  using second = decltype(detail::conclude(result.second, read));
  return pair<first, second>(detail::conclude(result.first, read), detail::conclude(result.second, read));
}

/// The element type of a position.
template <class Position>
using value_at = iterator_value_t<settled_t<Position>>;

/// The end of a range that starts at `First`: the same iterator, whether or not either is deferred.
template <class Last, class First>
concept end_of = std::same_as<settled_t<Last>, settled_t<First>>;

/// The policy of a call that names none.
template <class... Arguments>
IMPULSE_HOST_DEVICE constexpr auto policy_for() {
  static_assert(space_of<Arguments...> != space::mixed,
                "these iterators point into both host and device memory: copy one range over, or name a policy");
  return std::conditional_t<space_of<Arguments...> == space::host, host_t, device_t>{};
}

}  // namespace impulse::inline IMPULSE_BUILD::detail
