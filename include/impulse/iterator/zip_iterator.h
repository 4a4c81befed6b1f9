/// @file
/// Several ranges, walked together as one range of tuples.
#pragma once

#include <impulse/iterator/iterator_traits.h>
#include <impulse/iterator/zip_reference.h>
#include <impulse/tuple.h>

#include <cstddef>
#include <utility>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

template <std::size_t I, class Iterator>
struct zip_part {
  Iterator iterator;
};

template <class Indices, class... Iterators>
struct zip_parts;

/// Iterators that move together; the first one speaks for all. Unlike a `std::tuple`, this is trivially copyable.
template <std::size_t... Is, class... Iterators>
struct zip_parts<std::index_sequence<Is...>, Iterators...> : zip_part<Is, Iterators>... {
  using reference = zip_reference<iterator_reference_t<Iterators>...>;
  using leader = zip_part<0, tuple_element_t<0, tuple<Iterators...>>>;

  zip_parts() = default;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE explicit zip_parts(const Iterators&... iterators) : zip_part<Is, Iterators>{iterators}... {}

  IMPULSE_EITHER_SIDE
  template <class... Others>
  IMPULSE_HOST_DEVICE explicit zip_parts(const tuple<Others...>& iterators)
      : zip_parts(portable::get<Is>(iterators)...) {}

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE void operator+=(index n) { (static_cast<void>(zip_part<Is, Iterators>::iterator += n), ...); }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE void operator++() { (static_cast<void>(++zip_part<Is, Iterators>::iterator), ...); }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE void operator--() { (static_cast<void>(--zip_part<Is, Iterators>::iterator), ...); }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE index operator-(const leader& other) const { return leader::iterator - other.iterator; }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE bool operator==(const zip_parts& other) const {
    return leader::iterator == static_cast<const leader&>(other).iterator;
  }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE reference operator*() const { return reference(*zip_part<Is, Iterators>::iterator...); }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE reference operator[](index n) const { return reference(zip_part<Is, Iterators>::iterator[n]...); }

  IMPULSE_EITHER_SIDE
  [[nodiscard]] IMPULSE_HOST_DEVICE tuple<Iterators...> as_tuple() const {
    return tuple<Iterators...>(zip_part<Is, Iterators>::iterator...);
  }

  IMPULSE_EITHER_SIDE
  template <class Zip>
  [[nodiscard]] IMPULSE_HOST_DEVICE Zip unwrap_as() const {
    return Zip(detail::unwrap(zip_part<Is, Iterators>::iterator)...);
  }
};

template <class... Iterators>
using zip_position = zip_parts<std::index_sequence_for<Iterators...>, Iterators...>;

}  // namespace detail

template <class IteratorTuple>
class zip_iterator;

/// Its value is a `tuple` of the ranges' values. What it yields is a tuple of their references, which reads an element
/// only when that one is used, and which can be assigned to, compared, swapped and converted to the value.
template <class... Iterators>
class zip_iterator<tuple<Iterators...>>
    : public detail::iterator_facade<zip_iterator<tuple<Iterators...>>, detail::zip_position<Iterators...>,
                                     tuple<iterator_value_t<Iterators>...>,
                                     detail::zip_reference<iterator_reference_t<Iterators>...>,
                                     detail::space_of<Iterators...>, detail::category_t<Iterators...>> {
  using parts = detail::zip_position<Iterators...>;

 public:
  using iterator_tuple = tuple<Iterators...>;
  using reference = typename parts::reference;

  zip_iterator() = default;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE explicit zip_iterator(const Iterators&... iterators)
      : zip_iterator::iterator_facade(parts(iterators...)) {}

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE zip_iterator(const iterator_tuple& iterators) : zip_iterator::iterator_facade(parts(iterators)) {}

  /// Converts as the bases do: from mutable iterators to constant ones, for example.
  IMPULSE_EITHER_SIDE
  template <class... Others>
    requires(sizeof...(Others) == sizeof...(Iterators) && (std::is_convertible_v<Others, Iterators> && ...))
  IMPULSE_HOST_DEVICE zip_iterator(const zip_iterator<tuple<Others...>>& other)
      : zip_iterator::iterator_facade(parts(other.get_iterator_tuple())) {}

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE reference operator*() const { return *this->position(); }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE reference operator[](detail::index n) const { return this->position()[n]; }

  /// The iterators that it holds.
  IMPULSE_EITHER_SIDE
  [[nodiscard]] IMPULSE_HOST_DEVICE iterator_tuple get_iterator_tuple() const { return this->position().as_tuple(); }

  IMPULSE_EITHER_SIDE
  [[nodiscard]] IMPULSE_HOST_DEVICE auto unwrapped() const {
    return this->position().template unwrap_as<zip_iterator<tuple<detail::unwrapped_t<Iterators>...>>>();
  }
};

template <class... Iterators>
zip_iterator(Iterators...) -> zip_iterator<tuple<Iterators...>>;

template <class... Iterators>
zip_iterator(tuple<Iterators...>) -> zip_iterator<tuple<Iterators...>>;

/// A `zip_iterator` over these iterators.
IMPULSE_EITHER_SIDE
template <class... Iterators>
IMPULSE_HOST_DEVICE zip_iterator<tuple<Iterators...>> make_zip_iterator(Iterators... iterators) {
  return zip_iterator<tuple<Iterators...>>(iterators...);
}

/// A `zip_iterator` over a tuple of iterators.
IMPULSE_EITHER_SIDE
template <class... Iterators>
IMPULSE_HOST_DEVICE zip_iterator<tuple<Iterators...>> make_zip_iterator(tuple<Iterators...> iterators) {
  return iterators;
}

}  // namespace impulse::inline IMPULSE_BUILD
