// The vendor's runtime, for the harness and the peers.
#pragma once

#include <stdexcept>

#if defined(__HIP__)
#include <hip/hip_runtime.h>
#define BENCH_GPU(name) hip##name
#else
#include <cuda_runtime.h>
#define BENCH_GPU(name) cuda##name
#endif

namespace bench::gpu {

inline void check(BENCH_GPU(Error_t) status) {
  if (status != BENCH_GPU(Success)) throw std::runtime_error(BENCH_GPU(GetErrorString)(status));
}

/// The peers' stream. The device's default pool, from which Thrust takes its scratch, keeps its memory.
BENCH_GPU(Stream_t) stream();

inline void wait() { check(BENCH_GPU(StreamSynchronize)(stream())); }

}  // namespace bench::gpu
