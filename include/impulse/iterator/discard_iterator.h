/// @file
/// An output that keeps nothing.
#pragma once

#include <impulse/iterator/iterator_traits.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

/// The element of a `discard_iterator`. Anything converts to it, so that it can stand in the tuple of a zip.
struct discarded {
  discarded() = default;

  template <class T>
  IMPULSE_HOST_DEVICE constexpr discarded(const T& /*unused*/) {}

  template <class T>
  IMPULSE_HOST_DEVICE constexpr discarded& operator=(const T& /*unused*/) {
    return *this;
  }

  template <class T>
  IMPULSE_HOST_DEVICE constexpr const discarded& operator=(const T& /*unused*/) const {
    return *this;
  }
};

}  // namespace detail

/// Ignores whatever is written through it, but keeps its position, so it still counts an algorithm's outputs.
template <class System = use_default>
class discard_iterator : public detail::iterator_facade<discard_iterator<System>, detail::index, detail::discarded,
                                                        detail::discarded, detail::system_space<System>> {
 public:
  discard_iterator() = default;
  IMPULSE_HOST_DEVICE constexpr explicit discard_iterator(detail::index start)
      : discard_iterator::iterator_facade(start) {}

  /// Converts from one that belongs to no system.
  template <class OtherSystem>
    requires(detail::system_space<OtherSystem> == detail::space::neutral)
  IMPULSE_HOST_DEVICE constexpr discard_iterator(const discard_iterator<OtherSystem>& other)
      : discard_iterator(other.base()) {}

  IMPULSE_HOST_DEVICE constexpr detail::discarded operator[](detail::index /*unused*/) const { return {}; }

  /// Its position.
  [[nodiscard]] IMPULSE_HOST_DEVICE constexpr detail::index base() const { return this->position(); }
};

/// A `discard_iterator` at the position `start`.
IMPULSE_HOST_DEVICE constexpr discard_iterator<> make_discard_iterator(detail::index start = 0) {
  return discard_iterator<>(start);
}

}  // namespace impulse::inline IMPULSE_BUILD
