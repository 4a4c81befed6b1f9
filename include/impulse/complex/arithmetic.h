/// @file
/// The complex type and its operators. <impulse/complex.h> adds the functions.
#pragma once

#include <impulse/detail/portable.h>

#include <bit>
#include <cmath>
#include <complex>
#include <type_traits>

// Mixing precisions is the caller's choice, and as with real numbers in a system header it draws no warning here.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wfloat-conversion"

namespace impulse::inline IMPULSE_BUILD {

template <class T>
struct complex;

namespace detail {

template <class A, class B>
using complex_of = complex<std::common_type_t<A, B>>;

/// A real number that can meet the parts of a `complex<T>`.
template <class Scalar, class T>
concept scalar_for = std::is_convertible_v<Scalar, T> && requires { typename std::common_type_t<Scalar, T>; };

/// Device code cannot call the members of a `std::complex`, but the standard lays it out as an array.
template <class T>
IMPULSE_HOST_DEVICE const T* std_parts(const std::complex<T>& z) {
  return reinterpret_cast<const T*>(&z);
}

}  // namespace detail

/// A complex number with the layout of `std::complex`, aligned so that a GPU loads it in one access. Its operators take
/// any mix of precisions and of real numbers, and return the common type.
template <class T>
struct alignas(std::bit_floor(2 * sizeof(T)) == 2 * sizeof(T) ? 2 * sizeof(T) : alignof(T)) complex {
  using value_type = T;

  /// Leaves it uninitialised, as for a real number, so that it can be `__shared__`. `complex<T>()` is zero.
  complex() = default;

  IMPULSE_HOST_DEVICE constexpr complex(const T& re, const T& im = T()) : real_(re), imag_(im) {}

  template <class U>
  IMPULSE_HOST_DEVICE constexpr complex(const complex<U>& z)
      : real_(static_cast<T>(z.real())), imag_(static_cast<T>(z.imag())) {}

  template <class U>
  IMPULSE_HOST_DEVICE complex(const std::complex<U>& z)
      : real_(static_cast<T>(detail::std_parts(z)[0])), imag_(static_cast<T>(detail::std_parts(z)[1])) {}

  operator std::complex<T>() const { return {real_, imag_}; }

  IMPULSE_HOST_DEVICE constexpr complex& operator=(const T& re) { return *this = complex(re); }

  [[nodiscard]] IMPULSE_HOST_DEVICE constexpr T real() const { return real_; }
  [[nodiscard]] IMPULSE_HOST_DEVICE constexpr T imag() const { return imag_; }
  [[nodiscard]] IMPULSE_HOST_DEVICE T real() const volatile { return real_; }
  [[nodiscard]] IMPULSE_HOST_DEVICE T imag() const volatile { return imag_; }

  IMPULSE_HOST_DEVICE constexpr void real(T re) { real_ = re; }
  IMPULSE_HOST_DEVICE constexpr void imag(T im) { imag_ = im; }
  IMPULSE_HOST_DEVICE void real(T re) volatile { real_ = re; }
  IMPULSE_HOST_DEVICE void imag(T im) volatile { imag_ = im; }

  template <class Operand>
  IMPULSE_HOST_DEVICE constexpr complex& operator+=(const Operand& operand) {
    return *this = *this + operand;
  }

  template <class Operand>
  IMPULSE_HOST_DEVICE constexpr complex& operator-=(const Operand& operand) {
    return *this = *this - operand;
  }

  template <class Operand>
  IMPULSE_HOST_DEVICE constexpr complex& operator*=(const Operand& operand) {
    return *this = *this * operand;
  }

  template <class Operand>
  IMPULSE_HOST_DEVICE constexpr complex& operator/=(const Operand& operand) {
    return *this = *this / operand;
  }

  // No template, so that a `device_reference` converts.
  friend IMPULSE_HOST_DEVICE constexpr bool operator==(const complex& a, const complex& b) {
    return a.real_ == b.real_ && a.imag_ == b.imag_;
  }

