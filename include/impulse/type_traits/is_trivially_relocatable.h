/// @file
/// Whether an object can be moved by copying its bytes.
#pragma once

#include <impulse/tuple.h>
#include <impulse/type_traits/is_contiguous_iterator.h>

namespace impulse::inline IMPULSE_BUILD {

/// Specialise it as `true_type` for a type that survives a copy of its bytes, though it is not trivially copyable.
template <class T>
struct proclaim_trivially_relocatable : std::false_type {};

/// Whether `T` is trivially copyable, or proclaimed, or an array, pair or tuple of such types.
template <class T>
inline constexpr bool is_trivially_relocatable_v =
    std::is_trivially_copyable_v<T> || proclaim_trivially_relocatable<std::remove_all_extents_t<T>>::value;

template <class First, class Second>
struct proclaim_trivially_relocatable<pair<First, Second>>
    : std::bool_constant<is_trivially_relocatable_v<First> && is_trivially_relocatable_v<Second>> {};

template <class... Ts>
struct proclaim_trivially_relocatable<tuple<Ts...>> : std::bool_constant<(is_trivially_relocatable_v<Ts> && ...)> {};

template <class T>
using is_trivially_relocatable = std::bool_constant<is_trivially_relocatable_v<T>>;

/// Whether the bytes of a `From` make a `To`.
template <class From, class To>
inline constexpr bool is_trivially_relocatable_to_v = std::is_same_v<From, To> && is_trivially_relocatable_v<To>;

template <class From, class To>
using is_trivially_relocatable_to = std::bool_constant<is_trivially_relocatable_to_v<From, To>>;

/// Whether a copy from one iterator to the other is a copy of bytes.
template <class From, class To>
using is_indirectly_trivially_relocatable_to =
    std::bool_constant<is_contiguous_iterator_v<From> && is_contiguous_iterator_v<To> &&
                       is_trivially_relocatable_to_v<iterator_value_t<From>, iterator_value_t<To>>>;

}  // namespace impulse::inline IMPULSE_BUILD

/// At global scope, specialises `proclaim_trivially_relocatable` for a type of yours.
#define IMPULSE_PROCLAIM_TRIVIALLY_RELOCATABLE(...) \
  template <>                                       \
  struct impulse::proclaim_trivially_relocatable<__VA_ARGS__> : std::true_type {};
