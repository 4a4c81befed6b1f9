/// @file
/// Ends objects in device memory.
#pragma once

#include <impulse/detail/lifetime.h>
#include <impulse/device_free.h>

namespace impulse::inline IMPULSE_BUILD {

/// Destroys the `count` objects that `device_new` made, and frees their memory. A null pointer is ignored.
template <class T>
void device_delete(device_ptr<T> first, std::size_t count = 1) noexcept {
  std::allocator<T> unhooked;
  if (first) detail::destroy_n("device_delete", unhooked, first, count);
  impulse::device_free(first);
}

}  // namespace impulse::inline IMPULSE_BUILD
