#pragma once

#include <impulse/backend/cpu/reduce.h>
#include <impulse/backend/seq/reduce.h>

#if defined(IMPULSE_GPU)
#include <impulse/backend/gpu/reduce.h>
#endif

namespace impulse::inline IMPULSE_BUILD::detail::primitive {

/// Folds `init` and then the elements, in order, each converted to `Accumulator`. How the fold is bracketed depends on
/// the types and the live count alone. Returns an `Accumulator`, late on every back end that queues.
IMPULSE_EITHER_SIDE
template <class Accumulator, class Context, class Input, class Count, class Init, class Operator>
IMPULSE_HOST_DEVICE auto reduce(Context& context, const Input& input, const Count& count, const Init& init,
                                const Operator& op) {
  return reduce_on(context, std::type_identity<Accumulator>{}, input, count, init, op);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::primitive
