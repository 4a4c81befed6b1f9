// The operators that Impulse's own iterators share.
#pragma once

#include <impulse/detail/iterator_space.h>

namespace impulse::inline IMPULSE_BUILD::detail {

/// Makes an iterator of a `Position` and of `Derived::operator[]`, which reads at an offset from it. A random-access
/// position needs only `+=` and `-`. Any other needs `++`, `==` and perhaps `--`, and `Derived` has its own `*`.
template <class Derived, class Position, class Value, class Reference, space Space,
          class Category = std::random_access_iterator_tag>
class iterator_facade {
  static constexpr bool jumps = std::is_same_v<Category, std::random_access_iterator_tag>;

 public:
  using iterator_category = Category;
  using value_type = Value;
  using reference = Reference;
  using pointer = void;
  using difference_type = index;

  static constexpr space memory_space = Space;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE constexpr Reference operator*() const { return static_cast<const Derived&>(*this)[0]; }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE constexpr Derived& operator+=(index n)
    requires jumps
  {
    position_ += n;
    return static_cast<Derived&>(*this);
  }

  IMPULSE_HOST_DEVICE constexpr Derived& operator-=(index n)
    requires jumps
  {
    return *this += -n;
  }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE constexpr Derived& operator++() {
    if constexpr (jumps) {
      position_ += 1;
    } else {
      ++position_;
    }
    return static_cast<Derived&>(*this);
  }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE constexpr Derived& operator--() {
    if constexpr (jumps) {
      position_ += -1;
    } else {
      --position_;
    }
    return static_cast<Derived&>(*this);
  }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE constexpr Derived operator++(int) {
    Derived before = static_cast<Derived&>(*this);
    ++*this;
    return before;
  }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE constexpr Derived operator--(int) {
    Derived before = static_cast<Derived&>(*this);
    --*this;
    return before;
  }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE constexpr Derived operator+(index n) const
    requires jumps
  {
    Derived moved = static_cast<const Derived&>(*this);
    moved += n;
    return moved;
  }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE constexpr Derived operator-(index n) const
    requires jumps
  {
    return *this + -n;
  }

  IMPULSE_EITHER_SIDE
  friend IMPULSE_HOST_DEVICE constexpr Derived operator+(index n, const Derived& it) { return it + n; }

  // These are friends so that either operand may convert, as a mutable iterator does to a constant one.
  IMPULSE_EITHER_SIDE
  friend IMPULSE_HOST_DEVICE constexpr index operator-(const Derived& a, const Derived& b)
    requires jumps
  {
    return a.position_ - b.position_;
  }

  IMPULSE_EITHER_SIDE
  friend IMPULSE_HOST_DEVICE constexpr bool operator==(const Derived& a, const Derived& b) {
    if constexpr (jumps && std::is_class_v<Position>) {
      return a - b == 0;
    } else {
      return a.position_ == b.position_;
    }
  }

  friend IMPULSE_HOST_DEVICE constexpr bool operator<(const Derived& a, const Derived& b) {
    if constexpr (std::is_class_v<Position>) {
      return a - b < 0;
    } else {
      return a.position_ < b.position_;
    }
  }

  friend IMPULSE_HOST_DEVICE constexpr bool operator>(const Derived& a, const Derived& b) { return b < a; }
  friend IMPULSE_HOST_DEVICE constexpr bool operator<=(const Derived& a, const Derived& b) { return !(b < a); }
  friend IMPULSE_HOST_DEVICE constexpr bool operator>=(const Derived& a, const Derived& b) { return !(a < b); }

 protected:
  iterator_facade()
    requires std::is_default_constructible_v<Position>
  = default;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE constexpr explicit iterator_facade(const Position& position) : position_(position) {}

  [[nodiscard]] IMPULSE_HOST_DEVICE constexpr const Position& position() const { return position_; }

 private:
  Position position_{};
};

}  // namespace impulse::inline IMPULSE_BUILD::detail
