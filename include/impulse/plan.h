/// @file
/// Records a pipeline once, to launch it many times.
#pragma once

#include <impulse/runtime/check.h>
#include <impulse/runtime/record_work.h>
#include <impulse/runtime/result.h>

namespace impulse::inline IMPULSE_BUILD {

/// Recorded work: a CUDA or HIP graph, or a task list on the CPU. It owns its scratch and its results, and may be
/// moved, or destroyed with launches in flight. One thread at a time may launch it.
template <class Result, class Runtime = detail::default_runtime>
class plan {
  static_assert(std::is_void_v<Result> || std::is_copy_constructible_v<Result>,
                "each launch returns a copy of what the plan's function returned, so that must be copyable");

 public:
  using stream_type = typename Runtime::stream;

  plan(detail::recorded_work<Runtime, Result> work, stream_type queue)
      : work_(std::make_unique<decltype(work)>(std::move(work))), stream_(queue) {}
  plan(plan&&) noexcept = default;

  plan& operator=(plan other) noexcept {
    work_.swap(other.work_);
    std::swap(stream_, other.stream_);
    last_.swap(other.last_);
    return *this;
  }

  ~plan() {
    if (!work_) return;
    // Results may outlive the plan, and its resource too, so they must not be what frees the scratch.
    last_ ? work_->memory->release_scratch(last_->done) : work_->memory->release_scratch();
    detail::clean_up<Runtime>([&] { work_.reset(); });
  }

  /// Queues the work on the stream of the policy that the plan was compiled with, which must still exist, allocating no
  /// device memory. Returns what the plan's function returned, and expires the unread results of the launch before.
  Result launch() { return launch(stream_); }

  /// The same on another stream. Launches of one plan run in order, whatever their streams.
  Result launch(stream_type queue) {
    const detail::named_call named("plan::launch");
    if (!work_) throw std::logic_error("impulse::plan::launch: this plan has been moved from");
    [[maybe_unused]] const typename Runtime::call_scope scope;
    if (Runtime::capture_id(queue) != 0) {
      throw std::logic_error(
          "impulse::plan::launch: a plan cannot be launched while its stream is being recorded; call its function "
          "there instead");
    }
    const auto next = std::make_shared<record>();
    next->stream = Runtime::stream_id(queue);
    next->expires = true;
    next->owned.push_back(work_->memory);

    follow_earlier_work(queue, next);
    for (const auto& armed : work_->memory->armed) armed->aim(next->stream);
    Runtime::launch(work_->graph, queue);
    detail::ledger<Runtime>::instance().enter(next, queue);
    last_ = next;
    detail::checks::wait_if_checking<Runtime>(queue);

    if constexpr (!std::is_void_v<Result>) {
      const typename detail::source<Runtime>::relaunch as_results_of(work_->capture, next);
      return work_->result;
    }
  }

  /// The scratch and the buffers that the plan holds.
  [[nodiscard]] std::size_t scratch_bytes() const { return work_ ? work_->memory->held_bytes() : 0; }

 private:
  using record = detail::call_record<Runtime>;

  void follow_earlier_work(stream_type queue, const std::shared_ptr<record>& next) {
    const auto follow = [&](const record& earlier) {
      if (earlier.stream != next->stream && !earlier.done.done()) Runtime::order_after(queue, earlier.done);
    };
    const auto& inputs = work_->memory->earlier_calls;
    for (const auto& input : inputs) detail::source<Runtime>(input).check_fresh();
    for (const auto& input : inputs) {
      if (!last_) follow(*input);
      input->add_reader(next);
    }
    if (!last_) return;
    last_->expired = true;
    follow(*last_);
    const std::lock_guard lock(last_->readers_mutex);
    for (const auto& reader : last_->readers) {
      if (const auto running = reader.lock()) follow(*running);
    }
  }

  std::unique_ptr<detail::recorded_work<Runtime, Result>> work_;
  stream_type stream_;
  std::shared_ptr<record> last_;
};

/// Calls `function` once, with a `par_nosync` form of `policy` on a private stream, and records what it queues there
/// without running any of it. Addresses and host values are frozen now; counts may differ on every launch. A wait
/// inside `function` throws `would_wait`.
template <detail::queued_policy Policy, class Function>
[[nodiscard]] auto compile(const Policy& policy, Function&& function) {
  using runtime = typename Policy::runtime;
  auto work = detail::record_work("compile", policy, function, detail::recording<runtime>::purpose::plan);
  return plan<typename decltype(work)::result_type, runtime>(std::move(work), policy.stream());
}

}  // namespace impulse::inline IMPULSE_BUILD
