/// @file
/// Every n-th element of a range.
#pragma once

#include <impulse/iterator/iterator_traits.h>

namespace impulse::inline IMPULSE_BUILD {

/// Holds a stride that is known only at run time.
template <class T>
struct runtime_value {
  T value;
};

template <class T>
IMPULSE_HOST_DEVICE runtime_value(T) -> runtime_value<T>;

/// Holds a stride that is a constant.
template <auto Value>
struct compile_time_value {
  static constexpr auto value = Value;
};

namespace detail {

/// The steps are kept apart from the start, because the end of a strided range may lie far beyond its array.
template <class Iterator, class Stride>
struct strides {
  Iterator start;
  index steps;
  Stride stride;

  [[nodiscard]] IMPULSE_HOST_DEVICE index length() const { return static_cast<index>(stride.value); }

  IMPULSE_HOST_DEVICE void operator+=(index n) { steps += n; }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE index operator-(const strides& other) const {
    const index apart = start - other.start;
    return (apart == 0 ? 0 : apart / length()) + (steps - other.steps);
  }
};

}  // namespace detail

/// Yields `base[0]`, `base[stride]`, `base[2 * stride]` and so on: a column of a matrix, for example. `Stride` is a
/// `runtime_value` or a `compile_time_value`, and may be negative.
template <class Iterator, class Stride>
class strided_iterator : public detail::iterator_facade<strided_iterator<Iterator, Stride>,
                                                        detail::strides<Iterator, Stride>, iterator_value_t<Iterator>,
                                                        iterator_reference_t<Iterator>, detail::space_of<Iterator>> {
 public:
  strided_iterator() = default;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE explicit strided_iterator(Iterator start, Stride step = {})
      : strided_iterator::iterator_facade(detail::strides<Iterator, Stride>{start, 0, step}) {}

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE iterator_reference_t<Iterator> operator[](detail::index n) const {
    const auto& at = this->position();
    return at.start[(at.steps + n) * at.length()];
  }

  /// Its position in the range that it adapts.
  IMPULSE_EITHER_SIDE
  [[nodiscard]] IMPULSE_HOST_DEVICE Iterator base() const {
    const auto& at = this->position();
    return at.start + at.steps * at.length();
  }

  /// How far its base moves at each step.
  [[nodiscard]] IMPULSE_HOST_DEVICE auto stride() const { return this->position().stride.value; }

  IMPULSE_EITHER_SIDE
  [[nodiscard]] IMPULSE_HOST_DEVICE auto unwrapped() const {
    const auto& at = this->position();
    return strided_iterator<detail::unwrapped_t<Iterator>, Stride>(detail::unwrap(at.start), at.stride) + at.steps;
  }
};

/// A `strided_iterator` whose first element is `*start`.
IMPULSE_EITHER_SIDE
template <class Iterator, std::integral Stride>
IMPULSE_HOST_DEVICE auto make_strided_iterator(Iterator start, Stride stride) {
  return strided_iterator<Iterator, runtime_value<Stride>>(start, {stride});
}

/// The same, with a constant stride.
IMPULSE_EITHER_SIDE
template <auto Stride, class Iterator>
IMPULSE_HOST_DEVICE auto make_strided_iterator(Iterator start) {
  return strided_iterator<Iterator, compile_time_value<Stride>>(start);
}

}  // namespace impulse::inline IMPULSE_BUILD
