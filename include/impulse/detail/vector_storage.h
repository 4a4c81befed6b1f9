// The owner of a vector's block, and of the elements at its start.
#pragma once

#include <impulse/detail/lifetime.h>
#include <impulse/detail/vector_source.h>
#include <impulse/mr/allocator.h>
#include <impulse/mr/device_memory_resource.h>

#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>

namespace impulse::inline IMPULSE_BUILD::detail {

template <class T>
using pinned_allocator = mr::stateless_resource_allocator<T, runtime_resource<memory_kind::pinned, void*>>;

/// The allocator's pointer type says where the memory is. A vector does not know which streams have used it, and an
/// allocator may lend a block again at once, so it waits for the whole device before it hands one back.
template <class T, class Allocator>
class vector_storage {
  using traits = std::allocator_traits<Allocator>;

 public:
  using pointer = typename traits::pointer;
  using const_pointer = typename std::pointer_traits<pointer>::template rebind<const T>;

  static constexpr bool is_pinned = std::is_same_v<Allocator, pinned_allocator<T>>;
  static constexpr const char* name = std::is_same_v<pointer, universal_ptr<T>> ? "universal_vector"
                                      : reaches_device<pointer>                 ? "device_vector"
                                      : is_pinned                               ? "pinned_vector"
                                                                                : "host_vector";

  explicit vector_storage(const Allocator& allocator, std::size_t capacity = 0) : allocator_(allocator) {
    if (capacity == 0) return;
    const named_call call(name);
    if (waits()) detail::permit_wait();
    block_ = detail::unwrap(allocator_.allocate(capacity));
    capacity_ = capacity;
  }

  vector_storage(const vector_storage&) = delete;
  vector_storage& operator=(const vector_storage&) = delete;

  ~vector_storage() {
    if (block_ == nullptr) return;
    settle();
    truncate(0);
    allocator_.deallocate(pointer(block_), capacity_);
  }

  [[nodiscard]] IMPULSE_HOST_DEVICE T* data() const noexcept { return block_; }
  [[nodiscard]] IMPULSE_HOST_DEVICE std::size_t size() const noexcept { return size_; }
  [[nodiscard]] IMPULSE_HOST_DEVICE std::size_t capacity() const noexcept { return capacity_; }
  [[nodiscard]] const Allocator& allocator() const noexcept { return allocator_; }

  /// Waits until no queued work can be using any block of this kind.
  static void settle() noexcept {
    if (waits()) default_runtime::synchronize_device();
  }

  /// Makes `count` more elements, for which there is room, from an iterator or as a tag says.
  template <class Source>
  void append(std::size_t count, [[maybe_unused]] const Source& source) {
    if constexpr (!init_tag<Source>) {
      detail::construct_n(name, allocator_, pointer(block_ + size_), count, source);
    } else if constexpr (!plain_bytes<T> ||
                         (std::is_same_v<Source, default_init_t> && !std::is_trivially_default_constructible_v<T>)) {
      detail::construct_n(name, allocator_, pointer(block_ + size_), count, value_initialised{});
    }
    size_ += count;
  }

  /// The same from the elements of another block, from `offset` on. Bytes need no kernel.
  void append_from(const vector_storage& other, std::size_t offset, std::size_t count) {
    if constexpr (copied_as_bytes<Allocator, T> && reaches_device<pointer>) {
      if (count != 0) detail::copy_in_order(name, block_ + size_, other.block_ + offset, count * sizeof(T));
      size_ += count;
    } else {
      append(count, const_pointer(other.block_ + offset));
    }
  }

  /// Ends all but the first `count` elements.
  void truncate(std::size_t count) noexcept {
    detail::destroy_n(name, allocator_, pointer(block_ + count), size_ - count);
    size_ = count;
  }

  /// For two blocks whose allocators are equal.
  void swap_blocks(vector_storage& other) noexcept {
    std::swap(block_, other.block_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  void swap(vector_storage& other) noexcept {
    std::swap(allocator_, other.allocator_);
    swap_blocks(other);
  }

 private:
  static bool waits() noexcept { return (is_pinned || reaches_device<pointer>) && !default_runtime::in_task(); }

  Allocator allocator_;
  T* block_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace impulse::inline IMPULSE_BUILD::detail
