#pragma once

#include <impulse/backend/cpu/transform.h>
#include <impulse/backend/seq/transform.h>

#if defined(IMPULSE_GPU)
#include <impulse/backend/gpu/transform.h>
#endif

namespace impulse::inline IMPULSE_BUILD::detail::primitive {

/// `output[i] = function(inputs[i]...)`, once for each `i` below `count`, in any order. The output may be one of the
/// inputs, but may not otherwise overlap them, so a back end can read many elements before it writes any. With `none`
/// for an output the function is called for its effects. `BlockSize` is the policy's launch bound, or zero.
IMPULSE_EITHER_SIDE
template <int BlockSize, class Context, class Count, class Function, class Output, class... Inputs>
IMPULSE_HOST_DEVICE void transform(Context& context, const Count& count, const Function& function, const Output& output,
                                   const Inputs&... inputs) {
  transform_on(context, std::integral_constant<int, BlockSize>{}, count, function, output, inputs...);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::primitive
