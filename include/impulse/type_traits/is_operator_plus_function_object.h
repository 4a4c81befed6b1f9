/// @file
/// Whether a function object is a plain sum.
#pragma once

#include <impulse/detail/instance_of.h>
#include <impulse/functional/function_objects.h>

#include <functional>

namespace impulse::inline IMPULSE_BUILD {

/// Whether `T` is a `plus`, ours or the standard's.
template <class T>
inline constexpr bool is_operator_plus_function_object_v =
    detail::instance_of<T, plus> || detail::instance_of<T, std::plus>;

template <class T>
using is_operator_plus_function_object = std::bool_constant<is_operator_plus_function_object_v<T>>;

}  // namespace impulse::inline IMPULSE_BUILD
