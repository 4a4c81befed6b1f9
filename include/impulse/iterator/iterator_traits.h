/// @file
/// What an iterator holds, and where.
#pragma once

#include <impulse/detail/config.h>

#include <concepts>
#include <iterator>
#include <memory>
#include <type_traits>

namespace impulse::inline IMPULSE_BUILD {

using std::iterator_traits;

template <class Iterator>
using iterator_value_t = typename std::iterator_traits<Iterator>::value_type;

template <class Iterator>
using iterator_reference_t = typename std::iterator_traits<Iterator>::reference;

template <class Iterator>
using iterator_difference_t = typename std::iterator_traits<Iterator>::difference_type;

namespace detail {

template <class T>
concept iterator = requires { typename std::iterator_traits<T>::iterator_category; };

template <class T>
concept random_access = iterator<T> && requires(const T it, index n) {
  it + n;
  it[n];
};

/// Where elements live. It picks the policy of a call that names none, and the direction of a copy. The values are
/// bits, so that the space of a zip is the union of its parts'.
enum class space : unsigned {
  neutral = 0,  ///< computed, not stored
  host = 1,     ///< which is all that a raw pointer can be taken for
  device = 2,
  mixed = 3,
};

/// An iterator says where it points with `static constexpr detail::space memory_space`.
template <class Iterator>
constexpr space own_space() {
  if constexpr (requires { Iterator::memory_space; }) {
    return Iterator::memory_space;
  } else {
    return iterator<Iterator> ? space::host : space::neutral;
  }
}

template <class... Iterators>
inline constexpr space space_of = static_cast<space>((0U | ... | static_cast<unsigned>(own_space<Iterators>())));

/// The cheapest form of an iterator, for code that runs where its elements live: a raw pointer for contiguous memory,
/// and an adaptor over unwrapped bases, which the adaptor builds in its `unwrapped()`. Anything else is left as it is.
IMPULSE_EITHER_SIDE
template <class T>
IMPULSE_HOST_DEVICE auto unwrap(const T& item) {
  if constexpr (requires { item.unwrapped(); }) {
    return item.unwrapped();
  } else if constexpr (std::is_class_v<T> && iterator<T>) {
    if constexpr (std::contiguous_iterator<T>) {
      return std::to_address(item);
    } else {
      return item;
    }
  } else {
    return item;
  }
}

template <class T>
using unwrapped_t = decltype(detail::unwrap(std::declval<const T&>()));

}  // namespace detail
}  // namespace impulse::inline IMPULSE_BUILD
