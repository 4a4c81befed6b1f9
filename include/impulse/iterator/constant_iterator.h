/// @file
/// One value, repeated.
#pragma once

#include <impulse/iterator/iterator_facade.h>

namespace impulse::inline IMPULSE_BUILD {

/// Yields the same value at every position.
template <class T>
class constant_iterator
    : public detail::iterator_facade<constant_iterator<T>, detail::index, T, T, detail::space::neutral> {
 public:
  constant_iterator()
    requires std::is_default_constructible_v<T>
  = default;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE constexpr explicit constant_iterator(const T& value, detail::index start = 0)
      : constant_iterator::iterator_facade(start), value_(value) {}

  // Spelled out only to tell nvcc that `T` may be a type of the host, as in a `fill` of strings.
  IMPULSE_EITHER_SIDE
  constant_iterator(const constant_iterator&) = default;
  IMPULSE_EITHER_SIDE
  constant_iterator& operator=(const constant_iterator&) = default;
  IMPULSE_EITHER_SIDE
  ~constant_iterator() = default;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE constexpr T operator[](detail::index /*unused*/) const { return value_; }

  /// The value that it yields.
  [[nodiscard]] IMPULSE_HOST_DEVICE constexpr const T& value() const { return value_; }

 private:
  T value_{};
};

/// A `constant_iterator` of `value`, at the position `start`.
IMPULSE_EITHER_SIDE
template <class T>
IMPULSE_HOST_DEVICE constexpr constant_iterator<T> make_constant_iterator(T value, detail::index start = 0) {
  return constant_iterator<T>(value, start);
}

}  // namespace impulse::inline IMPULSE_BUILD
