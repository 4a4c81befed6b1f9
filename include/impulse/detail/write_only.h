// What the outputs that call a function share.
#pragma once

#include <impulse/detail/config.h>

namespace impulse::inline IMPULSE_BUILD::detail {

/// The value type of an output that hands its values to a function. Nothing converts to it, so no algorithm can narrow
/// or widen a value before the function has seen it.
struct write_only {};

// The user chose both types, so a narrowing is no cause for a warning.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wfloat-conversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
IMPULSE_EITHER_SIDE
template <class Iterator, class T>
IMPULSE_HOST_DEVICE void write_through(Iterator& to, T&& value) {
  *to = static_cast<T&&>(value);
}
#pragma GCC diagnostic pop

}  // namespace impulse::inline IMPULSE_BUILD::detail
