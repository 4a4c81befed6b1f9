#pragma once

#include <impulse/detail/config.h>

#include <concepts>
#include <cstdint>

namespace impulse::inline IMPULSE_BUILD::detail {

inline constexpr index greatest_index = static_cast<index>(~std::uint64_t{0} >> 1);

/// An output that keeps no more than 32 bits of a count or a position, so that no more need be computed.
template <class T>
concept narrow_integer = std::integral<T> && sizeof(T) <= 4;

/// The `index` from zero up that is nearest to a user's offset, length or count.
template <class Integer>
struct nearest_index {
  IMPULSE_HOST_DEVICE index operator()(Integer value) const {
    return value > 0 ? static_cast<index>(lesser<std::uint64_t>(static_cast<std::uint64_t>(value), greatest_index)) : 0;
  }
};

}  // namespace impulse::inline IMPULSE_BUILD::detail
