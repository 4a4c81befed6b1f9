// How the loops convert, combine and write single elements.
#pragma once

#include <impulse/detail/assign.h>
#include <impulse/detail/portable.h>
#include <impulse/iterator/iterator_traits.h>

#include <type_traits>

namespace impulse::inline IMPULSE_BUILD::detail::seq {

/// `item` as a `T`. One that is a `T` already is passed on, not copied.
IMPULSE_EITHER_SIDE
template <class T, class Item>
IMPULSE_HOST_DEVICE decltype(auto) as(Item&& item) {
  if constexpr (std::is_same_v<std::remove_cvref_t<Item>, T>) {
    return portable::forward<Item>(item);
  } else {
    return static_cast<T>(portable::forward<Item>(item));
  }
}

/// Folds one more item into `sum`.
IMPULSE_EITHER_SIDE
template <class Accumulator, class Item, class Operator>
IMPULSE_HOST_DEVICE void absorb(Accumulator& sum, Item&& item, Operator& op) {
  sum = static_cast<Accumulator>(op(portable::move(sum), seq::as<Accumulator>(portable::forward<Item>(item))));
}

/// `*output = item`. The caller chose both types, so a narrowing between numbers is no cause for a warning.
IMPULSE_EITHER_SIDE
template <class Output, class Item>
IMPULSE_HOST_DEVICE void write(Output&& output, Item&& item) {
  using value = iterator_value_t<std::remove_cvref_t<Output>>;
  if constexpr (std::is_arithmetic_v<value> && std::is_arithmetic_v<std::remove_cvref_t<Item>>) {
    *output = static_cast<value>(item);
  } else {
    detail::assign(*output, portable::forward<Item>(item));
  }
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::seq
