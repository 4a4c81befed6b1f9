/// @file
/// One value, repeated.
#pragma once

#include <impulse/iterator/iterator_traits.h>

namespace impulse::inline IMPULSE_BUILD {

/// Yields the same value at every position. Positions have 64 bits, whatever `Index` is. `System` picks the policy of a
/// call that names none.
template <class T, class Index = use_default, class System = use_default>
class constant_iterator : public detail::iterator_facade<constant_iterator<T, Index, System>, detail::index, T, T,
                                                         detail::system_space<System>> {
 public:
  constant_iterator()
    requires std::is_default_constructible_v<T>
  = default;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE constexpr explicit constant_iterator(const T& value, detail::index start = 0)
      : constant_iterator::iterator_facade(start), value_(value) {}

  /// Converts from one that belongs to no system. Only the default `Index` converts to another, or a comparison could
  /// convert either operand.
  IMPULSE_EITHER_SIDE
  template <class OtherIndex, class OtherSystem>
    requires(detail::system_space<OtherSystem> == detail::space::neutral &&
             (std::same_as<OtherIndex, Index> || std::same_as<OtherIndex, use_default>))
  IMPULSE_HOST_DEVICE constexpr constant_iterator(const constant_iterator<T, OtherIndex, OtherSystem>& other)
      : constant_iterator(other.value(), other.base()) {}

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

  /// Its position.
  [[nodiscard]] IMPULSE_HOST_DEVICE constexpr detail::index base() const { return this->position(); }

 private:
  T value_{};
};

/// A `constant_iterator` of `value`, at the position `start`.
IMPULSE_EITHER_SIDE
template <class T, class Index = detail::index>
IMPULSE_HOST_DEVICE constexpr constant_iterator<T> make_constant_iterator(T value, Index start = 0) {
  return constant_iterator<T>(value, static_cast<detail::index>(start));
}

}  // namespace impulse::inline IMPULSE_BUILD
