/// @file
/// A pointer that is known to point to device memory.
#pragma once

#include <impulse/device_reference.h>
#include <impulse/iterator/iterator_facade.h>

#include <cstddef>
#include <iosfwd>
#include <type_traits>

namespace impulse::inline IMPULSE_BUILD {

/// Points to memory of the default back end, and does not own it. An algorithm with no policy runs on the device when
/// it gets one, and the host can read and write single elements through it.
template <class T>
class device_ptr : public detail::iterator_facade<device_ptr<T>, T*, std::remove_cv_t<T>, device_reference<T>,
                                                  detail::space::device> {
 public:
  using element_type = T;
  using pointer = device_ptr;

  device_ptr() = default;
  IMPULSE_HOST_DEVICE constexpr device_ptr(std::nullptr_t /*unused*/) {}

  template <class Other>
    requires std::is_convertible_v<Other*, T*>
  IMPULSE_HOST_DEVICE constexpr explicit device_ptr(Other* address) : device_ptr::iterator_facade(address) {}

  /// Converts as the raw pointer does: implicitly to `const` or `void`, and explicitly back from `void`.
  template <class Other>
    requires requires(Other* address) { static_cast<T*>(address); }
  IMPULSE_HOST_DEVICE constexpr explicit(!std::is_convertible_v<Other*, T*>) device_ptr(const device_ptr<Other>& other)
      : device_ptr::iterator_facade(static_cast<T*>(other.get())) {}

  /// The raw pointer.
  [[nodiscard]] IMPULSE_HOST_DEVICE constexpr T* get() const { return this->position(); }
  [[nodiscard]] IMPULSE_HOST_DEVICE constexpr T* unwrapped() const { return get(); }

  IMPULSE_HOST_DEVICE constexpr explicit operator bool() const { return get() != nullptr; }

  IMPULSE_HOST_DEVICE device_reference<T> operator[](detail::index n) const { return device_reference<T>(*this + n); }

  /// For code that runs where the element lives.
  IMPULSE_HOST_DEVICE constexpr T* operator->() const { return get(); }

  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, device_ptr address) {
    return out << static_cast<const void*>(address.get());
  }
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

/// The raw pointer behind a `device_ptr`, to hand to a kernel.
template <class T>
IMPULSE_HOST_DEVICE constexpr T* raw_pointer_cast(device_ptr<T> address) {
  return address.get();
}

/// A raw pointer is left as it is.
template <class T>
IMPULSE_HOST_DEVICE constexpr T* raw_pointer_cast(T* address) {
  return address;
}

}  // namespace impulse::inline IMPULSE_BUILD
