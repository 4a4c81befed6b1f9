/// @file
/// Makes objects in device memory.
#pragma once

#include <impulse/detail/lifetime.h>
#include <impulse/device_free.h>
#include <impulse/device_malloc.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

template <class T, class Source>
device_ptr<T> make_objects(device_ptr<T> first, std::size_t count, const Source& source) {
  std::allocator<T> unhooked;
  detail::construct_n("device_new", unhooked, first, count, source);
  return first;
}

}  // namespace detail

/// Makes `count` value-initialised objects in memory that has room for them. Returns the first.
template <class T>
device_ptr<T> device_new(device_ptr<void> place, std::size_t count = 1) {
  return detail::make_objects<T>(place, count, detail::value_initialised{});
}

/// The same with copies of `exemplar`.
template <class T>
device_ptr<T> device_new(device_ptr<void> place, const T& exemplar, std::size_t count = 1) {
  return detail::make_objects<T>(place, count, constant_iterator<T>(exemplar));
}

/// Makes `count` value-initialised objects in new memory, for `device_delete`.
template <class T>
[[nodiscard]] device_ptr<T> device_new(std::size_t count = 1) {
  const detail::named_call call("device_new");
  const device_ptr<T> block = impulse::device_malloc<T>(count);
  try {
    return detail::make_objects<T>(block, count, detail::value_initialised{});
  } catch (...) {
    impulse::device_free(block);
    throw;
  }
}

}  // namespace impulse::inline IMPULSE_BUILD
