/// @file
/// A pointer that is known to point to device memory.
#pragma once

#include <impulse/detail/basic_pointer.h>
#include <impulse/detail/expected_basics.h>
#include <impulse/device_reference.h>

namespace impulse::inline IMPULSE_BUILD {

/// Points to memory of the default back end, and does not own it. An algorithm with no policy runs on the device when
/// it gets one, and the host can read and write single elements through it.
///
/// It converts as a raw pointer does, and from `device_ptr<void>` too. `get()` is the raw pointer.
template <class T>
class device_ptr : public detail::basic_pointer<device_ptr, T, device_reference<T>, detail::space::device> {
 public:
  using device_ptr::basic_pointer::basic_pointer;
};

template <class T>
device_ptr(T*) -> device_ptr<T>;

/// Marks a raw pointer as pointing to device memory.
template <class T>
IMPULSE_HOST_DEVICE constexpr device_ptr<T> device_pointer_cast(T* address) {
  return device_ptr<T>(address);
}

/// A `device_ptr` is left as it is.
template <class T>
IMPULSE_HOST_DEVICE constexpr device_ptr<T> device_pointer_cast(device_ptr<T> address) {
  return address;
}

/// The raw pointer behind a `device_ptr`, a `universal_ptr` or any other that has `get()`, to hand to a kernel.
IMPULSE_EITHER_SIDE
template <class Pointer>
  requires std::is_pointer_v<decltype(std::declval<const Pointer&>().get())>
IMPULSE_HOST_DEVICE constexpr auto raw_pointer_cast(const Pointer& address) {
  return address.get();
}

/// A raw pointer is left as it is.
template <class T>
IMPULSE_HOST_DEVICE constexpr T* raw_pointer_cast(T* address) {
  return address;
}

}  // namespace impulse::inline IMPULSE_BUILD
