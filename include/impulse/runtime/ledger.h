// Who keeps a result alive. Nothing may wait in order to free one, so each call that makes or reads results leaves a
// record in a ledger, and later calls drop the records whose work has finished.
#pragma once

#include <impulse/backend/backend.h>
#include <impulse/no_wait_scope.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <unordered_map>
#include <utility>
#include <vector>

namespace impulse::inline IMPULSE_BUILD::detail {

template <class Runtime>
class ledger;

/// One queued call, or one launch of a plan.
template <class Runtime>
struct call_record {
  call_record() = default;
  call_record(const call_record&) = delete;
  call_record& operator=(const call_record&) = delete;
  ~call_record() {
    if (viewed && capture == 0) ledger<Runtime>::instance().park(stream, std::move(owned));
  }

  typename Runtime::event done;
  std::uint64_t stream = 0;
  std::uint64_t capture = 0;                  ///< non-zero if the call was recorded, and so has no event
  std::vector<std::shared_ptr<void>> owned;   ///< the cells of its results
  std::vector<std::shared_ptr<void>> in_use;  ///< what its work reads, until that is done
  std::atomic<bool> seen_done = false;
  std::atomic<bool> viewed = false;  ///< work that Impulse knows nothing of may read its cells

  // Only for the launch of a plan, whose next launch overwrites its results.
  bool expires = false;
  std::atomic<bool> expired = false;
  std::mutex readers_mutex;
  std::vector<std::weak_ptr<call_record>> readers;  ///< the next launch must follow them, whatever its stream

  void add_reader(const std::shared_ptr<call_record>& reader) {
    if (!expires) return;
    const std::lock_guard lock(readers_mutex);
    if (readers.size() == readers.capacity()) std::erase_if(readers, [](const auto& gone) { return gone.expired(); });
    readers.push_back(reader);
  }
};

template <class Runtime>
class ledger {
 public:
  using record = call_record<Runtime>;

  /// Never destroyed: a global result may outlive every static object.
  static ledger& instance() {
    static auto& self = *new ledger;
    return self;
  }

  /// Marks the end of a call's work on its stream, and keeps its record until then.
  void enter(const std::shared_ptr<record>& call, typename Runtime::stream stream) {
    std::unique_lock lock(mutex_);
    if (auto parked = parked_.extract(call->stream)) {
      call->in_use.insert(call->in_use.end(), parked.mapped().begin(), parked.mapped().end());
    }
    lock.unlock();
    call->done = Runtime::record(stream);
    lock.lock();
    in_flight_.push_back(call);
    const bool due = in_flight_.size() >= sweep_at_;
    lock.unlock();
    if (due) sweep();
  }

  /// Drops the records of finished work.
  void sweep() {
    std::vector<std::shared_ptr<record>> finished;
    {
      const std::lock_guard lock(mutex_);
      const auto is_running = [](const auto& call) { return !call->seen_done && !call->done.done(); };
      const auto rest = std::partition(in_flight_.begin(), in_flight_.end(), is_running);
      finished.assign(std::make_move_iterator(rest), std::make_move_iterator(in_flight_.end()));
      in_flight_.erase(rest, in_flight_.end());
      sweep_at_ = in_flight_.size() + larger(in_flight_.size() / 2, least_between_sweeps);
    }
    // Outside the lock, because a record that dies may park its cells.
    for (const auto& call : finished) call->in_use.clear();
  }

  /// Holds cells that the user's own kernels may still be reading. Their stream may be gone, so it cannot be asked:
  /// they pass to the next call on it, whose event follows those kernels.
  void park(std::uint64_t stream, std::vector<std::shared_ptr<void>> cells) {
    const std::lock_guard lock(mutex_);
    auto& parked = parked_[stream];
    parked.insert(parked.end(), std::make_move_iterator(cells.begin()), std::make_move_iterator(cells.end()));
  }

  /// Takes over what is parked on a stream that is about to be destroyed.
  void close(typename Runtime::stream stream) {
    const auto last = std::make_shared<record>();
    last->stream = Runtime::stream_id(stream);
    std::unique_lock lock(mutex_);
    const bool any = parked_.contains(last->stream);
    lock.unlock();
    if (any) enter(last, stream);
  }

 private:
  static constexpr std::size_t least_between_sweeps = 16;

  std::mutex mutex_;
  std::vector<std::shared_ptr<record>> in_flight_;
  std::size_t sweep_at_ = least_between_sweeps;
  std::unordered_map<std::uint64_t, std::vector<std::shared_ptr<void>>> parked_;
};

}  // namespace impulse::inline IMPULSE_BUILD::detail
