/// @file
/// Function objects for host and device code. Each `f<T>` takes operands of type `T`, and `f<>` takes any.
#pragma once

#include <impulse/detail/config.h>

#include <type_traits>

// Mixing operand types is the caller's choice, and as with the standard function objects it draws no warning here.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wfloat-conversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wsign-compare"

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

/// A transparent function object, held to one type of operand.
template <class Transparent, class T, class Result = T>
struct typed_unary {
  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE constexpr Result operator()(const T& a) const { return static_cast<Result>(Transparent{}(a)); }
};

template <class Transparent, class T, class Result = T>
struct typed_binary {
  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE constexpr Result operator()(const T& a, const T& b) const {
    return static_cast<Result>(Transparent{}(a, b));
  }
};

}  // namespace detail

/// `a + b`.
template <class T = void>
struct plus : detail::typed_binary<plus<void>, T> {};

template <>
struct plus<void> {
  using is_transparent = void;

  IMPULSE_EITHER_SIDE
  template <class A, class B>
  IMPULSE_HOST_DEVICE constexpr auto operator()(const A& a, const B& b) const -> decltype(a + b) {
    return a + b;
  }
};

/// `a - b`.
template <class T = void>
struct minus : detail::typed_binary<minus<void>, T> {};

template <>
struct minus<void> {
  using is_transparent = void;

  IMPULSE_EITHER_SIDE
  template <class A, class B>
  IMPULSE_HOST_DEVICE constexpr auto operator()(const A& a, const B& b) const -> decltype(a - b) {
    return a - b;
  }
};

/// `a * b`.
template <class T = void>
struct multiplies : detail::typed_binary<multiplies<void>, T> {};

template <>
struct multiplies<void> {
  using is_transparent = void;

  IMPULSE_EITHER_SIDE
  template <class A, class B>
  IMPULSE_HOST_DEVICE constexpr auto operator()(const A& a, const B& b) const -> decltype(a * b) {
    return a * b;
  }
};

/// `a / b`.
template <class T = void>
struct divides : detail::typed_binary<divides<void>, T> {};

template <>
struct divides<void> {
  using is_transparent = void;

  IMPULSE_EITHER_SIDE
  template <class A, class B>
  IMPULSE_HOST_DEVICE constexpr auto operator()(const A& a, const B& b) const -> decltype(a / b) {
    return a / b;
  }
};

/// `a % b`.
template <class T = void>
struct modulus : detail::typed_binary<modulus<void>, T> {};

template <>
struct modulus<void> {
  using is_transparent = void;

  IMPULSE_EITHER_SIDE
  template <class A, class B>
  IMPULSE_HOST_DEVICE constexpr auto operator()(const A& a, const B& b) const -> decltype(a % b) {
    return a % b;
  }
};

/// `-a`.
template <class T = void>
struct negate : detail::typed_unary<negate<void>, T> {};

template <>
struct negate<void> {
  using is_transparent = void;

  IMPULSE_EITHER_SIDE
  template <class A>
  IMPULSE_HOST_DEVICE constexpr auto operator()(const A& a) const -> decltype(-a) {
    return -a;
  }
};

/// `a * a`.
template <class T = void>
struct square : detail::typed_unary<square<void>, T> {};

template <>
struct square<void> {
  using is_transparent = void;

  IMPULSE_EITHER_SIDE
  template <class A>
  IMPULSE_HOST_DEVICE constexpr auto operator()(const A& a) const -> decltype(a * a) {
    return a * a;
  }
};

/// `a == b`.
template <class T = void>
struct equal_to : detail::typed_binary<equal_to<void>, T, bool> {};

template <>
struct equal_to<void> {
  using is_transparent = void;

  IMPULSE_EITHER_SIDE
  template <class A, class B>
  IMPULSE_HOST_DEVICE constexpr auto operator()(const A& a, const B& b) const -> decltype(a == b) {
    return a == b;
  }
};

/// `a != b`.
template <class T = void>
struct not_equal_to : detail::typed_binary<not_equal_to<void>, T, bool> {};

template <>
struct not_equal_to<void> {
  using is_transparent = void;

  IMPULSE_EITHER_SIDE
  template <class A, class B>
  IMPULSE_HOST_DEVICE constexpr auto operator()(const A& a, const B& b) const -> decltype(a != b) {
    return a != b;
  }
};

/// `a < b`.
template <class T = void>
struct less : detail::typed_binary<less<void>, T, bool> {};

template <>
struct less<void> {
  using is_transparent = void;

  IMPULSE_EITHER_SIDE
  template <class A, class B>
  IMPULSE_HOST_DEVICE constexpr auto operator()(const A& a, const B& b) const -> decltype(a < b) {
    return a < b;
  }
};

/// `a > b`.
template <class T = void>
struct greater : detail::typed_binary<greater<void>, T, bool> {};

template <>
struct greater<void> {
  using is_transparent = void;

  IMPULSE_EITHER_SIDE
  template <class A, class B>
  IMPULSE_HOST_DEVICE constexpr auto operator()(const A& a, const B& b) const -> decltype(a > b) {
    return a > b;
  }
};

/// `a <= b`.
template <class T = void>
struct less_equal : detail::typed_binary<less_equal<void>, T, bool> {};

template <>
struct less_equal<void> {
  using is_transparent = void;

  IMPULSE_EITHER_SIDE
  template <class A, class B>
  IMPULSE_HOST_DEVICE constexpr auto operator()(const A& a, const B& b) const -> decltype(a <= b) {
    return a <= b;
  }
};

/// `a >= b`.
template <class T = void>
struct greater_equal : detail::typed_binary<greater_equal<void>, T, bool> {};

