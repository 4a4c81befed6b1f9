/// @file
/// A tuple that device code can use: `cuda::std::tuple` under nvcc, and `std::tuple` everywhere else.
#pragma once

#include <impulse/pair.h>

#if defined(IMPULSE_CUDA)
#include <impulse/iterator/zip_reference.h>
#endif

namespace impulse::inline IMPULSE_BUILD {

using detail::portable::forward_as_tuple;
using detail::portable::ignore;
using detail::portable::tuple;
using detail::portable::tuple_cat;

#if defined(IMPULSE_CUDA)
/// A tuple of copies of its arguments. The constraint only ranks it above `std::make_tuple`, which an unqualified call
/// also finds when it is given the iterators of a `host_vector`.
IMPULSE_EITHER_SIDE
template <class... Ts>
  requires true
IMPULSE_HOST_DEVICE constexpr auto make_tuple(Ts&&... values) {
  return detail::portable::make_tuple(static_cast<Ts&&>(values)...);
}

/// A tuple of references to its arguments. Unlike libcu++'s, it can be assigned what a `zip_iterator` yields.
template <class... Ts>
IMPULSE_HOST_DEVICE detail::zip_reference<Ts&...> tie(Ts&... targets) {
  return detail::zip_reference<Ts&...>(targets...);
}
#else
using std::make_tuple;
using std::tie;
#endif

}  // namespace impulse::inline IMPULSE_BUILD
