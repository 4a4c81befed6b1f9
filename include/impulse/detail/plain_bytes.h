// Which types may be handled as raw memory.
#pragma once

#include <impulse/detail/portable.h>

#include <type_traits>

namespace impulse::inline IMPULSE_BUILD::detail {

/// A type whose bytes are all there is to it, so that copying them makes one.
template <class T>
concept plain_bytes = std::is_trivially_copy_constructible_v<T> && std::is_trivially_destructible_v<T>;

/// Whether assigning to raw memory makes a `T`. A user's own `operator=` may read what it replaces.
template <class T>
inline constexpr bool assignable_when_raw = std::is_trivially_copyable_v<T>;

/// Pairs and tuples have an `operator=` of their own, which only assigns their members.
template <class First, class Second>
inline constexpr bool assignable_when_raw<portable::pair<First, Second>> =
    assignable_when_raw<First> && assignable_when_raw<Second>;

template <class... Members>
inline constexpr bool assignable_when_raw<portable::tuple<Members...>> = (assignable_when_raw<Members> && ...);

}  // namespace impulse::inline IMPULSE_BUILD::detail
