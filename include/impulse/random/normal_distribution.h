/// @file
/// Real numbers, spread as a bell curve.
#pragma once

#include <impulse/random/uniform_real_distribution.h>

#include <numbers>

namespace impulse::inline IMPULSE_BUILD {
namespace random {

/// Yields normally distributed numbers. To give Thrust's, its method follows the compiler: under nvcc it inverts the
/// distribution at one draw, and elsewhere it makes two numbers of two draws, by Box and Muller's transform.
template <class Real = double>
class normal_distribution : public detail::distribution<normal_distribution<Real>, Real> {
  using base = detail::distribution<normal_distribution, Real>;

 public:
  using typename base::param_type;
  using base::operator();

  IMPULSE_HOST_DEVICE explicit normal_distribution(Real centre = 0, Real spread = 1) : base({centre, spread}) {}
  IMPULSE_HOST_DEVICE explicit normal_distribution(const param_type& shape) : base(shape) {}

  /// The next number, for another mean and standard deviation.
  IMPULSE_EITHER_SIDE
  template <class Generator>
  IMPULSE_HOST_DEVICE Real operator()(Generator& generator, const param_type& shape) {
#if defined(__NVCC__)
    // Each tail is measured from its own end, where floats are dense, and to the middle of a step, which is never zero.
    constexpr auto span = detail::draw_span<Generator>;
    constexpr auto step = static_cast<Real>(1 / static_cast<double>(span));
    const auto from_bottom = generator() - detail::least_draw<Generator>;
    const auto from_top = span - from_bottom;
    const Real tail = static_cast<Real>(detail::lesser(from_bottom, from_top)) * step + step / 2;
    const Real scale = shape.second * std::numbers::sqrt2_v<Real>;
    return shape.first + (from_top < from_bottom ? scale : -scale) * ::erfcinv(2 * tail);
#else
    has_spare_ = !has_spare_;
    if (!has_spare_) return shape.first + shape.second * spare_;
    uniform_real_distribution<Real> unit;
    const Real angle = 2 * std::numbers::pi_v<Real> * unit(generator);
    const Real radius = std::sqrt(-2 * std::log(1 - unit(generator)));
    spare_ = radius * std::sin(angle);
    return shape.first + shape.second * (radius * std::cos(angle));
#endif
  }

  [[nodiscard]] IMPULSE_HOST_DEVICE Real mean() const { return this->param().first; }
  [[nodiscard]] IMPULSE_HOST_DEVICE Real stddev() const { return this->param().second; }
  [[nodiscard]] IMPULSE_HOST_DEVICE Real min() const { return detail::lowest_of<Real>; }
  [[nodiscard]] IMPULSE_HOST_DEVICE Real max() const { return detail::greatest_of<Real>; }

#if !defined(__NVCC__)
  /// Makes later numbers independent of earlier draws.
  IMPULSE_HOST_DEVICE void reset() { has_spare_ = false; }

 private:
  Real spare_ = 0;
  bool has_spare_ = false;
#endif
};

}  // namespace random

using random::normal_distribution;

}  // namespace impulse::inline IMPULSE_BUILD
