/// @file
/// A pair that device code can use: `cuda::std::pair` under nvcc, and `std::pair` everywhere else.
#pragma once

#include <impulse/detail/portable.h>

namespace impulse::inline IMPULSE_BUILD {

using detail::portable::get;
using detail::portable::make_pair;
using detail::portable::pair;
using detail::portable::swap;
using detail::portable::tuple_element;
using detail::portable::tuple_element_t;
using detail::portable::tuple_size;
using detail::portable::tuple_size_v;

}  // namespace impulse::inline IMPULSE_BUILD
