/// @file
/// A vector in device memory.
#pragma once

#include <impulse/detail/basic_vector.h>

namespace impulse::inline IMPULSE_BUILD {

/// A vector in the memory of the default back end, with the members of `std::vector`. Its iterators are `device_ptr`s.
/// It converts from a `std::vector` and from Impulse's other vectors, of any element type that converts to `T`.
///
/// It is safe without a thought for streams, at the price of waiting; `buffer` is the container that never waits.
/// - A member has finished when it returns.
/// - Reads and writes come after the work queued on the default stream and on every `impulse::stream`.
/// - It waits for the whole device before it frees memory.
///
/// Elements are moved as bytes and never destroyed. A size beyond `max_size()` throws `std::length_error`, one beyond
/// the device `out_of_memory`, and a position that is not in the vector `std::out_of_range`.
template <class T>
class device_vector : public detail::basic_vector<T, detail::device_memory> {
 public:
  using detail::basic_vector<T, detail::device_memory>::basic_vector;
  using detail::basic_vector<T, detail::device_memory>::operator=;
};

template <class T>
device_vector(std::initializer_list<T>) -> device_vector<T>;

}  // namespace impulse::inline IMPULSE_BUILD
