// The CPU's stream-ordered pool. It keeps what is freed, because faulting in fresh pages costs about as much as a pass
// of a sort does.
#pragma once

#include <unistd.h>

#include <impulse/backend/cpu/scheduler.h>

#include <bit>
#include <cstring>
#include <map>
#include <new>

namespace impulse::inline IMPULSE_BUILD::detail::cpu {

class pool {
 public:
  /// Never destroyed, because global containers still use it.
  static pool& instance() {
    static auto* const only = new pool;
    return *only;
  }

  static std::size_t total_memory() {
    static const auto bytes = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    return bytes;
  }

  /// Memory that is not the pool's, though the pool makes room for it.
  void* allocate_fresh(std::size_t bytes, std::size_t alignment) {
    // The system would promise more than it has, and end the process when the pages are touched.
    if (bytes <= total_memory()) {
      if (void* pointer = ::operator new(bytes, aligned(alignment), std::nothrow)) return pointer;
      trim();
      if (void* pointer = ::operator new(bytes, aligned(alignment), std::nothrow)) return pointer;
    }
    throw out_of_memory(named_call::name(), bytes, available_memory());
  }

  static void free_fresh(void* pointer, std::size_t alignment) noexcept {
    ::operator delete(pointer, aligned(alignment));
  }

  void* allocate(const queue& user, std::size_t bytes, std::size_t alignment) {
    if (bytes > total_memory()) throw out_of_memory(named_call::name(), bytes, available_memory());
    const std::size_t capacity = size_class(bytes);
    const std::size_t offset = larger(alignment, least_offset);
    {
      const std::lock_guard held(mutex_);
      for (auto it = kept_.lower_bound(capacity); it != kept_.end() && it->first <= 2 * capacity; ++it) {
        // A task does not queue: it uses its memory at once, ahead of what its stream has yet to do.
        const bool in_order = it->second.queue_id == user.id && !task_scope::active();
        if (it->second.offset == offset && (in_order || it->second.freed.done())) {
          return kept_.extract(it).mapped().pointer;
        }
      }
      // The new block will serve these sizes too, so a growing input leaves no trail.
      release(capacity / 2, capacity);
    }
    auto* pointer = static_cast<std::byte*>(allocate_fresh(offset + capacity, offset)) + offset;
    std::memcpy(pointer - sizeof(capacity), &capacity, sizeof(capacity));
    return pointer;
  }

  void deallocate(queue& user, void* pointer, std::size_t alignment) noexcept {
    auto* const first = static_cast<std::byte*>(pointer);
    std::size_t capacity = 0;
    std::memcpy(&capacity, first - sizeof(capacity), sizeof(capacity));
    block freed{first, larger(alignment, least_offset), user.id, event(scheduler::instance().mark(user))};
    const std::lock_guard held(mutex_);
    kept_.emplace_hint(kept_.lower_bound(capacity), capacity, std::move(freed));  // first, as it is likeliest in cache
  }

  /// Frees the blocks that no queued work is using.
  void trim() noexcept {
    const std::lock_guard held(mutex_);
    release(0, ~std::size_t{0});
  }

  [[nodiscard]] std::size_t kept_bytes() {
    const std::lock_guard held(mutex_);
    std::size_t sum = 0;
    for (const auto& entry : kept_) sum += entry.first;
    return sum;
  }

 private:
  /// A block's capacity is stored just before it, `offset` bytes into its allocation.
  struct block {
    std::byte* pointer;
    std::size_t offset;
    std::uint64_t queue_id;
    event freed;
  };

  static constexpr std::size_t least_offset = 256;

  pool() = default;

  /// At least a cache line, so that two threads never share one by accident.
  static std::align_val_t aligned(std::size_t alignment) {
    return std::align_val_t{larger<std::size_t>(alignment, 64)};
  }

  static std::size_t available_memory() {
    return static_cast<std::size_t>(sysconf(_SC_AVPHYS_PAGES) * sysconf(_SC_PAGESIZE));
  }

  /// Eight sizes to a doubling, so that calls of about one size share a block.
  static std::size_t size_class(std::size_t bytes) {
    return round_up(larger(bytes, least_offset), larger(std::bit_floor(bytes) / 8, least_offset));
  }

  void release(std::size_t least, std::size_t most) noexcept {
    for (auto it = kept_.lower_bound(least); it != kept_.end() && it->first <= most;) {
      const block& kept = it->second;
      if (kept.freed.done()) {
        free_fresh(kept.pointer - kept.offset, kept.offset);
        it = kept_.erase(it);
      } else {
        ++it;
      }
    }
  }

  std::mutex mutex_;
  std::multimap<std::size_t, block> kept_;  ///< by capacity
};

}  // namespace impulse::inline IMPULSE_BUILD::detail::cpu
