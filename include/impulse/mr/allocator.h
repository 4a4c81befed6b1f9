/// @file
/// Allocators that draw on an `mr::memory_resource`.
#pragma once

#include <impulse/iterator/iterator_traits.h>
#include <impulse/mr/polymorphic_adaptor.h>
#include <impulse/mr/validator.h>

#include <limits>
#include <memory>
#include <new>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

template <class Pointer>
struct pointer_reference {
  using type = typename Pointer::reference;
};

template <class T>
struct pointer_reference<T*> : std::add_lvalue_reference<T> {};

/// The bytes of `count` elements. It throws a `std::bad_alloc` if no memory could hold them.
template <class T>
std::size_t array_bytes(std::size_t count) {
  if (count > std::numeric_limits<index>::max() / sizeof(T)) throw std::bad_array_new_length();
  return count * sizeof(T);
}

}  // namespace detail

namespace mr {

/// An allocator of `T` for a vector or for `policy(allocator)`, with the pointer type of its resource. It borrows the
/// resource, which must outlive it and its memory.
template <class T, class Resource>
class allocator : validator<Resource> {
 public:
  using value_type = T;
  using void_pointer = typename Resource::pointer;
  using pointer = typename std::pointer_traits<void_pointer>::template rebind<T>;
  using const_pointer = typename std::pointer_traits<void_pointer>::template rebind<const T>;
  using reference = typename detail::pointer_reference<pointer>::type;
  using const_reference = typename detail::pointer_reference<const_pointer>::type;
  using size_type = std::size_t;
  using difference_type = detail::index;
  using propagate_on_container_copy_assignment = std::true_type;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  template <class Other>
  struct rebind {
    using other = allocator<Other, Resource>;
  };

  IMPULSE_HOST_DEVICE allocator(Resource* source) : resource_(source) {}

  template <class Other>
  IMPULSE_HOST_DEVICE allocator(const allocator<Other, Resource>& other) : resource_(other.resource()) {}

  [[nodiscard]] pointer allocate(size_type count, const_pointer /*hint*/ = nullptr) {
    return static_cast<pointer>(resource_->do_allocate(detail::array_bytes<T>(count), alignof(T)));
  }

  void deallocate(pointer block, size_type count) noexcept {
    resource_->do_deallocate(block, count * sizeof(T), alignof(T));
  }

  template <class Element>
  IMPULSE_HOST_DEVICE auto address(Element&& element) const {
    return std::conditional_t<std::is_constructible_v<pointer, decltype(&element)>, pointer, const_pointer>(&element);
  }

  [[nodiscard]] size_type max_size() const noexcept { return std::numeric_limits<detail::index>::max() / sizeof(T); }
  [[nodiscard]] IMPULSE_HOST_DEVICE Resource* resource() const { return resource_; }

 private:
  Resource* resource_;
};

template <class A, class B, class Resource>
bool operator==(const allocator<A, Resource>& a, const allocator<B, Resource>& b) noexcept {
  return *a.resource() == *b.resource();
}

/// An allocator whose type does not name its resource.
template <class T, class Pointer>
using polymorphic_allocator = allocator<T, polymorphic_adaptor_resource<Pointer>>;

/// An allocator of `get_global_resource<Resource>()`, so that it needs no argument.
template <class T, class Resource>
class stateless_resource_allocator : public allocator<T, Resource> {
 public:
  template <class Other>
  struct rebind {
    using other = stateless_resource_allocator<Other, Resource>;
  };

  /// For the host. It is marked for both sides so that a derived allocator may be.
  IMPULSE_EITHER_SIDE
  IMPULSE_HOST_DEVICE stateless_resource_allocator() : allocator<T, Resource>(mr::get_global_resource<Resource>()) {}

  template <class Other>
  IMPULSE_HOST_DEVICE stateless_resource_allocator(const stateless_resource_allocator<Other, Resource>& other)
      : allocator<T, Resource>(other) {}
};

}  // namespace mr
}  // namespace impulse::inline IMPULSE_BUILD
