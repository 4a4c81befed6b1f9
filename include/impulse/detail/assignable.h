// Iterators must be assignable, and a lambda with captures is not.
#pragma once

#include <impulse/detail/config.h>

#include <cstdint>
#include <new>
#include <type_traits>

namespace impulse::inline IMPULSE_BUILD::detail {

/// Holds a callable, and can be assigned whether or not the callable can. Every form has the layout of the callable,
/// because nvcc may see different traits of one lambda on the host and on the device.
template <class Function>
class assignable {
 public:
  assignable() = default;
  assignable(const assignable&) = default;
  ~assignable() = default;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE explicit assignable(const Function& function) : function_(function) {}

  /// If the copy throws, there is no callable left to destroy, so the program ends.
  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE assignable& operator=(const assignable& other) noexcept {
    if (this != &other) {
      function_.~Function();
      ::new (static_cast<void*>(&function_)) Function(other.function_);
    }
    return *this;
  }

  [[nodiscard]] IMPULSE_HOST_DEVICE Function& get() const { return function_; }

 private:
  mutable Function function_;  // whose call operator need not be const
};

template <class Function>
  requires std::is_copy_assignable_v<Function>
class assignable<Function> {
 public:
  assignable() = default;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE explicit assignable(const Function& function) : function_(function) {}

  [[nodiscard]] IMPULSE_HOST_DEVICE Function& get() const { return function_; }

 private:
  mutable Function function_;
};

/// Bytes can be assigned with no operator of ours, which keeps the iterator trivially copyable.
template <class Function>
  requires(!std::is_copy_assignable_v<Function> && std::is_trivially_copy_constructible_v<Function> &&
           std::is_trivially_destructible_v<Function>)
class assignable<Function> {
 public:
  assignable() = default;

  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE explicit assignable(const Function& function) {
    ::new (static_cast<void*>(storage_.bytes)) Function(function);
  }

  [[nodiscard]] IMPULSE_HOST_DEVICE Function& get() const { return *reinterpret_cast<Function*>(storage_.bytes); }

 private:
  using word = std::conditional_t<alignof(Function) >= 8, std::uint64_t,
                                  std::conditional_t<alignof(Function) == 4, std::uint32_t, unsigned char>>;

  // The words are never read. Without them nvcc pieces a captured pointer together byte by byte.
  union alignas(Function) storage {
    word words[sizeof(Function) / sizeof(word)];
    unsigned char bytes[sizeof(Function)];
  };

  mutable storage storage_;
};

}  // namespace impulse::inline IMPULSE_BUILD::detail
