// The HIP runtime, where it differs from CUDA's. cuda/runtime.h says what each name means, and gpu/common_calls.h has
// the rest.
#pragma once

#include <hip/hip_runtime.h>

#include <impulse/backend/gpu/common_calls.h>
#include <impulse/backend/hip/intrinsics.h>

#include <atomic>
#include <cstdint>

// In that mode HIP takes even hipStreamLegacy for the calling thread's stream, so nothing is ordered with all the
// others.
#if defined(HIP_API_PER_THREAD_DEFAULT_STREAM)
#error "Impulse does not support -fgpu-default-stream=per-thread: pass hipStreamPerThread to a policy's .on() instead"
#endif

// ROCTX is a library to link, where NVTX is a header. These are null unless the program has it.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" __attribute__((weak)) int roctxRangePushA(const char* message);
extern "C" __attribute__((weak)) int roctxRangePop();
// NOLINTEND(readability-identifier-naming)

namespace impulse::inline IMPULSE_BUILD::detail::vendor {

/// Releases differ in the error that they give for this.
inline bool means_no_gpu(error /*status*/) noexcept {
  int devices = 0;
  forget(hipGetDeviceCount(&devices));
  return devices == 0;
}

struct device_properties {
  int multiprocessors;
  int shared_bytes;
};

inline device_properties describe(int device) {
  device_properties properties{};
  check(hipDeviceGetAttribute(&properties.multiprocessors, hipDeviceAttributeMultiprocessorCount, device));
  check(hipDeviceGetAttribute(&properties.shared_bytes, hipDeviceAttributeMaxSharedMemoryPerBlock, device));
  properties.shared_bytes -= reserved_shared_bytes;
  return properties;
}

inline void begin_profiler_range(const char* name) noexcept {
  if (roctxRangePushA != nullptr) roctxRangePushA(name);
}
inline void end_profiler_range() noexcept {
  if (roctxRangePop != nullptr) roctxRangePop();
}

// Streams

inline stream legacy_stream() noexcept { return nullptr; }

/// Destroying a stream waits, so none with work shares an address. The two handles that stand for several streams get
/// odd numbers.
inline std::uint64_t stream_id(stream handle) {
  static std::atomic<std::uint64_t> threads = 0;
  thread_local const std::uint64_t thread = ++threads;
  const auto address = reinterpret_cast<std::uintptr_t>(handle);
  if (address > reinterpret_cast<std::uintptr_t>(hipStreamPerThread)) return address;
  return (handle == hipStreamPerThread ? thread << 16 : 0) | static_cast<std::uint64_t>(current_device()) << 1 | 1;
}

// Memory

/// Coherent, or a kernel's write could still be in the GPU's cache when its event is done.
inline void* allocate_pinned(std::size_t bytes) {
  constexpr unsigned flags = hipHostMallocPortable | hipHostMallocMapped | hipHostMallocCoherent;
  void* pointer = nullptr;
  return allocated(hipHostMalloc(&pointer, bytes, flags), pointer);
}

inline void free_pinned(void* pointer) noexcept { forget(hipHostFree(pointer)); }

/// For memory that it does not know, HIP 5 fails and later releases give no device address.
inline bool is_pageable(const void* pointer) {
  hipPointerAttribute_t attributes{};
  const hipError_t status = hipPointerGetAttributes(&attributes, pointer);
  forget(status);
  if (status != hipErrorInvalidValue) check(status);
  return attributes.devicePointer == nullptr;
}

// Graphs. Only from HIP 6.3 does a launch keep its graph, and with it the graph's user objects, alive.

inline std::uint64_t capture_id(stream handle) {
  if (handle == nullptr) return 0;
  hipStreamCaptureStatus status{};
  unsigned long long id = 0;  // NOLINT(google-runtime-int): the runtime's own type
  check(hipStreamGetCaptureInfo(handle, &status, &id));
  return status == hipStreamCaptureStatusNone ? 0 : id + 1;
}

inline graph end_capture(stream handle) {
  hipGraph_t captured{};
  check(hipStreamEndCapture(handle, &captured));
  graph ready{};
  const hipError_t status = hipGraphInstantiate(&ready, captured, nullptr, nullptr, 0);
  forget(hipGraphDestroy(captured));
  check(status);
  return ready;
}

#if HIP_VERSION >= 60300000

inline void destroy_graph(graph work) noexcept { forget(hipGraphExecDestroy(work)); }

inline bool keep_with_capture(stream handle, void* object, void (*release)(void*)) {
  hipStreamCaptureStatus status{};
  hipGraph_t captured{};
  check(hipStreamGetCaptureInfo_v2(handle, &status, nullptr, &captured, nullptr, nullptr));
  hipUserObject_t holder{};
  check(hipUserObjectCreate(&holder, object, release, 1, hipUserObjectNoDestructorSync));
  check(hipGraphRetainUserObject(captured, holder, 1, hipGraphUserObjectMove));
  return true;
}

#else

inline void destroy_graph(graph work) noexcept {
  synchronize_device();
  forget(hipGraphExecDestroy(work));
}

inline bool keep_with_capture(stream /*handle*/, void* /*object*/, void (* /*release*/)(void*)) { return false; }

#endif

}  // namespace impulse::inline IMPULSE_BUILD::detail::vendor
