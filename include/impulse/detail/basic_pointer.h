// What the pointers that know their memory have in common.
#pragma once

#include <impulse/iterator/iterator_traits.h>

#include <cstddef>
#include <iosfwd>
#include <type_traits>

namespace impulse::inline IMPULSE_BUILD::detail {

template <class From, class To>
concept casts_to = requires(From* address) { static_cast<To*>(address); };

/// Memory comes as `void`, and Thrust programs assign that to any pointer. Memory that the host reaches only through
/// proxies never passes unasked for memory that it can read.
template <class From, class FromReference, class To, class ToReference>
concept converts_to = casts_to<From, To> && (std::is_convertible_v<From*, To*> || std::is_void_v<From>) &&
                      (std::is_class_v<ToReference> || !std::is_class_v<FromReference>);

/// The base of `Pointer<T>`. `Reference` is `T&`, or a proxy that is made from the pointer.
template <template <class> class Pointer, class T, class Reference, space Space>
class basic_pointer : public iterator_facade<Pointer<T>, T*, std::remove_cv_t<T>, Reference, Space> {
  using facade = iterator_facade<Pointer<T>, T*, std::remove_cv_t<T>, Reference, Space>;

 public:
  using element_type = T;
  using pointer = Pointer<T>;
  using raw_pointer = T*;

  basic_pointer() = default;
  IMPULSE_HOST_DEVICE constexpr basic_pointer(std::nullptr_t /*unused*/) {}

  template <casts_to<T> Other>
  IMPULSE_HOST_DEVICE constexpr explicit basic_pointer(Other* address) : facade(static_cast<T*>(address)) {}

  template <template <class> class Kind, class Other, class OtherReference>
    requires converts_to<Other, OtherReference, T, Reference>
  IMPULSE_HOST_DEVICE constexpr basic_pointer(const basic_pointer<Kind, Other, OtherReference, Space>& other)
      : basic_pointer(other.get()) {}

  template <template <class> class Kind, class Other, class OtherReference>
    requires(casts_to<Other, T> && !converts_to<Other, OtherReference, T, Reference>)
  IMPULSE_HOST_DEVICE constexpr explicit basic_pointer(const basic_pointer<Kind, Other, OtherReference, Space>& other)
      : basic_pointer(other.get()) {}

  /// The raw pointer.
  [[nodiscard]] IMPULSE_HOST_DEVICE constexpr T* get() const { return this->position(); }
  [[nodiscard]] IMPULSE_HOST_DEVICE constexpr T* unwrapped() const { return get(); }

  /// A vector's iterator is its pointer. Thrust's wraps one, and gives it out under this name.
  [[nodiscard]] IMPULSE_HOST_DEVICE constexpr pointer base() const { return pointer(get()); }

  IMPULSE_HOST_DEVICE constexpr explicit operator bool() const { return get() != nullptr; }

  IMPULSE_HOST_DEVICE Reference operator[](index n) const {
    if constexpr (std::is_class_v<Reference>) {
      return Reference(pointer(get() + n));
    } else {
      return get()[n];
    }
  }

  /// For code that runs where the element lives.
  IMPULSE_HOST_DEVICE constexpr T* operator->() const { return get(); }

  template <class Element>
  IMPULSE_HOST_DEVICE static pointer pointer_to(Element&& element) {
    return pointer(&element);
  }

  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, const pointer& address) {
    return out << static_cast<const void*>(address.get());
  }
};

/// The pointer of the `cpp`, `omp` and `tbb` systems.
template <class T>
class host_ptr : public basic_pointer<host_ptr, T, std::add_lvalue_reference_t<T>, space::host> {
 public:
  using host_ptr::basic_pointer::basic_pointer;
};

}  // namespace impulse::inline IMPULSE_BUILD::detail
