/// @file
/// Vectors with the allocator of Thrust's serial host system.
#pragma once

#include <impulse/host_vector.h>
#include <impulse/system/cpp/memory.h>

namespace impulse::inline IMPULSE_BUILD::cpp {

template <class T, class Allocator = allocator<T>>
using vector = host_vector<T, Allocator>;

template <class T, class Allocator = allocator<T>>
using universal_vector = vector<T, Allocator>;

template <class T>
using universal_host_pinned_vector = vector<T>;

}  // namespace impulse::inline IMPULSE_BUILD::cpp
