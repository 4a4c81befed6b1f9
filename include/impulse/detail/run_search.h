// Finds the first run of so many matching elements, in linear work.
#pragma once

#include <impulse/backend/reduce.h>
#include <impulse/detail/first_match.h>
#include <impulse/iterator/counting_iterator.h>

namespace impulse::inline IMPULSE_BUILD::detail {

/// Whether a run that is long enough starts at a position. Only its first element follows it, so it is walked once.
template <class Count, class Predicate>
struct starts_run {
  Count needed;
  Predicate predicate;

  IMPULSE_EITHER_SIDE
  template <class At>
  IMPULSE_HOST_DEVICE bool operator()(At at, const counting_iterator<index>& place) {
    if (needed == 0) return true;
    if (!detail::holds_at(predicate, at) || (*place > 0 && detail::holds_at(predicate, at - 1))) return false;
    fails<Predicate&> ends_run{predicate};
    return seq::seek(needed - 1, ends_run, ++at) == needed - 1;
  }

  template <class Sweep>
  bool may_match(const Sweep& sweep) {
    return needed == 0 || sweep([&](const auto& at, const auto& /*place*/) { return detail::holds_at(predicate, at); });
  }
};

/// What a stretch of elements contributes to the search.
struct run_summary {
  index at;  ///< where its first run that is long enough starts, or else `length`
  index length;
  index head;  ///< the matches at its start
  index tail;  ///< and at its end
  index needed;
};

template <class Count, class Predicate>
struct summarise_element {
  Count needed;
  Predicate predicate;

  IMPULSE_EITHER_SIDE
  template <class Element>
  IMPULSE_HOST_DEVICE run_summary operator()(Element&& element) {
    const index matches = detail::satisfy(predicate, element) ? 1 : 0;
    return {matches >= needed ? 0 : 1, 1, matches, matches, needed};
  }
};

struct join_summaries {
  IMPULSE_HOST_DEVICE run_summary operator()(const run_summary& a, const run_summary& b) const {
    const index later = a.tail + b.head >= b.needed ? a.length - a.tail : a.length + b.at;
    return {a.at < a.length ? a.at : later, a.length + b.length, a.head == a.length ? a.head + b.head : a.head,
            b.tail == b.length ? a.tail + b.tail : b.tail, b.needed};
  }
};

/// A search can stop at its match, but leaves each run to one thread. Past this length a fold shares the runs out.
inline constexpr index longest_walked_run = 1024;

/// The offset of the first `needed` consecutive elements that satisfy `predicate`, or else the range's length.
IMPULSE_EITHER_SIDE
template <class Context, class Extent, class Count, class Predicate>
IMPULSE_HOST_DEVICE auto first_run(Context& context, const Extent& input, const Count& needed,
                                   const Predicate& predicate) {
  if constexpr (!serial<Context>) {
    if (detail::bound(needed) > longest_walked_run) {
      const auto summaries =
          detail::compose<transforming>(input.first, detail::compose<making<summarise_element>>(needed, predicate));
      return detail::place_in(
          primitive::reduce<run_summary>(context, summaries, input.count, run_summary{}, join_summaries{}),
          detail::bound(input.count));
    }
  }
  return detail::first_match(context, input, detail::compose<window_starts>(input.count, needed),
                             detail::compose<making<starts_run>>(needed, predicate), counting_iterator<index>(0));
}

}  // namespace impulse::inline IMPULSE_BUILD::detail
