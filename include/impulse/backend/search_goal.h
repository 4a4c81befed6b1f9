// What a search of a sorted range is after.
#pragma once

#include <impulse/backend/bisection.h>
#include <impulse/backend/context.h>

namespace impulse::inline IMPULSE_BUILD::detail {

/// The first place whose element is after the value, or unless `Upper` is not before it. The result is that place, or
/// if it is a `bool`, whether the value is there.
template <bool Upper, class Result>
struct search_goal {
  using result = Result;

  IMPULSE_EITHER_SIDE
  template <class Iterator, class T, class Compare>
  IMPULSE_HOST_DEVICE static bool is_past(const Iterator& at, T& value, Compare& compare) {
    auto&& element = detail::element_seen(at);
    if constexpr (Upper) {
      return static_cast<bool>(compare(value, element));
    } else {
      return !static_cast<bool>(compare(element, value));
    }
  }

  /// The result of a search that ended on `at`, which is `place` elements into `count`.
  IMPULSE_EITHER_SIDE
  template <class Iterator, class T, class Compare>
  IMPULSE_HOST_DEVICE static Result outcome([[maybe_unused]] const Iterator& at, index place,
                                            [[maybe_unused]] index count, [[maybe_unused]] T& value,
                                            [[maybe_unused]] Compare& compare) {
    if constexpr (std::same_as<Result, bool>) {
      return place < count && !search_goal<true, index>::is_past(at, value, compare);
    } else {
      return place;
    }
  }

  IMPULSE_EITHER_SIDE
  template <class Iterator, class Index, class T, class Compare, class Search = bisection>
  IMPULSE_HOST_DEVICE static Result find(const Iterator& first, Index count, T& value, Compare& compare,
                                         Search search = Search()) {
    walker<Iterator, T, Compare> test{first, value, compare};
    const index place = search(Index{0}, count, test);
    return outcome(test.at(place), place, count, value, compare);
  }

  /// The result as a primitive returns it from a cell.
  static auto in_cell(const Result* cell, [[maybe_unused]] index most) {
    if constexpr (std::same_as<Result, bool>) {
      return late_value<bool>{cell};
    } else {
      return count_in(cell, most);
    }
  }

 private:
  /// The test of a search. Without random access it remembers the last place that was not past, since a bisection
  /// never goes back before that, and so takes O(n) steps in all.
  template <class Iterator, class T, class Compare>
  struct walker {
    mutable Iterator known;
    T& value;
    Compare& compare;
    mutable index known_place = 0;

    IMPULSE_EITHER_SIDE
    [[nodiscard]] IMPULSE_HOST_DEVICE Iterator at(index place) const {
      if constexpr (random_access<Iterator>) {
        return known + place;
      } else {
        Iterator moved = known;
        for (index i = known_place; i < place; ++i) ++moved;
        return moved;
      }
    }

    IMPULSE_EITHER_SIDE
    IMPULSE_HOST_DEVICE bool operator()(index place) const {
      const Iterator probe = at(place);
      if (is_past(probe, value, compare)) return true;
      if constexpr (!random_access<Iterator>) {
        known = probe;
        known_place = place;
      }
      return false;
    }
  };
};

namespace seeks {

using lower_bound = search_goal<false, index>;
using upper_bound = search_goal<true, index>;
using match = search_goal<false, bool>;

}  // namespace seeks
}  // namespace impulse::inline IMPULSE_BUILD::detail
