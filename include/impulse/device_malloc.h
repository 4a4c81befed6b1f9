/// @file
/// Raw device memory.
#pragma once

#include <impulse/device_allocator.h>

namespace impulse::inline IMPULSE_BUILD {

/// Room for `count` uninitialised elements on the current device, for `device_free`. Throws `out_of_memory` if there is
/// none.
template <class T>
[[nodiscard]] device_ptr<T> device_malloc(std::size_t count) {
  const detail::named_call call("device_malloc");
  return device_allocator<std::conditional_t<std::is_void_v<T>, std::byte, T>>().allocate(count);
}

/// The same for some bytes.
[[nodiscard]] inline device_ptr<void> device_malloc(std::size_t bytes) { return device_malloc<void>(bytes); }

}  // namespace impulse::inline IMPULSE_BUILD