template <>
struct greater_equal<void> {
  using is_transparent = void;

  IMPULSE_EITHER_SIDE
  template <class A, class B>
  IMPULSE_HOST_DEVICE constexpr auto operator()(const A& a, const B& b) const -> decltype(a >= b) {
    return a >= b;
  }
};

/// `a && b`.
template <class T = void>
struct logical_and : detail::typed_binary<logical_and<void>, T, bool> {};

template <>
struct logical_and<void> {
  using is_transparent = void;

  IMPULSE_EITHER_SIDE
  template <class A, class B>
  IMPULSE_HOST_DEVICE constexpr auto operator()(const A& a, const B& b) const -> decltype(a && b) {
    return a && b;
  }
};

/// `a || b`.
template <class T = void>
struct logical_or : detail::typed_binary<logical_or<void>, T, bool> {};

template <>
struct logical_or<void> {
  using is_transparent = void;

  IMPULSE_EITHER_SIDE
  template <class A, class B>
  IMPULSE_HOST_DEVICE constexpr auto operator()(const A& a, const B& b) const -> decltype(a || b) {
    return a || b;
  }
};

/// `!a`.
template <class T = void>
struct logical_not : detail::typed_unary<logical_not<void>, T, bool> {};

template <>
struct logical_not<void> {
  using is_transparent = void;

  IMPULSE_EITHER_SIDE
  template <class A>
  IMPULSE_HOST_DEVICE constexpr auto operator()(const A& a) const -> decltype(!a) {
    return !a;
  }
};

/// `a & b`.
template <class T = void>
struct bit_and : detail::typed_binary<bit_and<void>, T> {};

template <>
struct bit_and<void> {
  using is_transparent = void;

  IMPULSE_EITHER_SIDE
  template <class A, class B>
  IMPULSE_HOST_DEVICE constexpr auto operator()(const A& a, const B& b) const -> decltype(a & b) {
    return a & b;
  }
};

/// `a | b`.
template <class T = void>
struct bit_or : detail::typed_binary<bit_or<void>, T> {};

template <>
struct bit_or<void> {
  using is_transparent = void;

  IMPULSE_EITHER_SIDE
  template <class A, class B>
  IMPULSE_HOST_DEVICE constexpr auto operator()(const A& a, const B& b) const -> decltype(a | b) {
    return a | b;
  }
};

/// `a ^ b`.
template <class T = void>
struct bit_xor : detail::typed_binary<bit_xor<void>, T> {};

template <>
struct bit_xor<void> {
  using is_transparent = void;

  IMPULSE_EITHER_SIDE
  template <class A, class B>
  IMPULSE_HOST_DEVICE constexpr auto operator()(const A& a, const B& b) const -> decltype(a ^ b) {
    return a ^ b;
  }
};

/// The lesser operand, or the first if neither is less.
template <class T = void>
struct minimum : detail::typed_binary<minimum<void>, T> {};

template <>
struct minimum<void> {
  using is_transparent = void;

  IMPULSE_EITHER_SIDE
  template <class A, class B>
  IMPULSE_HOST_DEVICE constexpr std::common_type_t<A, B> operator()(const A& a, const B& b) const {
    return b < a ? b : a;
  }
};

/// The greater operand, or the first if neither is greater.
template <class T = void>
struct maximum : detail::typed_binary<maximum<void>, T> {};

template <>
struct maximum<void> {
  using is_transparent = void;

  IMPULSE_EITHER_SIDE
  template <class A, class B>
  IMPULSE_HOST_DEVICE constexpr std::common_type_t<A, B> operator()(const A& a, const B& b) const {
    return a < b ? b : a;
  }
};

/// Its argument.
template <class T = void>
struct identity : detail::typed_unary<identity<void>, T> {};

template <>
struct identity<void> {
  using is_transparent = void;

  IMPULSE_EITHER_SIDE
  template <class A>
  IMPULSE_HOST_DEVICE constexpr A&& operator()(A&& a) const {
    return static_cast<A&&>(a);
  }
};

/// The first of two arguments.
template <class First = void, class Second = void>
struct project1st {
  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE constexpr First operator()(const First& a, const Second& /*unused*/) const { return a; }
};

template <>
struct project1st<void, void> {
  using is_transparent = void;

  IMPULSE_EITHER_SIDE
  template <class A, class B>
  IMPULSE_HOST_DEVICE constexpr A operator()(const A& a, const B& /*unused*/) const {
    return a;
  }
};

/// The second of two arguments.
template <class First = void, class Second = void>
struct project2nd {
  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE constexpr Second operator()(const First& /*unused*/, const Second& b) const { return b; }
};

template <>
struct project2nd<void, void> {
  using is_transparent = void;

  IMPULSE_EITHER_SIDE
  template <class A, class B>
  IMPULSE_HOST_DEVICE constexpr B operator()(const A& /*unused*/, const B& b) const {
    return b;
  }
};

namespace detail {

template <class Predicate>
struct negated {
  mutable Predicate predicate;  // whose call operator need not be const

  IMPULSE_EITHER_SIDE
  template <class... Arguments>
  IMPULSE_HOST_DEVICE bool operator()(Arguments&&... arguments) const {
    return !predicate(static_cast<Arguments&&>(arguments)...);
  }
};

}  // namespace detail

/// A predicate that is true where `predicate` is false.
IMPULSE_EITHER_SIDE
template <class Predicate>
IMPULSE_HOST_DEVICE constexpr detail::negated<Predicate> not_fn(Predicate predicate) {
  return {predicate};
}

}  // namespace impulse::inline IMPULSE_BUILD

#pragma GCC diagnostic pop
