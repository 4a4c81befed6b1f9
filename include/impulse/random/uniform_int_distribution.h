/// @file
/// Integers, spread evenly.
#pragma once

#include <impulse/random/uniform_real_distribution.h>

namespace impulse::inline IMPULSE_BUILD {
namespace random {

/// Yields integers in `[a, b]`, each from one draw of the generator. To give Thrust's numbers it cuts a `double`
/// towards zero, so a negative `a` almost never comes up, and zero or a negative `b` gets its share: for an even spread
/// over such a range, draw from `[0, b - a]` and add `a`.
template <class Integer = int>
class uniform_int_distribution : public detail::distribution<uniform_int_distribution<Integer>, Integer> {
  using base = detail::distribution<uniform_int_distribution, Integer>;

 public:
  using typename base::param_type;
  using base::operator();

  IMPULSE_HOST_DEVICE explicit uniform_int_distribution(Integer least = 0, Integer most = detail::greatest_of<Integer>)
      : base({least, most}) {}
  IMPULSE_HOST_DEVICE explicit uniform_int_distribution(const param_type& bounds) : base(bounds) {}

  /// The next number, between other bounds.
  IMPULSE_EITHER_SIDE
  template <class Generator>
  IMPULSE_HOST_DEVICE Integer operator()(Generator& generator, const param_type& bounds) {
    const auto least = static_cast<double>(bounds.first);
    const auto most = static_cast<double>(bounds.second);
    const double real = uniform_real_distribution<double>(least, most + 1)(generator);
    // Beyond 53 bits a bound may have been rounded outwards, even past the end of its type.
    return real >= most ? bounds.second : real <= least ? bounds.first : static_cast<Integer>(real);
  }

  [[nodiscard]] IMPULSE_HOST_DEVICE Integer a() const { return this->param().first; }
  [[nodiscard]] IMPULSE_HOST_DEVICE Integer b() const { return this->param().second; }
  [[nodiscard]] IMPULSE_HOST_DEVICE Integer min() const { return a(); }
  [[nodiscard]] IMPULSE_HOST_DEVICE Integer max() const { return b(); }
};

}  // namespace random

using random::uniform_int_distribution;

}  // namespace impulse::inline IMPULSE_BUILD
