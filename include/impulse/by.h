/// @file
/// Orders records by a part of them.
#pragma once

#include <impulse/detail/ordering.h>
#include <impulse/detail/packed_ranks.h>

namespace impulse::inline IMPULSE_BUILD {

/// The comparator that `by` returns.
template <class Projection, class Compare>
struct projected_order {
  mutable Projection projection;
  mutable Compare compare;

  /// What `record` is ordered by.
  IMPULSE_EITHER_SIDE
  template <class Record>
  [[nodiscard]] IMPULSE_HOST_DEVICE decltype(auto) project(const Record& record) const {
    if constexpr (std::is_member_object_pointer_v<Projection>) {
      return record.*projection;
    } else {
      return static_cast<detail::exact_result_t<Projection, const Record&>>(projection(record));
    }
  }

  IMPULSE_EITHER_SIDE
  template <class A, class B>
  IMPULSE_HOST_DEVICE bool operator()(const A& a, const B& b) const {
    using key = std::decay_t<decltype(project(a))>;
    if constexpr (detail::packable<key, Compare>) {
      return detail::packed_ranks<key, detail::descending<Compare, key>>::before(project(a), project(b));
    } else {
      return static_cast<bool>(detail::ordering<key>(compare)(project(a), project(b)));
    }
  }
};

/// A comparator that orders records as `compare` orders their projections. `projection` is a callable, which may run
/// any number of times on a record, or a pointer to a data member.
///
/// Where it yields a number or a tuple of numbers, and `compare` is `less` or `greater`, NaNs tie as the greatest value
/// and the four sorts run as they do on numbers: once for each 64 bits of the projection.
IMPULSE_EITHER_SIDE
template <class Projection, class Compare = less<>>
[[nodiscard]] IMPULSE_HOST_DEVICE projected_order<Projection, Compare> by(Projection projection,
                                                                          Compare compare = Compare()) {
  return {projection, compare};
}

}  // namespace impulse::inline IMPULSE_BUILD
