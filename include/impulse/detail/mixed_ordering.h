// `ordering`, for an algorithm that compares things of two types.
#pragma once

#include <impulse/detail/ordering.h>

namespace impulse::inline IMPULSE_BUILD::detail {

/// The number that a `T` is or stands for, as a `device_reference` does. Else `T`.
template <class T>
struct number_behind : std::type_identity<T> {};

template <class T>
  requires std::is_arithmetic_v<typename T::value_type> && requires(const T proxy) {
    { *&proxy } -> std::same_as<T>;
  }
struct number_behind<T> : std::type_identity<typename T::value_type> {};

/// The type in which `Compare` compares two numbers, whose common type is `Common`.
template <class Compare, class Common>
struct compared_as : std::type_identity<Common> {};

template <template <class> class Comparator, number Operand, class Common>
struct compared_as<Comparator<Operand>, Common> : std::type_identity<Operand> {};

template <class Key, bool Descending>
struct converting_order {
  IMPULSE_EITHER_SIDE
  template <class A, class B>
  IMPULSE_HOST_DEVICE bool operator()(const A& a, const B& b) const {
    return number_order<Key, Descending>{}(static_cast<Key>(a), static_cast<Key>(b));
  }
};

/// `less` and `greater` on numbers convert them as they always do, and then give NaNs their place.
IMPULSE_EITHER_SIDE
template <class A, class B, class Compare>
IMPULSE_HOST_DEVICE auto mixed_ordering([[maybe_unused]] const Compare& compare) {
  using a = typename number_behind<A>::type;
  using b = typename number_behind<B>::type;
  if constexpr (std::is_arithmetic_v<a> && std::is_arithmetic_v<b>) {
    using key = typename compared_as<Compare, std::common_type_t<a, b>>::type;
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
