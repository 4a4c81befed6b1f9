#pragma once

#include <impulse/backend/cpu/for_each.h>
#include <impulse/backend/seq/for_each.h>

#if defined(IMPULSE_GPU)
#include <impulse/backend/gpu/for_each.h>
#endif

namespace impulse::inline IMPULSE_BUILD::detail::primitive {

/// Calls `function(i, arguments...)` once for each `i` below `count`, in any order, with the arguments resolved.
/// `BlockSize` is the policy's launch bound, or zero.
IMPULSE_EITHER_SIDE
template <int BlockSize, class Context, class Count, class Function, class... Arguments>
IMPULSE_HOST_DEVICE void for_each_index(Context& context, const Count& count, const Function& function,
                                        const Arguments&... arguments) {
  for_each_index_on(context, std::integral_constant<int, BlockSize>{}, count, function, arguments...);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::primitive
