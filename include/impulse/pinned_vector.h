/// @file
/// A vector in page-locked host memory.
#pragma once

#include <impulse/detail/basic_vector.h>

namespace impulse::inline IMPULSE_BUILD {

/// A vector in host memory that the device can reach, so a `copy` to or from it under `par_nosync` does not wait. It
/// has the members of `device_vector`, and like that one it waits for the whole device before it frees memory.
///
/// Its iterators are raw pointers, so element access waits for nothing: synchronise before reading what a queued copy
/// writes.
template <class T>
class pinned_vector : public detail::basic_vector<T, detail::pinned_allocator<T>> {
 public:
  using detail::basic_vector<T, detail::pinned_allocator<T>>::basic_vector;
  using detail::basic_vector<T, detail::pinned_allocator<T>>::operator=;
};

template <class T>
pinned_vector(std::initializer_list<T>) -> pinned_vector<T>;

/// Exchanges the memory of two vectors.
template <class T>
void swap(pinned_vector<T>& a, pinned_vector<T>& b) noexcept {
  a.swap(b);
}

}  // namespace impulse::inline IMPULSE_BUILD
