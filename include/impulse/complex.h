/// @file
/// Complex numbers for host and device code.
#pragma once

#include <impulse/complex/arithmetic.h>

#include <iosfwd>

#if defined(IMPULSE_CUDA)
#include <cuda/std/complex>
#endif

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

// The functions are those of the standard library that this compiler's device code can call.
template <class T>
IMPULSE_HOST_DEVICE portable::complex<T> to_library(const complex<T>& z) {
  return {z.real(), z.imag()};
}

template <class T>
IMPULSE_HOST_DEVICE complex<T> from_library(const portable::complex<T>& z) {
  return {z.real(), z.imag()};
}

}  // namespace detail

/// The magnitude, without overflow on the way.
template <class T>
IMPULSE_HOST_DEVICE T abs(const complex<T>& z) {
  return detail::portable::abs(detail::to_library(z));
}

/// The angle from the real axis, from -π to π.
template <class T>
IMPULSE_HOST_DEVICE T arg(const complex<T>& z) {
  return detail::portable::arg(detail::to_library(z));
}

/// The square of the magnitude.
template <class T>
IMPULSE_HOST_DEVICE constexpr T norm(const complex<T>& z) {
  return z.real() * z.real() + z.imag() * z.imag();
}

/// The conjugate.
template <class T>
IMPULSE_HOST_DEVICE constexpr complex<T> conj(const complex<T>& z) {
  return {z.real(), -z.imag()};
}

/// The number with this magnitude and this angle.
template <class A, class B = A>
IMPULSE_HOST_DEVICE detail::complex_of<A, B> polar(const A& magnitude, const B& angle = B()) {
  using real = std::common_type_t<A, B>;
  const auto turn = static_cast<real>(angle);
  return detail::complex_of<A, B>(std::cos(turn), std::sin(turn)) * static_cast<real>(magnitude);
}

/// The projection onto the Riemann sphere: every infinity becomes the positive real one.
template <class T>
IMPULSE_HOST_DEVICE complex<T> proj(const complex<T>& z) {
  if (!std::isinf(z.real()) && !std::isinf(z.imag())) return z;
  return {INFINITY, std::copysign(T{0}, z.imag())};
}

/// `e` to the power `z`.
template <class T>
IMPULSE_HOST_DEVICE complex<T> exp(const complex<T>& z) {
  return detail::from_library(detail::portable::exp(detail::to_library(z)));
}

/// The natural logarithm, cut along the negative real axis.
template <class T>
IMPULSE_HOST_DEVICE complex<T> log(const complex<T>& z) {
  return detail::from_library(detail::portable::log(detail::to_library(z)));
}

/// The logarithm to base ten.
template <class T>
IMPULSE_HOST_DEVICE complex<T> log10(const complex<T>& z) {
  return detail::from_library(detail::portable::log10(detail::to_library(z)));
}

/// The square root in the right half-plane.
template <class T>
IMPULSE_HOST_DEVICE complex<T> sqrt(const complex<T>& z) {
  return detail::from_library(detail::portable::sqrt(detail::to_library(z)));
}

/// The sine.
template <class T>
IMPULSE_HOST_DEVICE complex<T> sin(const complex<T>& z) {
  return detail::from_library(detail::portable::sin(detail::to_library(z)));
}

/// The cosine.
template <class T>
IMPULSE_HOST_DEVICE complex<T> cos(const complex<T>& z) {
  return detail::from_library(detail::portable::cos(detail::to_library(z)));
}

/// The tangent.
template <class T>
IMPULSE_HOST_DEVICE complex<T> tan(const complex<T>& z) {
  return detail::from_library(detail::portable::tan(detail::to_library(z)));
}

/// The hyperbolic sine.
template <class T>
IMPULSE_HOST_DEVICE complex<T> sinh(const complex<T>& z) {
  return detail::from_library(detail::portable::sinh(detail::to_library(z)));
}

/// The hyperbolic cosine.
template <class T>
IMPULSE_HOST_DEVICE complex<T> cosh(const complex<T>& z) {
  return detail::from_library(detail::portable::cosh(detail::to_library(z)));
}

/// The hyperbolic tangent.
template <class T>
IMPULSE_HOST_DEVICE complex<T> tanh(const complex<T>& z) {
  return detail::from_library(detail::portable::tanh(detail::to_library(z)));
}

/// The principal inverse sine.
template <class T>
IMPULSE_HOST_DEVICE complex<T> asin(const complex<T>& z) {
  return detail::from_library(detail::portable::asin(detail::to_library(z)));
}

/// The principal inverse cosine.
template <class T>
IMPULSE_HOST_DEVICE complex<T> acos(const complex<T>& z) {
  return detail::from_library(detail::portable::acos(detail::to_library(z)));
}

/// The principal inverse tangent.
template <class T>
IMPULSE_HOST_DEVICE complex<T> atan(const complex<T>& z) {
  return detail::from_library(detail::portable::atan(detail::to_library(z)));
}

/// The principal inverse hyperbolic sine.
template <class T>
IMPULSE_HOST_DEVICE complex<T> asinh(const complex<T>& z) {
  return detail::from_library(detail::portable::asinh(detail::to_library(z)));
}

/// The principal inverse hyperbolic cosine.
template <class T>
IMPULSE_HOST_DEVICE complex<T> acosh(const complex<T>& z) {
  return detail::from_library(detail::portable::acosh(detail::to_library(z)));
}

/// The principal inverse hyperbolic tangent.
template <class T>
IMPULSE_HOST_DEVICE complex<T> atanh(const complex<T>& z) {
  return detail::from_library(detail::portable::atanh(detail::to_library(z)));
}

/// The principal value of `base` to the power `exponent`. Either may be real.
template <class A, class B>
IMPULSE_HOST_DEVICE detail::complex_of<A, B> pow(const complex<A>& base, const complex<B>& exponent) {
  using result = detail::complex_of<A, B>;
  return detail::from_library(
      detail::portable::pow(detail::to_library(result(base)), detail::to_library(result(exponent))));
}

template <class A, detail::scalar_for<A> B>
IMPULSE_HOST_DEVICE detail::complex_of<A, B> pow(const complex<A>& base, const B& exponent) {
  return impulse::pow(base, detail::complex_of<A, B>(static_cast<std::common_type_t<A, B>>(exponent)));
}

template <class B, detail::scalar_for<B> A>
IMPULSE_HOST_DEVICE detail::complex_of<A, B> pow(const A& base, const complex<B>& exponent) {
  return impulse::pow(detail::complex_of<A, B>(static_cast<std::common_type_t<A, B>>(base)), exponent);
}

/// Writes `(real,imag)`.
template <class T, class Char, class Traits>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, const complex<T>& z) {
  return out << std::complex<T>(z.real(), z.imag());
}

/// Reads `(real,imag)`, `(real)` or `real`.
template <class T, class Char, class Traits>
std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in, complex<T>& z) {
  if (std::complex<T> read; in >> read) z = read;
  return in;
}

}  // namespace impulse::inline IMPULSE_BUILD
