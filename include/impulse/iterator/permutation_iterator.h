/// @file
/// A range, visited in the order that another range gives.
#pragma once

#include <impulse/iterator/iterator_traits.h>

namespace impulse::inline IMPULSE_BUILD {

/// Yields `elements[*indices]`: a gather when it is read, and a scatter when it is written. Only `indices` moves.
template <class Elements, class Indices>
class permutation_iterator
    : public detail::iterator_facade<permutation_iterator<Elements, Indices>, Indices, iterator_value_t<Elements>,
                                     iterator_reference_t<Elements>, detail::space_of<Elements, Indices>,
                                     detail::category_t<Indices>> {
 public:
  permutation_iterator()
    requires std::is_default_constructible_v<Elements>
  = default;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE permutation_iterator(Elements elements, Indices indices)
      : permutation_iterator::iterator_facade(indices), elements_(elements) {}

  /// Converts as the bases do: from mutable iterators to constant ones, for example.
  IMPULSE_EITHER_SIDE
  template <std::convertible_to<Elements> OtherElements, std::convertible_to<Indices> OtherIndices>
  IMPULSE_HOST_DEVICE permutation_iterator(const permutation_iterator<OtherElements, OtherIndices>& other)
      : permutation_iterator(other.elements_, other.base()) {}

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE iterator_reference_t<Elements> operator*() const {
    return elements_[static_cast<detail::index>(*base())];
  }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE iterator_reference_t<Elements> operator[](detail::index n) const {
    return elements_[static_cast<detail::index>(base()[n])];
  }

  /// Its position among the indices.
  [[nodiscard]] IMPULSE_HOST_DEVICE const Indices& base() const { return this->position(); }

  IMPULSE_EITHER_SIDE
  [[nodiscard]] IMPULSE_HOST_DEVICE auto unwrapped() const {
    return permutation_iterator<detail::unwrapped_t<Elements>, detail::unwrapped_t<Indices>>(detail::unwrap(elements_),
                                                                                             detail::unwrap(base()));
  }

 private:
  template <class, class>
  friend class permutation_iterator;

  Elements elements_{};
};

/// A `permutation_iterator` that yields `elements[indices[0]]`, `elements[indices[1]]`, and so on.
IMPULSE_EITHER_SIDE
template <class Elements, class Indices>
IMPULSE_HOST_DEVICE permutation_iterator<Elements, Indices> make_permutation_iterator(Elements elements,
                                                                                      Indices indices) {
  return {elements, indices};
}

}  // namespace impulse::inline IMPULSE_BUILD
