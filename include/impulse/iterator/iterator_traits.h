/// @file
/// What an iterator holds, and where.
#pragma once

#include <impulse/detail/unwrap.h>

namespace impulse::inline IMPULSE_BUILD {

using std::iterator_traits;

template <class Iterator>
using iterator_value_t = typename std::iterator_traits<Iterator>::value_type;

template <class Iterator>
using iterator_reference_t = typename std::iterator_traits<Iterator>::reference;

template <class Iterator>
using iterator_pointer_t = typename std::iterator_traits<Iterator>::pointer;

template <class Iterator>
using iterator_difference_t = typename std::iterator_traits<Iterator>::difference_type;

/// `host_system_tag`, `device_system_tag` or `any_system_tag`.
template <class Iterator>
using iterator_system_t =
    detail::system_tag<std::is_pointer_v<Iterator> ? detail::space::host : detail::space_of<Iterator>>;

/// One of the traversal tags.
template <class Iterator>
using iterator_traversal_t = typename detail::movement_t<detail::own_category_t<Iterator>>::traversal;

/// Its `type` is `iterator_value_t`.
template <class Iterator>
using iterator_value = std::type_identity<iterator_value_t<Iterator>>;

/// Its `type` is `iterator_reference_t`.
template <class Iterator>
using iterator_reference = std::type_identity<iterator_reference_t<Iterator>>;

/// Its `type` is `iterator_pointer_t`.
template <class Iterator>
using iterator_pointer = std::type_identity<iterator_pointer_t<Iterator>>;

/// Its `type` is `iterator_difference_t`.
template <class Iterator>
using iterator_difference = std::type_identity<iterator_difference_t<Iterator>>;

/// Its `type` is `iterator_system_t`.
template <class Iterator>
using iterator_system = std::type_identity<iterator_system_t<Iterator>>;

/// Its `type` is `iterator_traversal_t`.
template <class Iterator>
using iterator_traversal = std::type_identity<iterator_traversal_t<Iterator>>;

}  // namespace impulse::inline IMPULSE_BUILD
