// The comparator that an algorithm really uses for the one that the user passed.
#pragma once

#include <impulse/backend/number_order.h>
#include <impulse/detail/one_of.h>
#include <impulse/detail/result_of.h>
#include <impulse/functional/function_objects.h>

#include <functional>

namespace impulse::inline IMPULSE_BUILD::detail {

template <class Compare, class Key>
concept ascending = one_of<Compare, Key, less, std::less>;

template <class Compare, class Key>
concept descending = one_of<Compare, Key, greater, std::greater>;

template <class Compare, class Key>
concept orders = hides_result<Compare>::value || std::is_invocable_r_v<bool, Compare&, Key&, Key&>;

/// `less` and `greater` on numbers become a `number_order`, which gives NaNs a place and lets a sort use the bits.
IMPULSE_EITHER_SIDE
template <class Key, class Compare>
IMPULSE_HOST_DEVICE auto ordering([[maybe_unused]] const Compare& compare) {
  if constexpr (std::is_arithmetic_v<Key> && (ascending<Compare, Key> || descending<Compare, Key>)) {
    return number_order<Key, descending<Compare, Key>>{};
  } else {
    return compare;
  }
}

}  // namespace impulse::inline IMPULSE_BUILD::detail
