#pragma once

#include <impulse/detail/config.h>

namespace impulse::inline IMPULSE_BUILD::detail {

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wfloat-conversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
/// `element = value`. The user chose both types, so a narrowing is no cause for a warning.
IMPULSE_EITHER_SIDE
template <class Reference, class T>
IMPULSE_HOST_DEVICE void assign(Reference&& element, T&& value) {
  static_cast<Reference&&>(element) = static_cast<T&&>(value);
}
#pragma GCC diagnostic pop

}  // namespace impulse::inline IMPULSE_BUILD::detail
