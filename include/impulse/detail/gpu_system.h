// The names that Thrust has under `cuda::` and rocThrust under `hip::`. A build has those of its own vendor.
#pragma once

#include <impulse/device_vector.h>
#include <impulse/memory.h>
#include <impulse/universal_vector.h>

#if defined(IMPULSE_CUDA) || defined(IMPULSE_HIP)
namespace impulse::inline IMPULSE_BUILD {

#if defined(IMPULSE_CUDA)
namespace cuda_cub = cuda;
namespace system {
namespace cuda = impulse::cuda;
}  // namespace system
#else
namespace hip_rocprim = hip;
namespace system {
namespace hip = impulse::hip;
}  // namespace system
#endif

#if defined(IMPULSE_CUDA)
namespace cuda {
#else
namespace hip {
#endif

using tag = device_system_tag;
using memory_resource = device_memory_resource;
using impulse::universal_allocator, impulse::universal_host_pinned_allocator;
using impulse::universal_host_pinned_memory_resource, impulse::universal_memory_resource;
using impulse::universal_host_pinned_vector, impulse::universal_vector;

template <class T>
using pointer = device_ptr<T>;

template <class T>
using universal_pointer = universal_ptr<T>;

template <class T>
using reference = device_reference<T>;

template <class T>
using allocator = device_allocator<T>;

template <class T, class Allocator = allocator<T>>
using vector = device_vector<T, Allocator>;

/// `impulse::malloc` on the device.
template <class T = void>
[[nodiscard]] IMPULSE_HOST_DEVICE pointer<T> malloc(std::size_t count) {
  return impulse::malloc<T>(tag{}, count);
}

/// `impulse::free` on the device.
IMPULSE_HOST_DEVICE inline void free(pointer<void> block) { impulse::free(tag{}, block); }

}  // namespace cuda or hip
}  // namespace impulse::inline IMPULSE_BUILD
#endif