 private:
  T real_;
  T imag_;
};

template <class A, class B>
IMPULSE_HOST_DEVICE constexpr bool operator==(const complex<A>& a, const complex<B>& b) {
  return detail::complex_of<A, B>(a) == detail::complex_of<A, B>(b);
}

template <class A, class B>
IMPULSE_HOST_DEVICE bool operator==(const complex<A>& a, const std::complex<B>& b) {
  return a == complex<B>(b);
}

template <class A, detail::scalar_for<A> B>
IMPULSE_HOST_DEVICE constexpr bool operator==(const complex<A>& a, const B& b) {
  return a == detail::complex_of<A, B>(b);
}

template <class T>
IMPULSE_HOST_DEVICE constexpr complex<T> operator+(const complex<T>& z) {
  return z;
}

template <class T>
IMPULSE_HOST_DEVICE constexpr complex<T> operator-(const complex<T>& z) {
  return complex<T>(-z.real(), -z.imag());
}

template <class A, class B>
IMPULSE_HOST_DEVICE constexpr detail::complex_of<A, B> operator+(const complex<A>& a, const complex<B>& b) {
  return detail::complex_of<A, B>(a.real() + b.real(), a.imag() + b.imag());
}

template <class A, detail::scalar_for<A> B>
IMPULSE_HOST_DEVICE constexpr detail::complex_of<A, B> operator+(const complex<A>& a, const B& b) {
  return detail::complex_of<A, B>(a.real() + b, a.imag());
}

template <class B, detail::scalar_for<B> A>
IMPULSE_HOST_DEVICE constexpr detail::complex_of<A, B> operator+(const A& a, const complex<B>& b) {
  return b + a;
}

template <class A, class B>
IMPULSE_HOST_DEVICE constexpr detail::complex_of<A, B> operator-(const complex<A>& a, const complex<B>& b) {
  return detail::complex_of<A, B>(a.real() - b.real(), a.imag() - b.imag());
}

template <class A, detail::scalar_for<A> B>
IMPULSE_HOST_DEVICE constexpr detail::complex_of<A, B> operator-(const complex<A>& a, const B& b) {
  return detail::complex_of<A, B>(a.real() - b, a.imag());
}

template <class B, detail::scalar_for<B> A>
IMPULSE_HOST_DEVICE constexpr detail::complex_of<A, B> operator-(const A& a, const complex<B>& b) {
  return detail::complex_of<A, B>(a - b.real(), -b.imag());
}

/// The plain formula, which spends nothing on recovering an infinity from NaNs.
template <class A, class B>
IMPULSE_HOST_DEVICE constexpr detail::complex_of<A, B> operator*(const complex<A>& a, const complex<B>& b) {
  return detail::complex_of<A, B>(a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real());
}

template <class A, detail::scalar_for<A> B>
IMPULSE_HOST_DEVICE constexpr detail::complex_of<A, B> operator*(const complex<A>& a, const B& b) {
  return detail::complex_of<A, B>(a.real() * b, a.imag() * b);
}

template <class B, detail::scalar_for<B> A>
IMPULSE_HOST_DEVICE constexpr detail::complex_of<A, B> operator*(const A& a, const complex<B>& b) {
  return b * a;
}

template <class A, detail::scalar_for<A> B>
IMPULSE_HOST_DEVICE constexpr detail::complex_of<A, B> operator/(const complex<A>& a, const B& b) {
  return detail::complex_of<A, B>(a.real() / b, a.imag() / b);
}

/// Smith's method: it divides through by the divisor's larger part, so that no square overflows.
template <class A, class B>
IMPULSE_HOST_DEVICE constexpr detail::complex_of<A, B> operator/(const complex<A>& a, const complex<B>& b) {
  using result = detail::complex_of<A, B>;
  using part = typename result::value_type;
  const part re = b.real();
  const part im = b.imag();
  if constexpr (std::is_integral_v<part>) {
    return a * result(re, -im) / (re * re + im * im);
  } else if (detail::larger(re, -re) >= detail::larger(im, -im)) {
    const part slope = im / re;
    return a * result(1, -slope) / (re + im * slope);
  } else {
    const part slope = re / im;
    return a * result(slope, -1) / (re * slope + im);
  }
}

template <class B, detail::scalar_for<B> A>
IMPULSE_HOST_DEVICE constexpr detail::complex_of<A, B> operator/(const A& a, const complex<B>& b) {
  return detail::complex_of<A, B>(a) / b;
}

}  // namespace impulse::inline IMPULSE_BUILD

#pragma GCC diagnostic pop
