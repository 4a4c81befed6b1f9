// The serial back end inside a kernel. Device memory is at hand there, so a user's callable gets the elements
// themselves, as it does under `par`, and not the proxies through which the host reaches them.
#pragma once

#include <impulse/backend/seq/context.h>
#include <impulse/iterator/iterator_traits.h>

namespace impulse::inline IMPULSE_BUILD::detail::seq {

/// The primitives below hand elements to a callable. The others get it as a plain `context`.
struct kernel_context : context {};

IMPULSE_EITHER_SIDE
template <class... Arguments>
IMPULSE_HOST_DEVICE void transform_on(kernel_context& in_kernel, const Arguments&... arguments) {
  transform_on(static_cast<context&>(in_kernel), detail::unwrap(arguments)...);
}

IMPULSE_EITHER_SIDE
template <class... Arguments>
IMPULSE_HOST_DEVICE auto reduce_on(kernel_context& in_kernel, const Arguments&... arguments) {
  return reduce_on(static_cast<context&>(in_kernel), detail::unwrap(arguments)...);
}

IMPULSE_EITHER_SIDE
template <class... Arguments>
IMPULSE_HOST_DEVICE void scan_on(kernel_context& in_kernel, const Arguments&... arguments) {
  scan_on(static_cast<context&>(in_kernel), detail::unwrap(arguments)...);
}

IMPULSE_EITHER_SIDE
template <class... Arguments>
IMPULSE_HOST_DEVICE index select_on(kernel_context& in_kernel, const Arguments&... arguments) {
  return select_on(static_cast<context&>(in_kernel), detail::unwrap(arguments)...);
}

IMPULSE_EITHER_SIDE
template <class... Arguments>
IMPULSE_HOST_DEVICE index reduce_by_key_on(kernel_context& in_kernel, const Arguments&... arguments) {
  return reduce_by_key_on(static_cast<context&>(in_kernel), detail::unwrap(arguments)...);
}

IMPULSE_EITHER_SIDE
template <class... Arguments>
IMPULSE_HOST_DEVICE void sort_on(kernel_context& in_kernel, const Arguments&... arguments) {
  sort_on(static_cast<context&>(in_kernel), detail::unwrap(arguments)...);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::seq
