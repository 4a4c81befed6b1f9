/// @file
/// Whether an iterator's elements lie side by side.
#pragma once

#include <impulse/iterator/iterator_traits.h>
#include <impulse/type_traits/logical_metafunctions.h>

namespace impulse::inline IMPULSE_BUILD {

/// Whether algorithms can work on a raw pointer in its place.
template <class Iterator>
inline constexpr bool is_contiguous_iterator_v = std::is_pointer_v<detail::unwrapped_t<Iterator>>;

template <class Iterator>
using is_contiguous_iterator = std::bool_constant<is_contiguous_iterator_v<Iterator>>;

}  // namespace impulse::inline IMPULSE_BUILD

/// At global scope, specialises `proclaim_contiguous_iterator` for an iterator of yours.
#define IMPULSE_PROCLAIM_CONTIGUOUS_ITERATOR(...) \
  template <>                                     \
  struct impulse::proclaim_contiguous_iterator<__VA_ARGS__> : std::true_type {};
