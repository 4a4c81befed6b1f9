/// @file
/// Makes a whole iterator of a few functions.
#pragma once

#include <impulse/iterator/iterator_traits.h>

namespace impulse::inline IMPULSE_BUILD {

template <class Derived, class Value, class System, class Traversal, class Reference, class Difference = std::ptrdiff_t>
class iterator_facade;

/// Befriend it, and the functions that `iterator_facade` calls can be private.
class iterator_core_access {
  template <class, class, class, class, class, class>
  friend class iterator_facade;

  IMPULSE_EITHER_SIDE
  template <class Iterator>
  IMPULSE_HOST_DEVICE static typename Iterator::reference read(const Iterator& at) {
    return at.dereference();
  }

  IMPULSE_EITHER_SIDE
  template <class Iterator>
  IMPULSE_HOST_DEVICE static void step_on(Iterator& at) {
    at.increment();
  }

  IMPULSE_EITHER_SIDE
  template <class Iterator>
  IMPULSE_HOST_DEVICE static void step_back(Iterator& at) {
    at.decrement();
  }

  IMPULSE_EITHER_SIDE
  template <class Iterator, class Difference>
  IMPULSE_HOST_DEVICE static void jump(Iterator& at, Difference n) {
    at.advance(n);
  }

  // Of a mutable iterator and a constant one, only the constant one can take the other as an argument.
  IMPULSE_EITHER_SIDE
  template <class A, class B>
  IMPULSE_HOST_DEVICE static bool same(const A& a, const B& b) {
    if constexpr (std::is_convertible_v<B, A>) {
      return a.equal(b);
    } else {
      return b.equal(a);
    }
  }

  IMPULSE_EITHER_SIDE
  template <class From, class To>
  IMPULSE_HOST_DEVICE static auto span(const From& from, const To& to) {
    if constexpr (std::is_convertible_v<To, From>) {
      return from.distance_to(to);
    } else {
      return -to.distance_to(from);
    }
  }
};

/// The base of your own iterator, `Derived`. It supplies the operators, and each needs one member of `Derived`:
///
/// | operators | member |
/// |---|---|
/// | `*` | `Reference dereference() const` |
/// | `++` | `void increment()` |
/// | `--` | `void decrement()` |
/// | `==`, `!=` | `bool equal(const Derived&) const` |
/// | `+`, `-`, `+=`, `-=`, `[]` | `void advance(Difference)` |
/// | `-` of two iterators, `<`, `>`, `<=`, `>=` | `Difference distance_to(const Derived&) const` |
///
/// `System` is a system tag, and `Traversal` a traversal tag or a category.
template <class Derived, class Value, class System, class Traversal, class Reference, class Difference>
class iterator_facade {
  using access = iterator_core_access;
  static constexpr bool jumps =
      std::is_same_v<typename detail::movement_t<Traversal>::category, std::random_access_iterator_tag>;

 public:
  using iterator_category = typename detail::movement_t<Traversal>::category;
  using value_type = std::remove_const_t<Value>;
  using reference = Reference;
  using pointer = void;
  using difference_type = Difference;

  static constexpr detail::space memory_space = detail::system_space<System>;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE Reference operator*() const { return access::read(self()); }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE Reference operator[](detail::index n) const
    requires jumps
  {
    return *(*this + n);
  }

  IMPULSE_HOST_DEVICE Derived& operator++() {
    access::step_on(self());
    return self();
  }

  IMPULSE_HOST_DEVICE Derived& operator--() {
    access::step_back(self());
    return self();
  }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE Derived operator++(int) {
    Derived before = self();
    ++*this;
    return before;
  }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE Derived operator--(int) {
    Derived before = self();
    --*this;
    return before;
  }

  IMPULSE_HOST_DEVICE Derived& operator+=(detail::index n)
    requires jumps
  {
    access::jump(self(), static_cast<Difference>(n));
    return self();
  }

  IMPULSE_HOST_DEVICE Derived& operator-=(detail::index n)
    requires jumps
  {
    return *this += -n;
  }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE Derived operator+(detail::index n) const
    requires jumps
  {
    Derived moved = self();
    moved += n;
    return moved;
  }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE Derived operator-(detail::index n) const
    requires jumps
  {
    return *this + -n;
  }

  IMPULSE_EITHER_SIDE
  friend IMPULSE_HOST_DEVICE Derived operator+(detail::index n, const iterator_facade& it) { return it + n; }

  template <class Other, class... Rest>
    requires jumps
  IMPULSE_HOST_DEVICE Difference operator-(const iterator_facade<Other, Rest...>& other) const {
    return static_cast<Difference>(access::span(static_cast<const Other&>(other), self()));
  }

  template <class Other, class... Rest>
  IMPULSE_HOST_DEVICE bool operator==(const iterator_facade<Other, Rest...>& other) const {
    return access::same(self(), static_cast<const Other&>(other));
  }

  template <class... Other>
  IMPULSE_HOST_DEVICE bool operator<(const iterator_facade<Other...>& other) const {
    return *this - other < 0;
  }

  template <class... Other>
  IMPULSE_HOST_DEVICE bool operator>(const iterator_facade<Other...>& other) const {
    return other < *this;
  }

  template <class... Other>
  IMPULSE_HOST_DEVICE bool operator<=(const iterator_facade<Other...>& other) const {
    return !(other < *this);
  }

  template <class... Other>
  IMPULSE_HOST_DEVICE bool operator>=(const iterator_facade<Other...>& other) const {
    return !(*this < other);
  }

 private:
  IMPULSE_HOST_DEVICE Derived& self() { return static_cast<Derived&>(*this); }
  IMPULSE_HOST_DEVICE const Derived& self() const { return static_cast<const Derived&>(*this); }
};

}  // namespace impulse::inline IMPULSE_BUILD
