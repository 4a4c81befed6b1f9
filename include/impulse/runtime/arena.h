// The user's memory as a stream-ordered resource: what is behind a `workspace`.
#pragma once

#include <impulse/backend/context.h>
#include <impulse/runtime/layout.h>

#include <cstdint>
#include <mutex>
#include <stdexcept>

namespace impulse::inline IMPULSE_BUILD::detail {

template <class Runtime>
class arena {
 public:
  using stream = typename Runtime::stream;

  arena(void* memory, std::size_t bytes) {
    if (memory == nullptr && bytes != 0) throw std::invalid_argument("impulse::workspace: the pointer is null");
    if (std::align(scratch_alignment, 0, memory, bytes) == nullptr) return;
    base_ = static_cast<std::byte*>(memory);
    length_ = bytes / scratch_alignment * scratch_alignment;
  }

  void* allocate(stream queue, std::size_t bytes, std::size_t alignment) {
    if (alignment > scratch_alignment) {
      detail::throw_named<std::invalid_argument>({": a workspace aligns to at most 256 bytes"});
    }
    const std::lock_guard lock(mutex_);
    const byte_range wanted = blocks_.place(padded(lesser(bytes, length_)));
    if (bytes > length_ || wanted.last > length_) {
      throw out_of_memory(named_call::name(), bytes, blocks_.largest_gap(length_));
    }
    take(queue, wanted);
    return base_ + wanted.first;
  }

  /// Allocates the bytes that start at `end`, the end of an earlier block, if they are this arena's and free.
  bool extend(stream queue, const void* end, std::size_t bytes) {
    const std::size_t first = offset_of(end);
    if (first == 0 || first > length_ || bytes > length_ - first) return false;
    const byte_range wanted{first, first + padded(bytes)};
    const std::lock_guard lock(mutex_);
    if (!blocks_.is_free(wanted)) return false;
    take(queue, wanted);
    return true;
  }

  void deallocate(stream queue, void* pointer, std::size_t bytes, std::size_t /*alignment*/) {
    const std::size_t first = offset_of(pointer);
    const std::lock_guard lock(mutex_);
    draining_.push_back({{first, first + padded(bytes)}, Runtime::stream_id(queue), Runtime::record(queue)});
    blocks_.give_back(first);
  }

 private:
  /// Bytes that the host has freed, and that work on a stream may use until an event.
  struct drain {
    byte_range bytes;
    std::uint64_t stream_id;
    typename Runtime::event freed;
  };

  static std::size_t padded(std::size_t bytes) { return round_up(larger<std::size_t>(bytes, 1), scratch_alignment); }

  [[nodiscard]] std::size_t offset_of(const void* pointer) const {
    return reinterpret_cast<std::uintptr_t>(pointer) - reinterpret_cast<std::uintptr_t>(base_);
  }

  void take(stream queue, const byte_range& wanted) {
    const std::uint64_t id = Runtime::stream_id(queue);
    for (const drain& earlier : draining_) {
      if (earlier.stream_id != id && earlier.bytes.overlaps(wanted) && !earlier.freed.done()) {
        Runtime::order_after(queue, earlier.freed);
      }
    }
    // This block's own free will follow the earlier ones, and so can speak for the bytes that it covers.
    for (drain& earlier : draining_) {
      if (earlier.bytes.first >= wanted.first) earlier.bytes.first = larger(earlier.bytes.first, wanted.last);
    }
    std::erase_if(draining_, [](const drain& earlier) { return earlier.bytes.first >= earlier.bytes.last; });
    if (draining_.size() > few_drains) {
      std::erase_if(draining_, [](const drain& earlier) { return earlier.freed.done(); });
    }
    blocks_.take(wanted);
  }

  /// Up to here it is cheaper to keep them than to ask the runtime about their events.
  static constexpr std::size_t few_drains = 16;

  std::byte* base_ = nullptr;
  std::size_t length_ = 0;
  std::mutex mutex_;
  layout blocks_;
  std::vector<drain> draining_;
};

}  // namespace impulse::inline IMPULSE_BUILD::detail
