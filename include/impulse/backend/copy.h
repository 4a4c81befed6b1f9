#pragma once

#include <impulse/backend/cpu/copy.h>
#include <impulse/backend/seq/copy.h>

#if defined(IMPULSE_GPU)
#include <impulse/backend/gpu/copy.h>
#endif

namespace impulse::inline IMPULSE_BUILD::detail::primitive {

/// `output[i] = input[i]`, reading and writing each element once. The two may be one range, but may not otherwise
/// overlap, so a back end can read many elements before it writes any. Queued work can reach both.
IMPULSE_EITHER_SIDE
template <int BlockSize, class Context, class Input, class Count, class Output>
IMPULSE_HOST_DEVICE void copy(Context& context, const Input& input, const Count& count, const Output& output) {
  copy_on(context, std::integral_constant<int, BlockSize>{}, input, count, output);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::primitive
