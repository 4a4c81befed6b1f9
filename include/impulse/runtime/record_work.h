// Records what a function queues, for `compile` and `scratch_bytes`.
#pragma once

#include <impulse/execution_policy.h>

namespace impulse::inline IMPULSE_BUILD::detail {

template <class Runtime, class Result>
struct recorded_work {
  // Under HIP, clang 15 crashes on a std::pair member unless it has already worked out how that is assigned.
  using assignable = std::bool_constant<std::is_copy_assignable_v<Result> && std::is_move_assignable_v<Result>>;

  using result_type = Result;

  typename Runtime::graph graph;
  std::shared_ptr<recording<Runtime>> memory;
  std::uint64_t capture;
  std::conditional_t<std::is_void_v<Result>, none, Result> result;
};

/// It records on a stream of its own, ordered with no other: the default stream cannot be captured, and capturing an
/// ordered one would break the calls of other threads.
template <class Policy, class Function>
auto record_work(const char* name, const Policy& policy, Function& function,
                 typename recording<typename Policy::runtime>::purpose why) {
  using runtime = typename Policy::runtime;
  const auto named = [&](auto step) {
    const named_call call(name);
    [[maybe_unused]] const typename runtime::call_scope scope;
    return step();
  };
  const auto queue = named([] { return owned_stream<runtime>(false); });
  const auto recorder = policy.template returning<returns::when_queued>().on(queue.get());
  using result = std::decay_t<decltype(function(recorder))>;

  named([&] { runtime::begin_capture(queue.get()); });
  bool capturing = true;
  try {
    const std::uint64_t capture = runtime::capture_id(queue.get());
    auto memory = recording<runtime>::open(capture, why);
    auto returned = [&] {
      const no_wait_scope no_waits;
      if constexpr (std::is_void_v<result>) {
        function(recorder);
        return none{};
      } else {
        return function(recorder);
      }
    }();
    auto graph = named([&] {
      capturing = false;
      return runtime::end_capture(queue.get());
    });
    return recorded_work<runtime, result>{std::move(graph), std::move(memory), capture, std::move(returned)};
  } catch (...) {
    if (capturing) detail::clean_up<runtime>([&] { static_cast<void>(runtime::end_capture(queue.get())); });
    throw;
  }
}

}  // namespace impulse::inline IMPULSE_BUILD::detail
