/// @file
/// Whether a type is a policy.
#pragma once

#include <impulse/execution_policy.h>

namespace impulse::inline IMPULSE_BUILD {

/// The concept `execution_policy`, as a trait.
template <class T>
inline constexpr bool is_execution_policy_v = execution_policy<T>;

template <class T>
using is_execution_policy = std::bool_constant<is_execution_policy_v<T>>;

}  // namespace impulse::inline IMPULSE_BUILD
