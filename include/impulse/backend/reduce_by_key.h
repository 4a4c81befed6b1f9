#pragma once

#include <impulse/backend/cpu/reduce_by_key.h>
#include <impulse/backend/seq/reduce_by_key.h>

#if defined(IMPULSE_GPU)
#include <impulse/backend/gpu/reduce_by_key.h>
#endif

namespace impulse::inline IMPULSE_BUILD::detail::primitive {

/// A run is a stretch of keys in which `equal(previous, key)` holds. Writes each run's first key and the fold of its
/// values, bracketed by the types, the keys and the live count alone. Returns the number of runs, late where the back
/// end queues.
IMPULSE_EITHER_SIDE
template <class Accumulator, class Context, class Keys, class Values, class Count, class KeysOutput, class ValuesOutput,
          class Equal, class Operator>
IMPULSE_HOST_DEVICE auto reduce_by_key(Context& context, const Keys& keys, const Values& values, const Count& count,
                                       const KeysOutput& keys_output, const ValuesOutput& values_output,
                                       const Equal& equal, const Operator& op) {
  return reduce_by_key_on(context, std::type_identity<Accumulator>{}, keys, values, count, keys_output, values_output,
                          equal, op);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::primitive
