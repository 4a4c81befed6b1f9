/// @file
/// The raw pointer behind a contiguous iterator.
#pragma once

#include <impulse/type_traits/is_contiguous_iterator.h>

namespace impulse::inline IMPULSE_BUILD {

/// The address of the element. It does not read it, so the iterator may be the end of its range.
IMPULSE_EITHER_SIDE
template <class Iterator>
IMPULSE_HOST_DEVICE auto unwrap_contiguous_iterator(Iterator at) {
  static_assert(is_contiguous_iterator_v<Iterator>, "impulse::unwrap_contiguous_iterator: this one is not contiguous");
  return detail::unwrap(at);
}

template <class Iterator>
using unwrap_contiguous_iterator_t = decltype(impulse::unwrap_contiguous_iterator(std::declval<Iterator>()));

template <class Iterator>
using try_unwrap_contiguous_iterator_t =
    std::conditional_t<is_contiguous_iterator_v<Iterator>, detail::unwrapped_t<Iterator>, Iterator>;

/// The address of the element if the iterator is contiguous, and else the iterator.
IMPULSE_EITHER_SIDE
template <class Iterator>
IMPULSE_HOST_DEVICE try_unwrap_contiguous_iterator_t<Iterator> try_unwrap_contiguous_iterator(Iterator at) {
  if constexpr (is_contiguous_iterator_v<Iterator>) {
    return detail::unwrap(at);
  } else {
    return at;
  }
}

}  // namespace impulse::inline IMPULSE_BUILD
