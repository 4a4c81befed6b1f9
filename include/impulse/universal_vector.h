/// @file
/// Vectors that both the host and the device can use.
#pragma once

#include <impulse/device_vector.h>
#include <impulse/universal_allocator.h>

namespace impulse::inline IMPULSE_BUILD {

/// A `device_vector` in managed memory. Its iterators are `universal_ptr`s, so algorithms run on the device while the
/// host uses its elements as plain references. Those wait for nothing: synchronise after `par_nosync`.
template <class T, class Allocator = universal_allocator<T>>
using universal_vector = device_vector<T, Allocator>;

/// The same in page-locked host memory, which kernels read and write across the bus.
template <class T>
using universal_host_pinned_vector = device_vector<T, universal_host_pinned_allocator<T>>;

}  // namespace impulse::inline IMPULSE_BUILD
