/// @file
/// Real numbers, spread evenly.
#pragma once

#include <impulse/detail/random_parts.h>

#include <cmath>

namespace impulse::inline IMPULSE_BUILD {
namespace random {

/// Yields numbers in `[a, b)`, each from one draw of the generator, and so with no more random bits than that has.
template <class Real = double>
class uniform_real_distribution : public detail::distribution<uniform_real_distribution<Real>, Real> {
  using base = detail::distribution<uniform_real_distribution, Real>;

 public:
  using typename base::param_type;
  using base::operator();

  IMPULSE_HOST_DEVICE explicit uniform_real_distribution(Real from = 0, Real to = 1) : base({from, to}) {}
  IMPULSE_HOST_DEVICE explicit uniform_real_distribution(const param_type& bounds) : base(bounds) {}

  /// The next number, between other bounds.
  IMPULSE_EITHER_SIDE
  template <class Generator>
  IMPULSE_HOST_DEVICE Real operator()(Generator& generator, const param_type& bounds) {
    constexpr Real outcomes = static_cast<Real>(detail::draw_span<Generator>) + 1;
    const Real from = bounds.first;
    const Real to = bounds.second;
    const Real number = static_cast<Real>(generator() - detail::least_draw<Generator>) / outcomes * (to - from) + from;
    if constexpr (std::is_floating_point_v<Real>) {
      if (number >= to && from < to) return std::nextafter(to, from);  // the last few draws round up
    }
    return number;
  }

  [[nodiscard]] IMPULSE_HOST_DEVICE Real a() const { return this->param().first; }
  [[nodiscard]] IMPULSE_HOST_DEVICE Real b() const { return this->param().second; }
  [[nodiscard]] IMPULSE_HOST_DEVICE Real min() const { return a(); }
  [[nodiscard]] IMPULSE_HOST_DEVICE Real max() const { return b(); }
};

}  // namespace random

using random::uniform_real_distribution;

}  // namespace impulse::inline IMPULSE_BUILD
