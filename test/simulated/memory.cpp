#include <simulated/runtime.h>
#include <simulated/settings.h>

#include <cstring>
#include <map>
#include <mutex>
#include <new>
#include <vector>

namespace impulse::inline IMPULSE_BUILD::detail::vendor {

struct pool_state {};

namespace {

enum class origin { from_pool, device, pinned };

/// Each allocation is a heap block of its exact size, so AddressSanitizer sees an overrun or a use after free.
class heap {
 public:
  /// Never destroyed, because a global container may free its memory at any point of the exit.
  static heap& instance() {
    static heap& only = *new heap;
    return only;
  }

  void* allocate(origin kind, std::size_t bytes) {
    const std::lock_guard lock(mutex_);
    if (bytes > free_bytes(kind)) return nullptr;
    void* const pointer = operator new(bytes, alignment, std::nothrow);
    if (pointer == nullptr) return nullptr;
    dice_.poison(pointer, bytes);
    free_bytes(kind) -= bytes;
    blocks_[pointer] = {kind, bytes, false};
    return pointer;
  }

  /// The bytes count as free from here on, as they do for later work on the stream that frees them.
  void retire(origin kind, void* pointer) {
    const std::lock_guard lock(mutex_);
    const auto found = blocks_.find(pointer);
    if (found == blocks_.end() || found->second.retired || found->second.kind != kind) {
      simulated::fail("memory is freed twice, or by the wrong function");
    }
    found->second.retired = true;
    free_bytes(kind) += found->second.bytes;
  }

  void release(void* pointer) {
    const std::lock_guard lock(mutex_);
    dice_.poison(pointer, blocks_.extract(pointer).mapped().bytes);
    operator delete(pointer, alignment);
  }

  reach reach_of(const void* pointer) {
    const std::lock_guard lock(mutex_);
    const auto found = blocks_.lower_bound(pointer);
    if (found == blocks_.end()) return {true, false};
    const auto& [start, block] = *found;
    if (!std::less<const void*>{}(pointer, static_cast<const std::byte*>(start) + block.bytes)) return {true, false};
    return {block.kind != origin::from_pool && block.kind != origin::device, true};
  }

  std::size_t free_on_device() {
    const std::lock_guard lock(mutex_);
    return free_on_device_;
  }

 private:
  static constexpr std::align_val_t alignment{256};

  struct allocation {
    origin kind;
    std::size_t bytes;
    bool retired;
  };

  std::size_t& free_bytes(origin kind) { return kind == origin::pinned ? free_pinned_ : free_on_device_; }

  std::mutex mutex_;
  std::map<const void*, allocation, std::greater<>> blocks_;  // falling, so `lower_bound` finds an address's block
  std::size_t free_on_device_ = simulated::memory_bytes;
  std::size_t free_pinned_ = simulated::memory_bytes;
  simulated::dice dice_{static_cast<std::uint64_t>(simulated::environment().seed)};
};

void free_after_all_work(origin kind, void* pointer) {
  if (pointer == nullptr) return;
  synchronize_device();
  heap::instance().retire(kind, pointer);
  heap::instance().release(pointer);
}

}  // namespace

memory_state device_memory() { return {heap::instance().free_on_device(), simulated::memory_bytes}; }

pool create_pool(int /*device*/) {
  static pool_state only;
  return &only;
}

void* allocate(pool /*from*/, stream handle, std::size_t bytes) {
  refuse_in_capture(handle, "allocate on");
  return heap::instance().allocate(origin::from_pool, bytes);
}

void deallocate(stream handle, void* pointer) noexcept {
  if (pointer == nullptr) return;
  if (capture_id(handle) != 0) simulated::fail("memory is freed on a stream that is being captured");
  heap::instance().retire(origin::from_pool, pointer);
  enqueue(handle, [pointer] { heap::instance().release(pointer); });
}

void* allocate_device(std::size_t bytes) { return heap::instance().allocate(origin::device, bytes); }
void free_device(void* pointer) noexcept { free_after_all_work(origin::device, pointer); }
void* allocate_pinned(std::size_t bytes) { return heap::instance().allocate(origin::pinned, bytes); }
void free_pinned(void* pointer) noexcept { free_after_all_work(origin::pinned, pointer); }

reach reach_of(const void* address) noexcept { return heap::instance().reach_of(address); }
bool is_pageable(const void* pointer) { return !reach_of(pointer).from_device; }

void copy_bytes(stream handle, void* to, const void* from, std::size_t bytes) {
  if (bytes == 0) return;
  if (is_pageable(to)) {
    refuse_in_capture(handle, "copy to pageable memory on");
    enqueue(handle, [=] { std::memcpy(to, from, bytes); });
    synchronize(handle);
  } else if (is_pageable(from)) {
    // As a driver does, it returns once it has staged the bytes, which may be long before they arrive.
    refuse_in_capture(handle, "copy from pageable memory on");
    const auto* const first = static_cast<const std::byte*>(from);
    enqueue(handle,
            [to, staged = std::vector(first, first + bytes)] { std::memcpy(to, staged.data(), staged.size()); });
  } else {
    enqueue(handle, [=] { std::memcpy(to, from, bytes); });
  }
}

void zero_bytes(stream handle, void* to, std::size_t bytes) {
  if (bytes != 0) enqueue(handle, [=] { std::memset(to, 0, bytes); });
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::vendor
