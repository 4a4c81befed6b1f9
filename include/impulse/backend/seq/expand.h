#pragma once

#include <impulse/backend/seq/element.h>
#include <impulse/detail/nearest_index.h>

namespace impulse::inline IMPULSE_BUILD::detail {

/// The sum of two lengths, or the greatest there is.
struct add_lengths {
  IMPULSE_HOST_DEVICE index operator()(index a, index b) const { return a + lesser(b, greatest_index - a); }
};

namespace seq {

/// Writes the element at `at` so many times, and moves `output` on. It is read once, or never for none.
IMPULSE_EITHER_SIDE
template <class Values, class Output>
IMPULSE_HOST_DEVICE void repeat(const Values& at, index times, Output& output) {
  if (times == 0) return;
  const iterator_value_t<Values> value = *at;
  for (index i = 0; i < times; ++i, ++output) seq::write(output, value);
}

/// Returns the sum of the lengths.
IMPULSE_EITHER_SIDE
template <class Values, class Lengths, class Output>
IMPULSE_HOST_DEVICE index expand(Values values, Lengths lengths, index count, Output output, index capacity) {
  index total = 0;
  for (index i = 0; i < count; ++i, ++values, ++lengths) {
    const index length = nearest_index<iterator_value_t<Lengths>>{}(*lengths);
    seq::repeat(values, lesser(length, capacity - lesser(total, capacity)), output);
    total = add_lengths{}(total, length);
  }
  return total;
}

}  // namespace seq
}  // namespace impulse::inline IMPULSE_BUILD::detail
