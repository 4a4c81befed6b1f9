/// @file
/// One memory resource for each GPU.
#pragma once

#include <impulse/memory.h>
#include <impulse/mr/allocator.h>

#include <mutex>
#include <unordered_map>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

template <class Resource>
Resource* resource_of_device(int ordinal) {
  static std::mutex mutex;
  static auto& resources = *new std::unordered_map<int, Resource>;
  const std::lock_guard lock(mutex);
  return &resources[ordinal];
}

}  // namespace detail

/// The current device's own default-constructed `Resource`, or on the host the global one. It is never destroyed.
template <class Resource, detail::system_or_policy System>
Resource* get_per_device_resource(const System& /*system*/) {
  if constexpr (detail::device_system<System> && !detail::default_runtime::is_host) {
    return detail::resource_of_device<Resource>(detail::default_runtime::device());
  } else {
    return mr::get_global_resource<Resource>();
  }
}

/// An allocator of the resource of the device that is current when it is made.
template <class T, class Resource, class System>
class per_device_allocator : public mr::allocator<T, Resource> {
 public:
  template <class Other>
  struct rebind {
    using other = per_device_allocator<Other, Resource, System>;
  };

  per_device_allocator() : mr::allocator<T, Resource>(impulse::get_per_device_resource<Resource>(System())) {}

  template <class Other>
  IMPULSE_HOST_DEVICE per_device_allocator(const per_device_allocator<Other, Resource, System>& other)
      : mr::allocator<T, Resource>(other) {}
};

}  // namespace impulse::inline IMPULSE_BUILD
