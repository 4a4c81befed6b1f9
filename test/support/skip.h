// How a test says that it did not run.
#pragma once

#include <impulse/detail/config.h>

#include <cstdio>
#include <cstdlib>

namespace support {

/// CTest's SKIP_RETURN_CODE.
inline constexpr int skipped = 77;

/// Ends the process as skipped if this build needs a GPU and there is none. It asks the vendor's runtime itself, so
/// that no fault in Impulse can pass for a missing GPU.
inline void skip_without_gpu() {
#if defined(IMPULSE_CUDA) || defined(IMPULSE_HIP)
  int count = 0;
#if defined(IMPULSE_CUDA)
  if (cudaGetDeviceCount(&count) == cudaSuccess && count > 0) return;
  std::puts("Skipped: there is no NVIDIA GPU with a working driver here.");
#else
  if (hipGetDeviceCount(&count) == hipSuccess && count > 0) return;
  std::puts("Skipped: there is no AMD GPU with a working driver here.");
#endif
  std::exit(skipped);
#endif
}

}  // namespace support
