#pragma once

#include <impulse/backend/cpu/select.h>
#include <impulse/backend/seq/select.h>
#include <impulse/detail/instance_of.h>

#if defined(IMPULSE_GPU)
#include <impulse/backend/gpu/select.h>
#endif

namespace impulse::inline IMPULSE_BUILD::detail::primitive {

/// Copies, in order, each element whose stencil satisfies the predicate to `output`, and each of the others to
/// `rejected`, unless that is `none`. With `none` for a stencil it tests the elements themselves; select_tags.h has the
/// other stand-ins. The predicate runs once an element. Returns how many were kept, late where the back end queues.
IMPULSE_EITHER_SIDE
template <class Context, class Input, class Stencil, class Count, class Output, class Predicate, class Rejected = none>
IMPULSE_HOST_DEVICE auto select(Context& context, const Input& input, const Stencil& stencil, const Count& count,
                                const Output& output, const Predicate& predicate,
                                const Rejected& rejected = Rejected()) {
  if constexpr (std::same_as<Stencil, unlike_previous> && instance_of<Input, std::move_iterator>) {
    // An element that had been moved out could not be compared with the next.
    return select_on(context, input.base(), stencil, count, output, rejected, predicate);
  } else {
    return select_on(context, input, stencil, count, output, rejected, predicate);
  }
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::primitive
