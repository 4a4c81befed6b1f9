/// @file
/// A vector in device memory.
#pragma once

#include <impulse/detail/basic_vector.h>
#include <impulse/device_allocator.h>
#include <impulse/host_vector.h>

namespace impulse::inline IMPULSE_BUILD {

/// A vector in the memory of the default back end, with the members of `std::vector`. Its iterators are `device_ptr`s.
/// It converts from a `std::vector` and from Impulse's other vectors, of any element type that converts to `T`.
///
/// It is safe without a thought for streams, at the price of waiting; `buffer` is the container that never waits.
/// - A member has finished when it returns.
/// - Reads and writes come after the work queued on the default stream and on every `impulse::stream`.
/// - It waits for the whole device before it frees memory.
///
/// Constructors and destructors that do anything run on the device, as the allocator's `construct` and `destroy` do.
/// A size beyond `max_size()` throws `std::length_error`, one beyond the device `out_of_memory`, and a position that is
/// not in the vector `std::out_of_range`.
template <class T, class Allocator = device_allocator<T>>
class device_vector : public detail::basic_vector<T, Allocator> {
 public:
  using detail::basic_vector<T, Allocator>::basic_vector;
  using detail::basic_vector<T, Allocator>::operator=;
};

template <class T>
device_vector(std::initializer_list<T>) -> device_vector<T>;

/// Exchanges the memory of two vectors.
template <class T, class Allocator>
void swap(device_vector<T, Allocator>& a, device_vector<T, Allocator>& b) noexcept {
  a.swap(b);
}

}  // namespace impulse::inline IMPULSE_BUILD
