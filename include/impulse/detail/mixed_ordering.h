// `ordering`, for an algorithm that compares things of two types.
#pragma once

#include <impulse/detail/ordering.h>

namespace impulse::inline IMPULSE_BUILD::detail {

/// The type in which `Compare` compares two numbers, whose common type is `Common`.
template <class Compare, class Common>
struct compared_as : std::type_identity<Common> {};

template <template <class> class Comparator, number Operand, class Common>
struct compared_as<Comparator<Operand>, Common> : std::type_identity<Operand> {};

template <class Key, bool Descending>
struct converting_order {
  template <class A, class B>
  IMPULSE_HOST_DEVICE bool operator()(const A& a, const B& b) const {
    return number_order<Key, Descending>{}(static_cast<Key>(a), static_cast<Key>(b));
  }
};

/// `less` and `greater` on numbers convert them as they always do, and then give NaNs their place.
IMPULSE_EITHER_SIDE
template <class A, class B, class Compare>
IMPULSE_HOST_DEVICE auto mixed_ordering([[maybe_unused]] const Compare& compare) {
  if constexpr (std::is_arithmetic_v<A> && std::is_arithmetic_v<B>) {
    using key = typename compared_as<Compare, std::common_type_t<A, B>>::type;
    if constexpr (ascending<Compare, key> || descending<Compare, key>) {
      return converting_order<key, descending<Compare, key>>{};
    } else {
      return compare;
    }
  } else {
    return compare;
  }
}

/// Whether `Compare` can say if an `A` comes before a `B`.
template <class Compare, class A, class B>
concept compares = hides_result<Compare>::value || std::is_invocable_v<Compare&, A&, B&>;

}  // namespace impulse::inline IMPULSE_BUILD::detail
