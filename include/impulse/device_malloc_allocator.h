/// @file
/// An older name for `device_allocator`.
#pragma once

#include <impulse/device_free.h>
#include <impulse/device_malloc.h>

namespace impulse::inline IMPULSE_BUILD {

/// The allocator of `device_malloc` and `device_free`.
template <class T>
using device_malloc_allocator = device_allocator<T>;

}  // namespace impulse::inline IMPULSE_BUILD
