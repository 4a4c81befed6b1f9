#pragma once

#include <impulse/backend/cpu/scan.h>
#include <impulse/backend/seq/scan.h>

#if defined(IMPULSE_GPU)
#include <impulse/backend/gpu/scan.h>
#endif

namespace impulse::inline IMPULSE_BUILD::detail::primitive {

/// Writes the running fold of `init` and the elements, bracketed by the types and the live count alone. `init` may be
/// `none` where the scan is inclusive. The output may be the input, and an input that `reads_next` may look at the
/// position after its own in the output, as it was.
IMPULSE_EITHER_SIDE
template <class Accumulator, bool Inclusive, class Context, class Input, class Count, class Output, class Init,
          class Operator>
IMPULSE_HOST_DEVICE void scan(Context& context, const Input& input, const Count& count, const Output& output,
                              const Init& init, const Operator& op) {
  scan_on(context, std::type_identity<Accumulator>{}, std::bool_constant<Inclusive>{}, input, count, output, init, op);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::primitive
