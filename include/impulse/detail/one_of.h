#pragma once

#include <impulse/detail/config.h>

#include <concepts>

namespace impulse::inline IMPULSE_BUILD::detail {

/// Whether `Function` is one of the known function objects, for `T` itself or for any type.
template <class Function, class T, template <class> class... Known>
concept one_of = ((std::same_as<Function, Known<T>> || std::same_as<Function, Known<void>>) || ...);

}  // namespace impulse::inline IMPULSE_BUILD::detail
