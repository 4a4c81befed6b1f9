/// @file
/// A `std::unique_ptr` to objects in an allocator's memory.
#pragma once

#include <impulse/detail/lifetime.h>
#include <impulse/device_ptr.h>

#include <memory>
#include <utility>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

template <class Allocator, class T>
using rebound_t = typename std::allocator_traits<std::remove_cvref_t<Allocator>>::template rebind_alloc<T>;

}  // namespace detail

/// Destroys `count` objects, unless they are `Uninitialized`, and hands their memory back to an allocator.
template <class T, class Allocator, bool Uninitialized = false>
class allocator_delete {
 public:
  using allocator_type = detail::rebound_t<Allocator, T>;
  using pointer = typename std::allocator_traits<allocator_type>::pointer;

  allocator_delete(const allocator_type& allocator, std::size_t count = 1) : allocator_(allocator), count_(count) {}

  void operator()(pointer first) noexcept {
    if (!first) return;
    // The allocator may lend this memory again at once.
    if (detail::reaches_device<pointer> && !detail::default_runtime::in_task())
      detail::default_runtime::synchronize_device();
    if constexpr (!Uninitialized) detail::destroy_n("allocator_delete", allocator_, first, count_);
    allocator_.deallocate(first, count_);
  }

  [[nodiscard]] allocator_type& get_allocator() noexcept { return allocator_; }
  [[nodiscard]] const allocator_type& get_allocator() const noexcept { return allocator_; }
  void swap(allocator_delete& other) noexcept { std::swap(*this, other); }

 private:
  allocator_type allocator_;
  std::size_t count_;
};

template <class T, class Allocator, bool Uninitialized = false>
using array_allocator_delete = allocator_delete<T, Allocator, Uninitialized>;

template <class T, class Allocator>
using uninitialized_allocator_delete = allocator_delete<T, Allocator, true>;

template <class T, class Allocator>
using uninitialized_array_allocator_delete = allocator_delete<T, Allocator, true>;

namespace detail {

/// `Owned` is `T` or `T[]`.
template <class Owned, class Allocator>
auto own_memory(const Allocator& source, std::size_t count) {
  using T = std::remove_extent_t<Owned>;
  rebound_t<Allocator, T> allocator(source);
  using deleter = allocator_delete<T, decltype(allocator), true>;
  const auto first = allocator.allocate(count);
  return std::unique_ptr<Owned, deleter>(first, deleter(allocator, count));
}

/// One object that the host can reach is made in place. Any others are copies of one that is made on the host.
template <class Owned, class Allocator, class... Arguments>
auto own_objects(const Allocator& source, std::size_t count, Arguments&&... arguments) {
  using T = std::remove_extent_t<Owned>;
  const char* const name = "allocate_unique";
  const named_call call(name);
  auto memory = detail::own_memory<Owned>(source, count);
  auto& allocator = memory.get_deleter().get_allocator();
  if constexpr (sizeof...(Arguments) == 0) {
    detail::construct_n(name, allocator, memory.get(), count, value_initialised{});
  } else if constexpr (!std::is_array_v<Owned> &&
                       (default_runtime::is_host || std::is_reference_v<decltype(*memory.get())>)) {
    std::allocator_traits<rebound_t<Allocator, T>>::construct(allocator, detail::unwrap(memory.get()),
                                                              std::forward<Arguments>(arguments)...);
  } else {
    const T exemplar(std::forward<Arguments>(arguments)...);
    detail::construct_n(name, allocator, memory.get(), count, constant_iterator<T>(exemplar));
  }
  using deleter = allocator_delete<T, rebound_t<Allocator, T>>;
  return std::unique_ptr<Owned, deleter>(memory.release(), deleter(allocator, count));
}

}  // namespace detail

/// An owner of a `T(arguments...)` in an allocator's memory. Its `get()` is the allocator's kind of pointer, so reach
/// device memory as `*owner.get()`.
template <class T, class Allocator, class... Arguments>
[[nodiscard]] auto allocate_unique(const Allocator& allocator, Arguments&&... arguments) {
  return detail::own_objects<T>(allocator, 1, std::forward<Arguments>(arguments)...);
}

/// The same for an array of `count` objects, all alike.
template <class T, class Allocator, std::integral Count, class... Arguments>
[[nodiscard]] auto allocate_unique_n(const Allocator& allocator, Count count, Arguments&&... arguments) {
  return detail::own_objects<T[]>(allocator, static_cast<std::size_t>(count), std::forward<Arguments>(arguments)...);
}

/// An owner of room for a `T`, which it neither makes nor destroys.
template <class T, class Allocator>
[[nodiscard]] auto uninitialized_allocate_unique(const Allocator& allocator) {
  return detail::own_memory<T>(allocator, 1);
}

/// The same for an array of `count`.
template <class T, class Allocator, std::integral Count>
[[nodiscard]] auto uninitialized_allocate_unique_n(const Allocator& allocator, Count count) {
  return detail::own_memory<T[]>(allocator, static_cast<std::size_t>(count));
}

}  // namespace impulse::inline IMPULSE_BUILD
