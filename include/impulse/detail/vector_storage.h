// The kinds of memory that a vector can keep its elements in, and the owner of a block of one.
#pragma once

#include <impulse/device_ptr.h>

#include <cstddef>
#include <cstring>
#include <functional>
#include <memory>
#include <new>
#include <type_traits>

namespace impulse::inline IMPULSE_BUILD::detail {

struct device_memory {
  template <class T>
  using pointer = device_ptr<T>;

  static constexpr const char* name = "device_vector";
  static constexpr bool seen_by_device = true;

  static void* allocate(std::size_t bytes, std::size_t alignment) {
    return default_runtime::allocate_device(bytes, alignment);
  }
  static void free(void* block, std::size_t alignment) { default_runtime::free_device(block, alignment); }
};

struct pinned_memory {
  template <class T>
  using pointer = T*;

  static constexpr const char* name = "pinned_vector";
  static constexpr bool seen_by_device = true;

  static void* allocate(std::size_t bytes, std::size_t alignment) {
    return default_runtime::allocate_pinned(bytes, alignment);
  }
  static void free(void* block, std::size_t alignment) { default_runtime::free_pinned(block, alignment); }
};

struct pageable_memory {
  template <class T>
  using pointer = T*;

  static constexpr const char* name = "host_vector";
  static constexpr bool seen_by_device = false;

  static void* allocate(std::size_t bytes, std::size_t alignment) {
    return ::operator new(bytes, std::align_val_t{alignment});
  }
  static void free(void* block, std::size_t alignment) { ::operator delete(block, std::align_val_t{alignment}); }
};

/// Owns room for some elements. A vector does not know which streams have used it, so it waits for them all.
template <class T, class Memory>
class vector_storage {
 public:
  vector_storage() = default;

  explicit vector_storage(std::size_t capacity) {
    if (capacity == 0) return;
    const named_call call(Memory::name);
    if (waits()) detail::permit_wait();
    block_.reset(static_cast<T*>(Memory::allocate(capacity * sizeof(T), alignof(T))));
    capacity_ = capacity;
  }

  [[nodiscard]] T* data() const noexcept { return block_.get(); }
  [[nodiscard]] std::size_t capacity() const noexcept { return block_ ? capacity_ : 0; }

  /// Waits until no queued work can be using any block of this kind.
  static void settle() noexcept {
    if (waits()) default_runtime::synchronize_device();
  }

  /// Moves the bytes of some elements, between ranges that may overlap.
  static void relocate(T* to, const T* from, std::size_t count) {
    if (count == 0 || to == from) return;
    const std::size_t bytes = count * sizeof(T);
    if constexpr (std::is_pointer_v<typename Memory::template pointer<T>>) {
      std::memmove(static_cast<void*>(to), static_cast<const void*>(from), bytes);
    } else if (std::less<>{}(to, from + count) && std::less<>{}(from, to + count)) {
      const vector_storage between(count);
      detail::copy_in_order(Memory::name, between.data(), from, bytes);
      detail::copy_in_order(Memory::name, to, between.data(), bytes);
    } else {
      detail::copy_in_order(Memory::name, to, from, bytes);
    }
  }

  /// Public, because nvcc's launch stubs may spell a `T*` as this deleter's `unique_ptr::pointer`.
  struct release {
    void operator()(T* block) const noexcept {
      settle();
      Memory::free(block, alignof(T));
    }
  };

 private:
  static bool waits() noexcept { return Memory::seen_by_device && !default_runtime::in_task(); }

  std::unique_ptr<T, release> block_;
  std::size_t capacity_ = 0;
};

}  // namespace impulse::inline IMPULSE_BUILD::detail
