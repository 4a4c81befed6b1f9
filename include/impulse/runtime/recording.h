// The memory of recorded work. A graph replays fixed addresses, so whatever a call takes while its stream is being
// recorded has to live as long as the graph: a plan's, or the user's own.
#pragma once

#include <impulse/runtime/alarm.h>
#include <impulse/runtime/ledger.h>
#include <impulse/runtime/resource.h>

#include <functional>
#include <list>
#include <optional>

namespace impulse::inline IMPULSE_BUILD::detail {

/// An owner of a stream that no other stream is ordered with, unless it says so.
template <class Runtime>
class owned_stream {
 public:
  explicit owned_stream(bool ordered) : handle_(Runtime::create_stream(ordered)) {}
  [[nodiscard]] typename Runtime::stream get() const { return handle_.get(); }

 private:
  struct destroy {
    void operator()(typename Runtime::stream handle) const { Runtime::destroy_stream(handle); }
  };

  std::unique_ptr<std::remove_pointer_t<typename Runtime::stream>, destroy> handle_;
};

template <class Runtime>
class recording : public std::enable_shared_from_this<recording<Runtime>> {
 public:
  using stream = typename Runtime::stream;

  enum class purpose {
    plan,
    users_graph,
    measurement,  ///< the graph is thrown away, so its scratch is counted and not allocated
  };

  /// Starts to collect for a capture that has just begun.
  static std::shared_ptr<recording> open(std::uint64_t capture, purpose why) {
    auto opened = std::make_shared<recording>(why);
    registry& all = registry::instance();
    const std::lock_guard lock(all.mutex);
    std::erase_if(all.by_capture, [](const auto& entry) { return entry.second.expired(); });
    all.by_capture[capture] = opened;
    return opened;
  }

  /// The recording of a capture. If it is the user's own, the first call in it ties one to the graph.
  template <class Resource>
  static std::shared_ptr<recording> of(std::uint64_t capture, stream captured, Resource resource) {
    {
      registry& all = registry::instance();
      const std::lock_guard lock(all.mutex);
      if (const auto found = all.by_capture.find(capture); found != all.by_capture.end()) return found->second.lock();
    }
    auto opened = open(capture, purpose::users_graph);
    if (Runtime::keep_with_capture(captured, opened)) return opened;
    if constexpr (outlives_graphs<Resource>) {
      resource.keep(opened);
      return opened;
    } else {
      registry& all = registry::instance();
      const std::lock_guard lock(all.mutex);
      all.by_capture.erase(capture);
      throw std::invalid_argument(named_call::name() +
                                  ": this runtime cannot tie memory to a graph, so inside your own capture the policy "
                                  "needs .with(impulse::workspace(pointer, bytes)); impulse::compile needs none");
    }
  }

  explicit recording(purpose why) : why_(why) {}
  recording(const recording&) = delete;
  recording& operator=(const recording&) = delete;
  ~recording() { release_scratch(); }

  [[nodiscard]] purpose why() const { return why_; }

  /// Lends a block that no other recorded work is using at this point of the stream.
  template <class Resource>
  memory_block lend(Resource resource, stream captured, std::size_t bytes) {
    const std::lock_guard lock(mutex_);
    block* lent = nullptr;
    if (why_ != purpose::measurement) {
      lent = best_idle_block(captured, bytes);
      if (lent == nullptr) lent = &add_block(resource, captured, bytes);
      lent->idle = false;
    }
    lent_bytes_ += bytes;
    peak_bytes_ = larger(peak_bytes_, lent_bytes_);
    // A measurement's address is never used, but the vendors' calls take a null one for a question about size.
    void* data = lent != nullptr ? lent->memory.data() : reinterpret_cast<void*>(std::uintptr_t{1} << 40);  // NOLINT
    return {data, [self = this->shared_from_this(), lent, bytes] {
              const std::lock_guard relock(self->mutex_);
              self->lent_bytes_ -= bytes;
              if (lent != nullptr) lent->idle = true;
            }};
  }

  /// The most that was on loan at once.
  [[nodiscard]] std::size_t peak_bytes() const { return peak_bytes_; }
  [[nodiscard]] std::size_t held_bytes() const { return held_bytes_; }

  /// Frees the scratch, behind the work that `last` marks.
  void release_scratch(const typename Runtime::event& last = {}) {
    const std::lock_guard lock(mutex_);
    if (blocks_.empty()) return;
    Runtime::order_after(side_stream_->get(), last);
    for (block& held : blocks_) held.memory = {};
  }

  void keep(std::shared_ptr<void> object) {
    const std::lock_guard lock(mutex_);
    kept_.push_back(std::move(object));
  }

  std::vector<std::shared_ptr<call_record<Runtime>>> earlier_calls;  ///< whose results the recorded work reads
  std::vector<std::shared_ptr<typename alarms<Runtime>::alarm>> armed;

 private:
  struct registry {
    static registry& instance() {
      static auto& self = *new registry;
      return self;
    }

    std::mutex mutex;
    std::map<std::uint64_t, std::weak_ptr<recording>> by_capture;
  };

  struct block {
    memory_block memory;
    std::size_t bytes;
    stream captured;
    bool idle;
  };

  block* best_idle_block(stream captured, std::size_t bytes) {
    block* best = nullptr;
    for (block& held : blocks_) {
      const bool fits = held.idle && held.captured == captured && held.bytes >= bytes;
      if (fits && (best == nullptr || held.bytes < best->bytes)) best = &held;
    }
    return best;
  }

  /// Allocates outside the capture, on a stream that has no other work, so the wait is for the allocation alone.
  template <class Resource>
  block& add_block(Resource resource, stream captured, std::size_t bytes) {
    if (!side_stream_) side_stream_.emplace(false);
    memory_block memory = detail::allocate_block(resource, side_stream_->get(), bytes);
    Runtime::synchronize(side_stream_->get());
    held_bytes_ += bytes;
    return blocks_.emplace_back(block{std::move(memory), bytes, captured, true});
  }

  purpose why_;
  std::mutex mutex_;
  std::optional<owned_stream<Runtime>> side_stream_;
  std::list<block> blocks_;
  std::size_t held_bytes_ = 0;
  std::size_t lent_bytes_ = 0;
  std::size_t peak_bytes_ = 0;
  std::vector<std::shared_ptr<void>> kept_;
};

/// Memory for work on a stream, which is being recorded if `capture` is not zero.
template <class Runtime, class Resource>
memory_block acquire(const Resource& resource, typename Runtime::stream stream, std::uint64_t capture,
                     std::size_t bytes) {
  if (bytes == 0) return {};
  if (capture != 0) {
    const auto recorded = recording<Runtime>::of(capture, stream, resource);
    const bool measuring = recorded->why() == recording<Runtime>::purpose::measurement;
    if (measuring || !outlives_graphs<Resource>) return recorded->lend(resource, stream, bytes);
  }
  return detail::allocate_block(resource, stream, bytes);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail
