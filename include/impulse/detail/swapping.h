#pragma once

#include <impulse/detail/portable.h>

namespace impulse::inline IMPULSE_BUILD::detail {

/// Exchanges the elements behind two references, which may be proxies.
template <class T>
struct swap_elements {
  IMPULSE_EITHER_SIDE
  template <class A, class B>
  IMPULSE_HOST_DEVICE void operator()(A&& a, B&& b) const {
    if constexpr (std::is_lvalue_reference_v<A> && std::is_same_v<A, B>) {
      using portable::swap;
      swap(a, b);
    } else {
      T held = a;
      portable::forward<A>(a) = b;
      portable::forward<B>(b) = portable::move(held);
    }
  }
};

}  // namespace impulse::inline IMPULSE_BUILD::detail
