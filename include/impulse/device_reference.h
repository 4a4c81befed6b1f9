/// @file
/// A reference to one element of device memory, which the host can use too.
#pragma once

#include <impulse/detail/device_access.h>

#include <iosfwd>
#include <type_traits>

namespace impulse::inline IMPULSE_BUILD {

template <class T>
class device_ptr;

template <class T>
class device_reference;

namespace detail {

/// An operand as a value, because an operator that is a template would not convert a proxy.
template <class T>
IMPULSE_HOST_DEVICE const T& operand_value(const T& operand) {
  return operand;
}

IMPULSE_EITHER_SIDE
template <class T>
IMPULSE_HOST_DEVICE std::remove_cv_t<T> operand_value(const device_reference<T>& operand) {
  return detail::load_element((&operand).get());
}

}  // namespace detail

/// What a `device_ptr` yields. In a kernel or a user's callable it acts as a `T&`. On the host each read and each write
/// waits for the work queued on the default stream and on every `impulse::stream`, so use `copy` for more than a few.
///
/// A copy refers to the same element. Assignment writes the element, even through a constant or a temporary.
template <class T>
class device_reference {
 public:
  using value_type = std::remove_cv_t<T>;
  using pointer = device_ptr<T>;

  IMPULSE_HOST_DEVICE explicit device_reference(const pointer& element) : element_(element.get()) {}

  template <class Other>
    requires std::is_same_v<const Other, T>
  IMPULSE_HOST_DEVICE device_reference(const device_reference<Other>& other) : device_reference(&other) {}

  device_reference(const device_reference&) = default;
  ~device_reference() = default;

  IMPULSE_HOST_DEVICE pointer operator&() const { return pointer(element_); }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE operator value_type() const { return detail::load_element(element_); }

  IMPULSE_HOST_DEVICE const device_reference& operator=(const value_type& value) const {
    static_assert(!std::is_const_v<T>, "this element is constant, so it cannot be written");
    if constexpr (!std::is_const_v<T>) detail::store_element(element_, value);
    return *this;
  }

  IMPULSE_EITHER_SIDE
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it reads the element before it writes
  IMPULSE_HOST_DEVICE const device_reference& operator=(const device_reference& other) const {
    return *this = detail::load_element(other.element_);
  }

  IMPULSE_EITHER_SIDE
  template <class Other>
  IMPULSE_HOST_DEVICE const device_reference& operator=(const device_reference<Other>& other) const {
    return *this = static_cast<value_type>(detail::load_element((&other).get()));
  }

// A literal operand, as in `bytes[0] += 1`, is no longer known to be small by the time that it arrives here.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wfloat-conversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"

  IMPULSE_EITHER_SIDE
  template <class Operand = value_type>
  IMPULSE_HOST_DEVICE const device_reference& operator+=(const Operand& operand) const {
    value_type value = *this;
    value += detail::operand_value(operand);
    return *this = value;
  }

  IMPULSE_EITHER_SIDE
  template <class Operand = value_type>
  IMPULSE_HOST_DEVICE const device_reference& operator-=(const Operand& operand) const {
    value_type value = *this;
    value -= detail::operand_value(operand);
    return *this = value;
  }

  IMPULSE_EITHER_SIDE
  template <class Operand = value_type>
  IMPULSE_HOST_DEVICE const device_reference& operator*=(const Operand& operand) const {
    value_type value = *this;
    value *= detail::operand_value(operand);
    return *this = value;
  }

  IMPULSE_EITHER_SIDE
  template <class Operand = value_type>
  IMPULSE_HOST_DEVICE const device_reference& operator/=(const Operand& operand) const {
    value_type value = *this;
    value /= detail::operand_value(operand);
    return *this = value;
  }

  IMPULSE_EITHER_SIDE
  template <class Operand = value_type>
  IMPULSE_HOST_DEVICE const device_reference& operator%=(const Operand& operand) const {
    value_type value = *this;
    value %= detail::operand_value(operand);
    return *this = value;
  }

  IMPULSE_EITHER_SIDE
  template <class Operand = value_type>
  IMPULSE_HOST_DEVICE const device_reference& operator&=(const Operand& operand) const {
    value_type value = *this;
    value &= detail::operand_value(operand);
    return *this = value;
  }

  IMPULSE_EITHER_SIDE
  template <class Operand = value_type>
  IMPULSE_HOST_DEVICE const device_reference& operator|=(const Operand& operand) const {
    value_type value = *this;
    value |= detail::operand_value(operand);
    return *this = value;
  }

  IMPULSE_EITHER_SIDE
  template <class Operand = value_type>
  IMPULSE_HOST_DEVICE const device_reference& operator^=(const Operand& operand) const {
    value_type value = *this;
    value ^= detail::operand_value(operand);
    return *this = value;
  }

  IMPULSE_EITHER_SIDE
  template <class Operand = value_type>
  IMPULSE_HOST_DEVICE const device_reference& operator<<=(const Operand& operand) const {
    value_type value = *this;
    value <<= detail::operand_value(operand);
    return *this = value;
  }

  IMPULSE_EITHER_SIDE
  template <class Operand = value_type>
  IMPULSE_HOST_DEVICE const device_reference& operator>>=(const Operand& operand) const {
    value_type value = *this;
    value >>= detail::operand_value(operand);
    return *this = value;
  }

#pragma GCC diagnostic pop

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE const device_reference& operator++() const {
    value_type value = *this;
    return *this = ++value;
  }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE const device_reference& operator--() const {
    value_type value = *this;
    return *this = --value;
  }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE value_type operator++(int) const {
    value_type value = *this;
    value_type before = value++;
    *this = value;
    return before;
  }

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE value_type operator--(int) const {
    value_type value = *this;
    value_type before = value--;
    *this = value;
    return before;
  }

  /// Exchanges the two elements.
  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE void swap(device_reference other) const {
    const value_type value = *this;
    *this = other;
    other = value;
  }

  template <class Char, class Traits>
    requires requires(std::basic_ostream<Char, Traits>& out, const value_type& value) { out << value; }
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, device_reference element) {
    return out << detail::load_element(element.element_);
  }

 private:
  T* element_;
};

/// Exchanges the elements that two proxies refer to.
template <class T>
IMPULSE_HOST_DEVICE void swap(device_reference<T> a, device_reference<T> b) {
  a.swap(b);
}

/// The plain reference behind a `device_reference`, for code that runs where the element lives.
template <class T>
IMPULSE_HOST_DEVICE T& raw_reference_cast(device_reference<T> element) {
  return *(&element).get();
}

/// Any other reference is left as it is.
template <class T>
IMPULSE_HOST_DEVICE T& raw_reference_cast(T& element) {
  return element;
}

/// So is a temporary, until the end of its expression.
template <class T>
IMPULSE_HOST_DEVICE const T& raw_reference_cast(const T& element) {
  return element;
}

}  // namespace impulse::inline IMPULSE_BUILD
