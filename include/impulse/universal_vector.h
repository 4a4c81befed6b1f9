/// @file
/// Vectors that both the host and the device can use.
#pragma once

#include <impulse/device_vector.h>
#include <impulse/universal_allocator.h>

namespace impulse::inline IMPULSE_BUILD {

/// A `device_vector` in managed memory. Its iterators are `universal_ptr`s, so algorithms run on the device while the
/// host uses its elements as plain references. Those wait for nothing: synchronise after `par_nosync`.
///
/// It is a template of its own, so a function can have an overload for each kind of vector.
template <class T, class Allocator = universal_allocator<T>>
class universal_vector : public detail::basic_vector<T, Allocator> {
 public:
  using detail::basic_vector<T, Allocator>::basic_vector;
  using detail::basic_vector<T, Allocator>::operator=;
};

template <class T>
universal_vector(std::initializer_list<T>) -> universal_vector<T>;

/// Exchanges the memory of two vectors.
template <class T, class Allocator>
void swap(universal_vector<T, Allocator>& a, universal_vector<T, Allocator>& b) noexcept {
  a.swap(b);
}

/// The same in page-locked host memory, which kernels read and write across the bus.
template <class T>
using universal_host_pinned_vector = universal_vector<T, universal_host_pinned_allocator<T>>;

}  // namespace impulse::inline IMPULSE_BUILD
