// What the outputs that call a function share.
#pragma once

#include <impulse/detail/config.h>

namespace impulse::inline IMPULSE_BUILD::detail {

/// The value type of an output that hands its values to a function. Nothing converts to it, so no algorithm can narrow
/// or widen a value before the function has seen it.
struct write_only {};

}  // namespace impulse::inline IMPULSE_BUILD::detail
