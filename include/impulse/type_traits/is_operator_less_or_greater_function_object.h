/// @file
/// Whether a function object is a plain comparison.
#pragma once

#include <impulse/detail/instance_of.h>
#include <impulse/functional/function_objects.h>

#include <functional>

namespace impulse::inline IMPULSE_BUILD {

/// Whether `T` is a `less`, ours or the standard's.
template <class T>
inline constexpr bool is_operator_less_function_object_v =
    detail::instance_of<T, less> || detail::instance_of<T, std::less>;

template <class T>
using is_operator_less_function_object = std::bool_constant<is_operator_less_function_object_v<T>>;

/// Whether `T` is a `greater`, ours or the standard's.
template <class T>
inline constexpr bool is_operator_greater_function_object_v =
    detail::instance_of<T, greater> || detail::instance_of<T, std::greater>;

template <class T>
using is_operator_greater_function_object = std::bool_constant<is_operator_greater_function_object_v<T>>;

/// Whether `T` is either.
template <class T>
inline constexpr bool is_operator_less_or_greater_function_object_v =
    is_operator_less_function_object_v<T> || is_operator_greater_function_object_v<T>;

template <class T>
using is_operator_less_or_greater_function_object =
    std::bool_constant<is_operator_less_or_greater_function_object_v<T>>;

}  // namespace impulse::inline IMPULSE_BUILD
