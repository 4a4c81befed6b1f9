/// @file
/// The allocator of `device_vector`.
#pragma once

#include <impulse/mr/allocator.h>
#include <impulse/mr/device_memory_resource.h>
#include <impulse/mr/fancy_pointer_resource.h>

namespace impulse::inline IMPULSE_BUILD {

/// The memory of any resource, as `device_ptr`s.
template <class Upstream>
using device_ptr_memory_resource = mr::fancy_pointer_resource<Upstream, device_ptr<void>>;

/// Uninitialised memory of the current device. Freeing it waits for the device. Derive from it and add `construct` or
/// `destroy` to change how a vector makes or ends its elements.
template <class T>
class device_allocator : public mr::stateless_resource_allocator<T, device_memory_resource> {
 public:
  template <class Other>
  struct rebind {
    using other = device_allocator<Other>;
  };

  device_allocator() = default;

  template <class Other>
  IMPULSE_HOST_DEVICE device_allocator(const device_allocator<Other>& other)
      : mr::stateless_resource_allocator<T, device_memory_resource>(other) {}
};

}  // namespace impulse::inline IMPULSE_BUILD
