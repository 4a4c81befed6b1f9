/// @file
/// The pointers, resources and allocators of the host, under the names that each of Thrust's systems has.
#pragma once

#include <impulse/memory.h>
#include <impulse/mr/host_memory_resource.h>
#include <impulse/system/cpp/execution_policy.h>

namespace impulse::inline IMPULSE_BUILD::cpp {

/// A pointer to host memory that has `get()`, as the others do.
template <class T>
using pointer = detail::host_ptr<T>;

template <class T>
using universal_pointer = pointer<T>;

template <class T>
using reference = T&;

using memory_resource = host_memory_resource;
using universal_memory_resource = memory_resource;
using universal_host_pinned_memory_resource = memory_resource;

template <class T>
using allocator = mr::stateless_resource_allocator<T, memory_resource>;

template <class T>
using universal_allocator = allocator<T>;

template <class T>
using universal_host_pinned_allocator = allocator<T>;

/// `impulse::malloc` on the host.
template <class T = void>
[[nodiscard]] pointer<T> malloc(std::size_t count) {
  return impulse::malloc<T>(tag{}, count);
}

/// `impulse::free` on the host.
inline void free(pointer<void> block) { impulse::free(tag{}, block); }

}  // namespace impulse::inline IMPULSE_BUILD::cpp
