/// @file
/// Allocators of memory that both the host and the device can use.
#pragma once

#include <impulse/mr/allocator.h>
#include <impulse/mr/universal_memory_resource.h>

namespace impulse::inline IMPULSE_BUILD {

/// Managed memory, as `universal_ptr`s.
template <class T>
using universal_allocator = mr::stateless_resource_allocator<T, universal_memory_resource>;

/// Page-locked host memory, as `universal_ptr`s.
template <class T>
using universal_host_pinned_allocator = mr::stateless_resource_allocator<T, universal_host_pinned_memory_resource>;

}  // namespace impulse::inline IMPULSE_BUILD
