/// @file
/// An owner of one object in device memory.
#pragma once

#include <impulse/allocate_unique.h>
#include <impulse/device_new.h>

namespace impulse::inline IMPULSE_BUILD {

/// `allocate_unique` with a `device_allocator`. The object is `*owner.get()`.
template <class T, class... Arguments>
[[nodiscard]] auto device_make_unique(Arguments&&... arguments) {
  return impulse::allocate_unique<T>(device_allocator<T>(), std::forward<Arguments>(arguments)...);
}

}  // namespace impulse::inline IMPULSE_BUILD
