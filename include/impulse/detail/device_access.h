// How the host reaches the memory of the containers.
#pragma once

#include <impulse/backend/default.h>
#include <impulse/no_wait_scope.h>
#include <impulse/runtime/alarm.h>

#include <cstddef>
#include <cstring>
#include <new>
#include <type_traits>

namespace impulse::inline IMPULSE_BUILD::detail {

/// Copies between places that do not overlap, after the work queued on the default stream and on every
/// `impulse::stream`, and waits. A user's callable is part of that work, so it waits for nothing.
inline void copy_in_order(const char* name, void* to, const void* from, std::size_t bytes) {
  if (!default_runtime::in_task()) {
    const named_call call(name);
    detail::permit_wait();
    const auto stream = default_runtime::shared_stream();
    if constexpr (!default_runtime::is_host) default_runtime::copy_bytes(stream, to, from, bytes);
    detail::wait_for<default_runtime>(stream);
    if constexpr (!default_runtime::is_host) return;
  }
  std::memcpy(to, from, bytes);
}

/// Reads one element of device memory, from either side.
IMPULSE_EITHER_SIDE
template <class T>
IMPULSE_HOST_DEVICE T load_element(const T* element) {
#if defined(IMPULSE_DEVICE_PASS)
  return *element;
#else
  alignas(T) std::byte bytes[sizeof(T)];  // T may have no default constructor
  detail::copy_in_order("device_reference", bytes, element, sizeof(T));
  return *std::launder(reinterpret_cast<T*>(bytes));
#endif
}

/// Writes one element of device memory, from either side.
IMPULSE_EITHER_SIDE
template <class T>
IMPULSE_HOST_DEVICE void store_element(T* element, const T& value) {
#if defined(IMPULSE_DEVICE_PASS)
  *element = value;
#else
  detail::copy_in_order("device_reference", element, &value, sizeof(T));
#endif
}

}  // namespace impulse::inline IMPULSE_BUILD::detail
