/// @file
/// A tuple that device code can use: `cuda::std::tuple` under nvcc, and `std::tuple` everywhere else.
#pragma once

#include <impulse/pair.h>

namespace impulse::inline IMPULSE_BUILD {

using detail::portable::forward_as_tuple;
using detail::portable::ignore;
using detail::portable::make_tuple;
using detail::portable::tie;
using detail::portable::tuple;
using detail::portable::tuple_cat;

}  // namespace impulse::inline IMPULSE_BUILD
