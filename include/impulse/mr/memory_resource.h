/// @file
/// Sources of memory that know no stream, as in `std::pmr` but with a pointer type that says where the memory is.
#pragma once

#include <impulse/detail/config.h>

#include <cstddef>

/// The alignment of a request that names none.
#define IMPULSE_MR_DEFAULT_ALIGNMENT alignof(::std::max_align_t)

namespace impulse::inline IMPULSE_BUILD::mr {

/// The base of every such source. Override `do_allocate`, which throws `std::bad_alloc` if it cannot serve, and
/// `do_deallocate`, which gets the size and alignment that the block was asked for with.
template <class Pointer = void*>
class memory_resource {
 public:
  using pointer = Pointer;

  virtual ~memory_resource() = default;

  [[nodiscard]] pointer allocate(std::size_t bytes, std::size_t alignment = IMPULSE_MR_DEFAULT_ALIGNMENT) {
    return do_allocate(bytes, alignment);
  }

  void deallocate(pointer block, std::size_t bytes, std::size_t alignment = IMPULSE_MR_DEFAULT_ALIGNMENT) noexcept {
    do_deallocate(block, bytes, alignment);
  }

  /// Whether each can free what the other allocates.
  [[nodiscard]] bool is_equal(const memory_resource& other) const noexcept { return do_is_equal(other); }

  virtual pointer do_allocate(std::size_t bytes, std::size_t alignment) = 0;
  virtual void do_deallocate(pointer block, std::size_t bytes, std::size_t alignment) = 0;

  /// Either side's, because an override must run wherever this does, and Thrust programs declare theirs so.
  [[nodiscard]] IMPULSE_HOST_DEVICE virtual bool do_is_equal(const memory_resource& other) const noexcept {
    return this == &other;
  }

  friend bool operator==(const memory_resource& a, const memory_resource& b) noexcept {
    return &a == &b || a.is_equal(b);
  }
};

/// The process's one default-constructed `Resource`. It is never destroyed, because a global container may need it.
template <class Resource>
Resource* get_global_resource() {
  static auto* const only = new Resource;
  return only;
}

}  // namespace impulse::inline IMPULSE_BUILD::mr
