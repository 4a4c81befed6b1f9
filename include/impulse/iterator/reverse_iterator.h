/// @file
/// A range, walked backwards.
#pragma once

#include <impulse/iterator/iterator_traits.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

template <class Iterator>
struct backwards {
  Iterator base;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE void operator+=(index n) { base -= n; }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE void operator++() { --base; }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE void operator--() { ++base; }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE index operator-(const backwards& other) const { return other.base - base; }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE bool operator==(const backwards& other) const { return base == other.base; }
};

}  // namespace detail

/// Yields the elements before its base, nearest first, so the reverse of a range starts at its end.
template <class Iterator>
class reverse_iterator : public detail::iterator_facade<reverse_iterator<Iterator>, detail::backwards<Iterator>,
                                                        iterator_value_t<Iterator>, iterator_reference_t<Iterator>,
                                                        detail::space_of<Iterator>, detail::category_t<Iterator>> {
 public:
  reverse_iterator() = default;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE explicit reverse_iterator(Iterator base)
      : reverse_iterator::iterator_facade(detail::backwards<Iterator>{base}) {}

  /// Converts as the base does: from a mutable iterator to a constant one, for example.
  IMPULSE_EITHER_SIDE
  template <std::convertible_to<Iterator> Other>
  IMPULSE_HOST_DEVICE reverse_iterator(const reverse_iterator<Other>& other) : reverse_iterator(other.base()) {}

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE iterator_reference_t<Iterator> operator*() const {
    Iterator before = base();
    return *--before;
  }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE iterator_reference_t<Iterator> operator[](detail::index n) const { return base()[-1 - n]; }

  /// The iterator that it adapts, which is one past the element that it yields.
  [[nodiscard]] IMPULSE_HOST_DEVICE const Iterator& base() const { return this->position().base; }

  IMPULSE_EITHER_SIDE
  [[nodiscard]] IMPULSE_HOST_DEVICE auto unwrapped() const {
    return reverse_iterator<detail::unwrapped_t<Iterator>>(detail::unwrap(base()));
  }
};

/// A `reverse_iterator` whose first element is the one before `base`.
IMPULSE_EITHER_SIDE
template <class Iterator>
IMPULSE_HOST_DEVICE reverse_iterator<Iterator> make_reverse_iterator(Iterator base) {
  return reverse_iterator<Iterator>(base);
}

}  // namespace impulse::inline IMPULSE_BUILD
