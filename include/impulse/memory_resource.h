/// @file
/// Where scratch comes from, and how much of it there may be.
///
/// By default scratch and buffers come from Impulse's own pool, which keeps its memory between calls. In the
/// environment, `IMPULSE_MEMORY_LIMIT` (`512M`, `2GiB`, `25%`) caps what the whole process has from the pools at once,
/// as a `memory_budget` does for one policy. The vectors are not counted.
#pragma once

#include <impulse/runtime/arena.h>
#include <impulse/runtime/record_work.h>

namespace impulse::inline IMPULSE_BUILD {

/// Impulse's pool, with a hard cap: `par.with(budget)`. A call that would pass the cap throws `out_of_memory`. Queued
/// calls on one stream reuse the same bytes, and a stream that needs bytes which another has yet to finish with waits
/// for it, while the host goes on. Copies share one budget, from any thread.
template <class Runtime>
class basic_memory_budget {
 public:
  using is_handle = void;
  using stream_type = typename Runtime::stream;

  explicit basic_memory_budget(std::size_t bytes) : capacity_(bytes) {}

  [[nodiscard]] void* allocate(stream_type queue, std::size_t bytes, std::size_t alignment) const {
    return allowance_->take<Runtime>(queue, bytes, capacity_, [&] { return pool_.allocate(queue, bytes, alignment); });
  }

  void deallocate(stream_type queue, void* pointer, std::size_t bytes, std::size_t alignment) const {
    pool_.deallocate(queue, pointer, bytes, alignment);
    allowance_->give_back<Runtime>(queue, bytes);
  }

  [[nodiscard]] std::size_t capacity() const { return capacity_; }

  /// The bytes of the buffers, plans and calls that hold some now. A call holds its scratch until it returns.
  [[nodiscard]] std::size_t used() const { return allowance_->used(); }

  /// The most that work on all streams could have been using at once.
  [[nodiscard]] std::size_t peak() const { return allowance_->peak(); }

 private:
  std::size_t capacity_;
  detail::pool_resource<Runtime> pool_;
  std::shared_ptr<any_build::allowance> allowance_ = std::make_shared<any_build::allowance>();
};

/// Serves scratch from the user's device memory: `par.with(workspace(pointer, bytes))`. Nothing else may use that
/// memory until the work is done, and bytes before its first 256-byte boundary go unused. Copies share one workspace,
/// from any thread. Streams that share one take turns on its bytes, so give each its own if they are to overlap.
///
/// A plan or a graph keeps the bytes that it was recorded with for as long as it lives. Where the runtime cannot tie
/// memory to your own graph, as in HIP 5.2, the workspace holds the graph's results too: keep a copy of it until then.
template <class Runtime>
class basic_workspace {
 public:
  using is_handle = void;
  using stream_type = typename Runtime::stream;

  /// An empty one, with which `scratch_bytes` says how large a real one has to be.
  basic_workspace() : basic_workspace(nullptr, 0) {}

  basic_workspace(void* memory, std::size_t bytes) : arena_{std::make_shared<detail::arena<Runtime>>(memory, bytes)} {}

  /// The same from a `device_ptr`, or an iterator of a `device_vector` or a `buffer`.
  template <detail::iterator Pointer>
    requires(!std::is_pointer_v<Pointer> && std::is_pointer_v<detail::unwrapped_t<Pointer>>)
  basic_workspace(Pointer memory, std::size_t bytes) : basic_workspace(detail::unwrap(memory), bytes) {}

  [[nodiscard]] void* allocate(stream_type queue, std::size_t bytes, std::size_t alignment) const {
    return arena_.allocate(queue, bytes, alignment);
  }

  void deallocate(stream_type queue, void* pointer, std::size_t bytes, std::size_t alignment) const {
    arena_.deallocate(queue, pointer, bytes, alignment);
  }

  /// Keeps an object alive until the last copy of this workspace has gone.
  void keep(std::shared_ptr<void> object) const {
    const std::lock_guard lock(kept_->mutex);
    kept_->objects.push_back(std::move(object));
  }

  /// The memory without what is kept, for a kept object to hold without a cycle.
  [[nodiscard]] auto memory() const { return arena_; }

 private:
  struct kept_objects {
    std::mutex mutex;
    std::vector<std::shared_ptr<void>> objects;
  };

  detail::indirect_resource<std::shared_ptr<detail::arena<Runtime>>> arena_;
  std::shared_ptr<kept_objects> kept_ = std::make_shared<kept_objects>();
};

/// A budget for the default back end.
using memory_budget = basic_memory_budget<detail::default_runtime>;

/// A workspace for the default back end.
using workspace = basic_workspace<detail::default_runtime>;

namespace cpu {

/// A budget for the CPU, in any build.
using memory_budget = basic_memory_budget<detail::cpu::runtime>;

/// A workspace for the CPU, in any build.
using workspace = basic_workspace<detail::cpu::runtime>;

}  // namespace cpu

/// The scratch and the buffers that `function(policy)` needs: a budget or a workspace of that size is enough, whether
/// the function is called or compiled. For one call it is exact. For several it is what their plan would hold, which is
/// above their peak where a call outgrows the earlier ones, unless the policy has a workspace, even an empty one.
///
/// It calls `function` as `compile` does, but allocates no scratch and runs nothing. Its buffers have no memory behind
/// them, so the vendor's own copies and fills may refuse their addresses.
template <detail::queued_policy Policy, class Function>
[[nodiscard]] std::size_t scratch_bytes(const Policy& policy, Function&& function) {
  using purpose = typename detail::recording<typename Policy::runtime>::purpose;
  return detail::record_work("scratch_bytes", policy, function, purpose::measurement).memory->needed_bytes();
}

/// Gives back to the system the memory that Impulse keeps for later calls, on the current device and on the CPU. It
/// does not wait, so what queued work still uses stays.
inline void trim() {
  const detail::named_call named("trim");
  [[maybe_unused]] const detail::default_runtime::call_scope scope;
  detail::ledger<detail::default_runtime>::instance().sweep();
  detail::default_runtime::trim();
  if constexpr (!detail::default_runtime::is_host) detail::cpu::runtime::trim();
}

}  // namespace impulse::inline IMPULSE_BUILD
