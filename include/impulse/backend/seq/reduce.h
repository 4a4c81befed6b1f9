#pragma once

#include <impulse/backend/seq/context.h>
#include <impulse/backend/seq/element.h>

namespace impulse::inline IMPULSE_BUILD::detail::seq {

IMPULSE_EITHER_SIDE
template <class Accumulator, class Input, class Operator>
IMPULSE_HOST_DEVICE Accumulator fold(Accumulator sum, Input input, index count, Operator& op) {
  for (index i = 0; i < count; ++i, ++input) seq::absorb(sum, *input, op);
  return sum;
}

IMPULSE_EITHER_SIDE
template <class Accumulator, class Input, class Init, class Operator>
IMPULSE_HOST_DEVICE Accumulator reduce_on(context& /*unused*/, std::type_identity<Accumulator> /*unused*/, Input input,
                                          index count, const Init& init, Operator op) {
  return seq::fold(static_cast<Accumulator>(init), input, count, op);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::seq
