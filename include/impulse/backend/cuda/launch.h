// Starts a kernel (see gpu/vendor.h) on an NVIDIA GPU.
#pragma once

#include <impulse/backend/cuda/host_only_calls.h>
#include <impulse/backend/cuda/runtime.h>
#include <impulse/backend/late.h>

#include <atomic>
#include <memory>
#include <type_traits>

namespace impulse::inline IMPULSE_BUILD::detail::vendor {

template <class Kernel>
inline constexpr int shared_bytes_of = std::is_empty_v<typename Kernel::shared> ? 0 : sizeof(typename Kernel::shared);

/// `Kernel::resident_blocks` is tuned for the data-centre chips. The others hold fewer threads on a multiprocessor.
template <class Kernel>
inline constexpr int resident_blocks_of =
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000
    Kernel::resident_blocks;
#else
    larger(1, lesser(Kernel::resident_blocks, 1024 / Kernel::threads));
#endif

template <class Kernel, class... Arguments>
__global__ __launch_bounds__(Kernel::threads, resident_blocks_of<Kernel>) void kernel(Arguments... arguments) {
  extern __shared__ __align__(256) unsigned char shared_memory[];
#if defined(__CUDA_ARCH__)
  vendor::refuse_host_only_calls<Arguments...>();
#endif
#if __CUDA_ARCH__ >= 900
  // The kernel may have started before the one ahead of it ended, which hides the gap between them. It touches no
  // memory until that one's writes are complete.
  asm volatile("griddepcontrol.wait;" : : : "memory");
#endif
  Kernel::run(*reinterpret_cast<typename Kernel::shared*>(shared_memory), detail::resolve(arguments)...);
}

template <class Kernel, class... Arguments>
void launch(stream handle, int blocks, const Arguments&... arguments) {
  constexpr int shared_bytes = shared_bytes_of<Kernel>;
  void (*const entry)(Arguments...) = &kernel<Kernel, Arguments...>;

  // Whether the code that runs has the wait above depends on what the user compiled for, not only on the device.
  enum : char { unknown, starts_late, starts_early };
  static std::atomic<char> by_device[256];
  std::atomic<char>& known = by_device[current_device()];
  if (known == unknown) {
    if (shared_bytes > 48 * 1024) {
      check(cudaFuncSetAttribute(entry, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes));
    }
    cudaFuncAttributes attributes{};
    check(cudaFuncGetAttributes(&attributes, entry));
    known = attributes.ptxVersion >= 90 ? starts_early : starts_late;
  }

  cudaLaunchAttribute early{};
  early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  early.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t configuration{.gridDim = dim3(static_cast<unsigned>(blocks)),
                                         .blockDim = dim3(Kernel::threads),
                                         .dynamicSmemBytes = shared_bytes,
                                         .stream = handle,
                                         .attrs = &early,
                                         .numAttrs = known == starts_early ? 1U : 0U};
  const void* const addresses[] = {std::addressof(arguments)..., nullptr};
  check(cudaLaunchKernelExC(&configuration, reinterpret_cast<const void*>(entry), const_cast<void**>(addresses)));
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::vendor
