// Ordering keys that stay where they are.
#pragma once

#include <impulse/iterator/counting_iterator.h>
#include <impulse/iterator/permutation_iterator.h>

namespace impulse::inline IMPULSE_BUILD::detail {

/// A key that owns memory stays where it is, and its iterator competes for it.
template <class Key>
concept competes_itself = std::is_trivially_copy_constructible_v<Key> && std::is_trivially_destructible_v<Key>;

template <class Key, class Compare>
struct indirect_order {
  mutable Compare compare;

  IMPULSE_EITHER_SIDE
  template <class Iterator>
  IMPULSE_HOST_DEVICE bool operator()(const Iterator& a, const Iterator& b) const {
    return static_cast<bool>(compare(static_cast<const Key&>(*a), static_cast<const Key&>(*b)));
  }
};

struct addressing {
  IMPULSE_EITHER_SIDE
  template <class Iterator>
  IMPULSE_HOST_DEVICE auto operator()(const Iterator& first) const {
    return impulse::make_counting_iterator(first);
  }
};

struct gathering {
  IMPULSE_EITHER_SIDE
  template <class Iterator, class Positions>
  IMPULSE_HOST_DEVICE auto operator()(const Iterator& first, const Positions& positions) const {
    return impulse::make_permutation_iterator(first, positions);
  }
};

}  // namespace impulse::inline IMPULSE_BUILD::detail
