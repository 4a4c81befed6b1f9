// Thrust-style allocators as resources.
#pragma once

#include <impulse/iterator/iterator_traits.h>
#include <impulse/runtime/resource.h>

#include <cstring>
#include <map>
#include <mutex>

namespace impulse::inline IMPULSE_BUILD {

/// The user's word that an allocator is safe in stream order, as PyTorch's is, so that a call need not wait before it
/// hands a block back: `par_nosync(impulse::stream_ordered(allocator))`.
template <class Allocator>
struct stream_ordered {
  explicit stream_ordered(Allocator&& wrapped) : allocator(std::forward<Allocator>(wrapped)) {}

  Allocator allocator;  ///< a reference, if it was made from a named allocator
};

template <class Allocator>
stream_ordered(Allocator&&) -> stream_ordered<Allocator>;

namespace detail {

/// `Allocator` is a reference where the user keeps the allocator alive.
template <class Runtime, class Allocator, bool Waits>
class allocator_resource {
 public:
  explicit allocator_resource(Allocator&& allocator)
      : state_(std::make_shared<state>(std::forward<Allocator>(allocator))) {}

  void* allocate(typename Runtime::stream /*unused*/, std::size_t bytes, std::size_t alignment) const {
    if (Waits) permit_wait();
    const std::lock_guard lock(state_->mutex);
    pointer block = state_->allocator.allocate(items(bytes, alignment));
    void* aligned = detail::unwrap(block);
    std::size_t room = bytes + alignment;
    std::align(alignment, bytes, aligned, room);
    state_->blocks.emplace(aligned, block);
    return aligned;
  }

  void deallocate(typename Runtime::stream stream, void* aligned, std::size_t bytes, std::size_t alignment) const {
    // An event, because it leaves a failure in the stream for the user's next wait to report.
    if (Waits && !Runtime::in_task()) {
      try {
        Runtime::record(stream).wait();
      } catch (...) {  // NOLINT(bugprone-empty-catch): the work has ended, which is all that matters here
      }
    }
    const std::lock_guard lock(state_->mutex);
    state_->allocator.deallocate(state_->blocks.extract(aligned).mapped(), items(bytes, alignment));
  }

 private:
  using pointer = decltype(std::declval<Allocator&>().allocate(1));

  /// An allocator promises no more than the alignment of its own type, so each block has room to be aligned.
  static std::size_t items(std::size_t bytes, std::size_t alignment) {
    return divide_up(bytes + alignment, sizeof(typename std::remove_reference_t<Allocator>::value_type));
  }

  struct state {
    explicit state(Allocator&& held) : allocator(std::forward<Allocator>(held)) {}

    Allocator allocator;
    std::mutex mutex;
    std::map<void*, pointer> blocks;
  };

  std::shared_ptr<state> state_;
};

template <class Runtime, class Allocator>
auto as_resource(Allocator&& allocator) {
  return allocator_resource<Runtime, Allocator, true>(std::forward<Allocator>(allocator));
}

template <class Runtime, class Allocator>
auto as_resource(stream_ordered<Allocator> ordered) {
  return allocator_resource<Runtime, Allocator, false>(std::forward<Allocator>(ordered.allocator));
}

}  // namespace detail
}  // namespace impulse::inline IMPULSE_BUILD
