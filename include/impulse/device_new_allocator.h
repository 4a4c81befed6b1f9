/// @file
/// An older name for `device_allocator`.
#pragma once

#include <impulse/device_delete.h>
#include <impulse/device_new.h>

namespace impulse::inline IMPULSE_BUILD {

/// The allocator of `device_new` and `device_delete`. Like any allocator, it makes no elements.
template <class T>
using device_new_allocator = device_allocator<T>;

}  // namespace impulse::inline IMPULSE_BUILD
