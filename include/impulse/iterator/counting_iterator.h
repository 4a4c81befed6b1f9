/// @file
/// A sequence of rising values that takes no memory.
#pragma once

#include <impulse/iterator/iterator_traits.h>

#include <cstdint>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

/// The steps are kept apart from the start, so that a range of floats keeps its length past their precision.
template <class T>
struct counter {
  T start{};
  index steps = 0;

  counter()
    requires std::is_default_constructible_v<T>
  = default;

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

/// Yields `first`, `first + 1`, and so on. It has random access and 64-bit distances, whatever the other arguments are.
/// `System` picks the policy of a call that names none.
template <class T, class System = use_default, class Traversal = use_default, class Difference = use_default>
class counting_iterator : public detail::iterator_facade<counting_iterator<T, System, Traversal, Difference>,
                                                         detail::counter<T>, T, T, detail::system_space<System>> {
 public:
  counting_iterator() = default;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE constexpr explicit counting_iterator(T first)
      : counting_iterator::iterator_facade(detail::counter<T>(first)) {}

  /// Converts from one that belongs to no system.
  IMPULSE_EITHER_SIDE
  template <class OtherSystem>
    requires(detail::system_space<OtherSystem> == detail::space::neutral)
  IMPULSE_HOST_DEVICE constexpr counting_iterator(const counting_iterator<T, OtherSystem, Traversal, Difference>& other)
      : counting_iterator::iterator_facade(other.position()) {}

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE constexpr T operator[](detail::index n) const { return this->position().after(n); }

  /// The current value.
  IMPULSE_EITHER_SIDE
  [[nodiscard]] IMPULSE_HOST_DEVICE constexpr T base() const { return **this; }

 private:
  template <class, class, class, class>
  friend class counting_iterator;
};

/// A `counting_iterator` that starts at `first`.
IMPULSE_EITHER_SIDE
template <class T>
IMPULSE_HOST_DEVICE constexpr counting_iterator<T> make_counting_iterator(T first) {
  return counting_iterator<T>(first);
}

}  // namespace impulse::inline IMPULSE_BUILD
