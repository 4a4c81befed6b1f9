// What recorded work owns. A graph replays fixed addresses, so whatever a call takes while its stream is being recorded
// has to live as long as the graph: a plan's, or the user's own.
#pragma once

#include <impulse/runtime/alarm.h>
#include <impulse/runtime/ledger.h>
#include <impulse/runtime/recorded_scratch.h>

namespace impulse::inline IMPULSE_BUILD::detail {

template <class Runtime>
class recording : public std::enable_shared_from_this<recording<Runtime>> {
 public:
  using stream = typename Runtime::stream;

  enum class purpose {
    plan,
    users_graph,
    measurement,  ///< its scratch is counted and not allocated, so calls queue nothing
  };

  /// Starts to collect for a capture that has just begun.
  static std::shared_ptr<recording> open(std::uint64_t capture, purpose why) {
    auto opened = std::make_shared<recording>(why);
    registry& all = registry::instance();
    const std::lock_guard lock(all.mutex);
    std::erase_if(all.entries, [](const auto& entry) { return entry.recorded.expired(); });
    all.entries.push_back({capture, opened});
    return opened;
  }

  /// The recording of a capture. If it is the user's own, the first call in it ties one to the graph.
  template <class Resource>
  static std::shared_ptr<recording> of(std::uint64_t capture, stream captured, const Resource& resource) {
    if (auto found = find(capture)) return found;
    auto opened = open(capture, purpose::users_graph);
    if (Runtime::keep_with_capture(captured, opened)) return opened;
    if constexpr (outlives_graphs<Resource>) {
      resource.keep(opened);
      return opened;
    } else {
      detail::throw_named<std::invalid_argument>(
          {": this runtime cannot tie memory to a graph, so inside your own capture the policy "
           "needs .with(impulse::workspace(pointer, bytes)); impulse::compile needs none"});
    }
  }

  static bool is_measurement(std::uint64_t capture) {
    const auto found = capture != 0 ? find(capture) : nullptr;
    return found && found->why() == purpose::measurement;
  }

  explicit recording(purpose why) : why_(why), scratch_(why == purpose::measurement) {}
  recording(const recording&) = delete;
  recording& operator=(const recording&) = delete;
  ~recording() { release_scratch(); }

  [[nodiscard]] purpose why() const { return why_; }

  /// A block that is the caller's at this point of the recorded stream, and stays valid for as long as the graph.
  template <class Resource>
  memory_block lend(const Resource& resource, stream captured, std::size_t bytes) {
    const std::lock_guard lock(mutex_);
    const auto lent = scratch_.lend(resource, captured, bytes);
    const byte_range in_line = in_one_line_.place(bytes);
    in_one_line_.take(in_line);
    return {lent.data, [self = this->shared_from_this(), lent, in_line] {
              const std::lock_guard relock(self->mutex_);
              self->scratch_.end(lent);
              self->in_one_line_.give_back(in_line.first);
            }};
  }

  template <class Resource>
  void adopt(const Resource& resource, void* data, std::size_t bytes) {
    const std::lock_guard lock(mutex_);
    scratch_.adopt(detail::source_of(resource), data, bytes);
  }

  [[nodiscard]] std::size_t held_bytes() const { return scratch_.bytes(); }

  /// Enough for the same calls, whether they are recorded or not, from a budget or from a workspace.
  [[nodiscard]] std::size_t needed_bytes() const { return larger(held_bytes(), in_one_line_.high_water()); }

  /// Frees the scratch, behind the work that `last` marks.
  void release_scratch(const typename Runtime::event& last = {}) noexcept {
    const std::lock_guard lock(mutex_);
    detail::clean_up<Runtime>([&] { scratch_.release(last); });
  }

  void keep(std::shared_ptr<void> object) {
    const std::lock_guard lock(mutex_);
    kept_.push_back(std::move(object));
  }

  std::vector<std::shared_ptr<call_record<Runtime>>> earlier_calls;  ///< whose results the recorded work reads
  std::vector<std::shared_ptr<typename alarms<Runtime>::alarm>> armed;

 private:
  struct registry {
    struct entry {
      std::uint64_t capture;
      std::weak_ptr<recording> recorded;
    };

    static registry& instance() {
      static auto& self = *new registry;
      return self;
    }

    std::mutex mutex;
    std::vector<entry> entries;
  };

  static std::shared_ptr<recording> find(std::uint64_t capture) {
    registry& all = registry::instance();
    const std::lock_guard lock(all.mutex);
    for (std::size_t i = all.entries.size(); i-- > 0;) {
      if (all.entries[i].capture == capture) return all.entries[i].recorded.lock();
    }
    return nullptr;
  }

  purpose why_;
  std::mutex mutex_;
  recorded_scratch<Runtime> scratch_;
  layout in_one_line_;  ///< where a workspace would put the same blocks
  std::vector<std::shared_ptr<void>> kept_;
};

/// Memory for work that is not being recorded.
template <class Runtime, class Resource>
memory_block acquire(const Resource& resource, typename Runtime::stream stream, std::size_t bytes) {
  static_cast<void>(memory_limit<Runtime>());  // so that a malformed one fails the first call, whatever it needs
  if (bytes == 0) return {};
  if constexpr (waits_to_free<Resource>) permit_wait();
  return detail::allocate_block(resource, stream, bytes);
}

/// Memory for work on a stream, which is being recorded if `capture` is not zero.
template <class Runtime, class Resource>
memory_block acquire(const Resource& resource, typename Runtime::stream stream, std::uint64_t capture,
                     std::size_t bytes) {
  if (capture == 0 || bytes == 0) return detail::acquire<Runtime>(resource, stream, bytes);
  static_cast<void>(memory_limit<Runtime>());
  return recording<Runtime>::of(capture, stream, resource)->lend(resource, stream, bytes);
}

/// The same for memory that outlives the call. If its stream is being recorded by the time that it is freed, the graph
/// may use it, and so takes it over.
template <class Runtime, class Resource>
memory_block acquire_lasting(Resource resource, typename Runtime::stream stream, std::size_t bytes) {
  const std::uint64_t capture = Runtime::capture_id(stream);
  if (capture != 0 || bytes == 0) return detail::acquire<Runtime>(resource, stream, capture, bytes);
  if constexpr (waits_to_free<Resource>) permit_wait();
  void* const data = resource.allocate(stream, bytes, scratch_alignment);
  return {data, [=]() mutable {
            detail::clean_up<Runtime>([&] {
              const std::uint64_t later = Runtime::capture_id(stream);
              if (later != 0) return recording<Runtime>::of(later, stream, resource)->adopt(resource, data, bytes);
              resource.deallocate(stream, data, bytes, scratch_alignment);
            });
          }};
}

}  // namespace impulse::inline IMPULSE_BUILD::detail
