// Thrust at its best: on a GPU `par_nosync` with a pool that keeps its memory, and on the CPU each of its systems.
#pragma once

#include <harness/trial.h>

#include <thrust/execution_policy.h>

#if defined(__CUDACC__) || defined(__HIP__)
#include <harness/gpu.h>
#else
#include <thrust/system/cpp/execution_policy.h>
#endif
#if defined(_OPENMP)
#include <thrust/system/omp/execution_policy.h>
#endif
#if defined(BENCH_THRUST_TBB)
#include <thrust/system/tbb/execution_policy.h>
#endif

namespace bench {

#if defined(__HIP__)
/// By itself rocThrust takes its scratch from `hipMalloc`, which is far slower than the pool.
struct pool_allocator {
  using value_type = char;

  static char* allocate(std::size_t bytes) {
    void* memory = nullptr;
    gpu::check(hipMallocAsync(&memory, bytes, gpu::stream()));
    return static_cast<char*>(memory);
  }

  static void deallocate(char* memory, std::size_t /*bytes*/) { gpu::check(hipFreeAsync(memory, gpu::stream())); }
};
#endif

/// A function that adds `call(policy, job, count)` to a trial.
template <class Call>
auto thrust_entry(Call call) {
  return [=](trial& row, const auto& job) {
    const auto add = [&](const char* name, auto policy, auto wait) {
      row.add_peer({name, [=, count = row.count()] { return finish([&] { return call(policy, job, count); }, wait); }});
    };
#if defined(__CUDACC__)
    add("Thrust", thrust::cuda::par_nosync.on(gpu::stream()), gpu::wait);
#elif defined(__HIP__)
    add("Thrust", thrust::hip::par_nosync(pool_allocator{}).on(gpu::stream()), gpu::wait);
#else
    // OpenMP goes first, so that its threads have stopped spinning before Impulse runs.
#if defined(_OPENMP)
    add("Thrust OMP", thrust::omp::par, platform::synchronize);
#endif
#if defined(BENCH_THRUST_TBB)
    add("Thrust TBB", thrust::tbb::par, platform::synchronize);
#endif
    add("Thrust CPP", thrust::cpp::par, platform::synchronize);
#endif
  };
}

/// Offers it for each `Job`.
template <class... Jobs, class Call>
void offer_thrust(Call call) {
  (offers<Jobs>().emplace_back(thrust_entry(call)), ...);
}

}  // namespace bench
