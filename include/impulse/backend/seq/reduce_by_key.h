#pragma once

#include <impulse/backend/seq/context.h>
#include <impulse/backend/seq/element.h>

namespace impulse::inline IMPULSE_BUILD::detail::seq {

IMPULSE_EITHER_SIDE
template <class Accumulator, class Keys, class Values, class KeysOutput, class ValuesOutput, class Equal,
          class Operator>
IMPULSE_HOST_DEVICE index reduce_by_key_on(context& /*unused*/, std::type_identity<Accumulator> /*unused*/, Keys keys,
                                           Values values, index count, KeysOutput keys_output,
                                           ValuesOutput values_output, Equal equal, Operator op) {
  index runs = 0;
  for (index i = 0; i < count; ++runs, ++keys_output, ++values_output) {
    seq::write(keys_output, *keys);
    auto sum = static_cast<Accumulator>(*values);
    for (;;) {
      Keys previous = keys;
      ++keys;
      ++values;
      if (++i == count || !equal(*previous, *keys)) break;
      seq::absorb(sum, *values, op);
    }
    seq::write(values_output, portable::move(sum));
  }
  return runs;
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::seq
