// A hard cap on stream-ordered memory.
//
// The host frees a block long before the work that uses it has run. Until then its bytes are draining: the stream that
// freed them may have them again at once, and any other only once it has been ordered after that free.
#pragma once

#include <impulse/no_wait_scope.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

// Outside the build's namespace, so that differently built files can share one.
namespace impulse::any_build {

class allowance {
 public:
  /// Calls `allocate()` if `bytes` more fit under `cap`. It never waits, though it may make `stream` wait.
  template <class Runtime, class Allocate>
  [[gnu::noinline]] void* take(typename Runtime::stream stream, std::size_t bytes, std::size_t cap, Allocate allocate) {
    const owner taker{&tag_of<Runtime>, Runtime::stream_id(stream)};

    const std::lock_guard lock(mutex_);
    if (bytes > draining(taker, kin::own)) {
      for (drain& freed : draining_) {
        if (freed.done(freed.event.get())) freed.bytes = 0;
      }
      forget_drained();
    }
    const std::size_t available = cap - std::min(cap, used_ + draining(taker, kin::foreign));
    if (bytes > available) throw out_of_memory(detail::named_call::name(), bytes, available);

    // A stream that has been ordered after a free cannot use the bytes early, so it may count them as its own.
    std::size_t kept_by_others = draining(taker, kin::other_stream);
    std::size_t followed = 0;
    for (; kept_by_others > available - bytes; ++followed) {
      const drain& freed = draining_[followed];
      if (freed.by.kin_to(taker) != kin::other_stream) continue;
      Runtime::order_after(stream, *static_cast<const typename Runtime::event*>(freed.event.get()));
      kept_by_others -= freed.bytes;
    }
    void* const pointer = allocate();

    std::size_t missing = bytes;
    for (std::size_t i = draining_.size(); i-- > 0;) {
      drain& freed = draining_[i];
      const kin relation = freed.by.kin_to(taker);
      if (relation == kin::foreign || (relation == kin::other_stream && i >= followed)) continue;
      const std::size_t reused = std::min(missing, freed.bytes);
      freed.bytes -= reused;
      missing -= reused;
    }
    forget_drained();
    used_ += bytes;
    std::size_t held = used_;
    for (const drain& freed : draining_) held += freed.bytes;
    peak_ = std::max(peak_, held);
    return pointer;
  }

  /// Follows the free of `bytes` on `stream`.
  template <class Runtime>
  [[gnu::noinline]] void give_back(typename Runtime::stream stream, std::size_t bytes) {
    using event = typename Runtime::event;
    const std::lock_guard lock(mutex_);
    used_ -= bytes;
    draining_.push_back({{&tag_of<Runtime>, Runtime::stream_id(stream)},
                         bytes,
                         std::make_shared<event>(Runtime::record(stream)),
                         [](const void* point) { return static_cast<const event*>(point)->done(); }});
  }

  [[nodiscard]] std::size_t used() const {
    const std::lock_guard lock(mutex_);
    return used_;
  }

  [[nodiscard]] std::size_t peak() const {
    const std::lock_guard lock(mutex_);
    return peak_;
  }

 private:
  template <class Runtime>
  static inline char tag_of = 0;

  /// Who freed some bytes, to a stream that wants them: itself, another stream of its runtime, or another runtime.
  enum class kin { own, other_stream, foreign };

  struct owner {
    const char* runtime;
    std::uint64_t stream;

    [[nodiscard]] kin kin_to(const owner& taker) const {
      if (runtime != taker.runtime) return kin::foreign;
      return stream == taker.stream ? kin::own : kin::other_stream;
    }
  };

  struct drain {
    owner by;
    std::size_t bytes;
    std::shared_ptr<void> event;
    bool (*done)(const void* event);
  };

  [[nodiscard, gnu::noinline]] std::size_t draining(const owner& taker, kin relation) const {
    std::size_t sum = 0;
    for (const drain& freed : draining_) sum += freed.by.kin_to(taker) == relation ? freed.bytes : 0;
    return sum;
  }

  [[gnu::noinline]] void forget_drained() {
    std::erase_if(draining_, [](const drain& freed) { return freed.bytes == 0; });
  }

  mutable std::mutex mutex_;
  std::size_t used_ = 0;
  std::size_t peak_ = 0;
  std::vector<drain> draining_;  ///< oldest first
};

}  // namespace impulse::any_build
