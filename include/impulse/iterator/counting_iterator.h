/// @file
/// A sequence of rising values that takes no memory.
#pragma once

#include <impulse/iterator/iterator_facade.h>

#include <cstdint>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

/// The steps are kept apart from the start, so that a range of floats keeps its length past their precision.
template <class T>
struct counter {
  T start{};
  index steps = 0;

  counter() = default;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE constexpr explicit counter(const T& first) : start(first) {}

  IMPULSE_EITHER_SIDE
  [[nodiscard]] IMPULSE_HOST_DEVICE constexpr T after(index n) const {
    if constexpr (std::is_floating_point_v<T>) {
      return start + static_cast<T>(steps + n);
    } else {
      return start + (steps + n);
    }
  }

  IMPULSE_HOST_DEVICE constexpr void operator+=(index n) { steps += n; }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE constexpr index operator-(const counter& other) const {
    return static_cast<index>(start - other.start) + (steps - other.steps);
  }
};

/// Integers count in 64 bits, so that a range keeps its length when its values wrap. The compiler narrows the sum.
template <std::integral T>
  requires(sizeof(T) <= sizeof(index))
struct counter<T> {
  std::uint64_t count = 0;

  counter() = default;
  IMPULSE_HOST_DEVICE constexpr explicit counter(T first) : count(static_cast<std::uint64_t>(first)) {}

  [[nodiscard]] IMPULSE_HOST_DEVICE constexpr T after(index n) const {
    return static_cast<T>(count + static_cast<std::uint64_t>(n));
  }

  IMPULSE_HOST_DEVICE constexpr void operator+=(index n) { count += static_cast<std::uint64_t>(n); }

  IMPULSE_HOST_DEVICE constexpr index operator-(const counter& other) const {
    return static_cast<index>(count - other.count);
  }
};

}  // namespace detail

/// Yields `first`, `first + 1`, and so on. Distances have 64 bits, whatever `T` is.
template <class T>
class counting_iterator
    : public detail::iterator_facade<counting_iterator<T>, detail::counter<T>, T, T, detail::space::neutral> {
 public:
  counting_iterator() = default;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE constexpr explicit counting_iterator(T first)
      : counting_iterator::iterator_facade(detail::counter<T>(first)) {}

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE constexpr T operator[](detail::index n) const { return this->position().after(n); }

  /// The current value.
  IMPULSE_EITHER_SIDE
  [[nodiscard]] IMPULSE_HOST_DEVICE constexpr T base() const { return **this; }
};

/// A `counting_iterator` that starts at `first`.
IMPULSE_EITHER_SIDE
template <class T>
IMPULSE_HOST_DEVICE constexpr counting_iterator<T> make_counting_iterator(T first) {
  return counting_iterator<T>(first);
}

}  // namespace impulse::inline IMPULSE_BUILD
