// The HIP runtime. cuda/runtime.h says what each name means; the comments here say where HIP differs.
#pragma once

#include <hip/hip_runtime.h>

#include <impulse/backend/hip/intrinsics.h>
#include <impulse/no_wait_scope.h>

#include <atomic>
#include <cstdint>
#include <limits>
#include <string>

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

using stream = hipStream_t;
using event = hipEvent_t;
using pool = hipMemPool_t;
using graph = hipGraphExec_t;

inline void forget(hipError_t status) noexcept {
  if (status != hipSuccess) static_cast<void>(hipGetLastError());
}

/// Releases differ in the error that they give for this.
inline bool has_no_gpu() noexcept {
  int devices = 0;
  forget(hipGetDeviceCount(&devices));
  return devices == 0;
}

inline void check(hipError_t status, const char* cause = "HIP failed") {
  if (status == hipSuccess) return;
  forget(status);
  if (has_no_gpu()) cause = "there is no AMD GPU with a working driver here";
  throw system_error(named_call::name() + ": " + cause + " (" + hipGetErrorString(status) + ")", status);
}

/// HIP 5 leaves even a query's "not ready" pending.
inline void check_nothing_pending() {
  const hipError_t status = hipGetLastError();
  if (status != hipErrorNotReady) check(status, "a HIP error predates this call");
}

inline bool in_kernel() { return false; }

inline int current_device() {
  int device = 0;
  check(hipGetDevice(&device));
  return device;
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

struct memory_state {
  std::size_t free;
  std::size_t total;
};

inline memory_state device_memory() {
  memory_state state{};
  check(hipMemGetInfo(&state.free, &state.total));
  return state;
}

inline void begin_profiler_range(const char* name) noexcept {
  if (roctxRangePushA != nullptr) roctxRangePushA(name);
}
inline void end_profiler_range() noexcept {
  if (roctxRangePop != nullptr) roctxRangePop();
}

// Streams and events

inline stream legacy_stream() noexcept { return nullptr; }

inline stream create_stream(bool ordered) {
  stream created{};
  check(hipStreamCreateWithFlags(&created, ordered ? hipStreamDefault : hipStreamNonBlocking));
  return created;
}

/// HIP waits here for the stream's work.
inline void destroy_stream(stream handle) noexcept { forget(hipStreamDestroy(handle)); }

/// So no stream with work shares an address. The two handles that stand for several streams get odd numbers.
inline std::uint64_t stream_id(stream handle) {
  static std::atomic<std::uint64_t> threads = 0;
  thread_local const std::uint64_t thread = ++threads;
  const auto address = reinterpret_cast<std::uintptr_t>(handle);
  if (address > reinterpret_cast<std::uintptr_t>(hipStreamPerThread)) return address;
  return (handle == hipStreamPerThread ? thread << 16 : 0) | static_cast<std::uint64_t>(current_device()) << 1 | 1;
}

inline void synchronize(stream handle) { check(hipStreamSynchronize(handle)); }
inline void synchronize_device() noexcept { forget(hipDeviceSynchronize()); }

inline event create_event() {
  event created{};
  check(hipEventCreateWithFlags(&created, hipEventDisableTiming));
  return created;
}

inline void record(event point, stream handle) { check(hipEventRecord(point, handle)); }
inline void wait(event point) { check(hipEventSynchronize(point)); }
inline void order_after(stream handle, event point) { check(hipStreamWaitEvent(handle, point, 0)); }

inline bool is_done(event point) noexcept {
  const hipError_t status = hipEventQuery(point);
  forget(status);
  return status != hipErrorNotReady;
}

// Memory

inline void* allocated(hipError_t status, void* const& pointer) {
  if (status == hipErrorOutOfMemory) {
    forget(status);
    return nullptr;
  }
  check(status);
  return pointer;
}

inline pool create_pool(int device) {
  hipMemPoolProps properties{};
  properties.allocType = hipMemAllocationTypePinned;
  properties.location.type = hipMemLocationTypeDevice;
  properties.location.id = device;
  pool created{};
  check(hipMemPoolCreate(&created, &properties));
  std::uint64_t keep = std::numeric_limits<std::uint64_t>::max();
  check(hipMemPoolSetAttribute(created, hipMemPoolAttrReleaseThreshold, &keep));
  int never = 0;
  check(hipMemPoolSetAttribute(created, hipMemPoolReuseAllowInternalDependencies, &never));
  return created;
}

inline void* allocate(pool from, stream handle, std::size_t bytes) {
  void* pointer = nullptr;
  return allocated(hipMallocFromPoolAsync(&pointer, bytes, from, handle), pointer);
}

inline void deallocate(stream handle, void* pointer) noexcept { forget(hipFreeAsync(pointer, handle)); }
inline void trim(pool from) { check(hipMemPoolTrimTo(from, 0)); }

inline void* allocate_device(std::size_t bytes) {
  void* pointer = nullptr;
  return allocated(hipMalloc(&pointer, bytes), pointer);
}

inline void free_device(void* pointer) noexcept { forget(hipFree(pointer)); }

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

inline void copy_bytes(stream handle, void* to, const void* from, std::size_t bytes) {
  check(hipMemcpyAsync(to, from, bytes, hipMemcpyDefault, handle));
}

inline void zero_bytes(stream handle, void* to, std::size_t bytes) { check(hipMemsetAsync(to, 0, bytes, handle)); }

// Graphs. Only from HIP 6.3 does a launch keep its graph, and with it the graph's user objects, alive.

class relaxed_capture {
 public:
  relaxed_capture() { check(hipThreadExchangeStreamCaptureMode(&mode_)); }
  ~relaxed_capture() { forget(hipThreadExchangeStreamCaptureMode(&mode_)); }
  relaxed_capture(const relaxed_capture&) = delete;
  relaxed_capture& operator=(const relaxed_capture&) = delete;

 private:
  hipStreamCaptureMode mode_ = hipStreamCaptureModeRelaxed;
};

inline std::uint64_t capture_id(stream handle) {
  if (handle == nullptr) return 0;
  hipStreamCaptureStatus status{};
  unsigned long long id = 0;  // NOLINT(google-runtime-int): the runtime's own type
  check(hipStreamGetCaptureInfo(handle, &status, &id));
  return status == hipStreamCaptureStatusNone ? 0 : id + 1;
}

inline void begin_capture(stream handle) { check(hipStreamBeginCapture(handle, hipStreamCaptureModeRelaxed)); }

inline graph end_capture(stream handle) {
  hipGraph_t captured{};
  check(hipStreamEndCapture(handle, &captured));
  graph ready{};
  const hipError_t status = hipGraphInstantiate(&ready, captured, nullptr, nullptr, 0);
  forget(hipGraphDestroy(captured));
  check(status);
  return ready;
}

inline void launch_graph(graph work, stream handle) { check(hipGraphLaunch(work, handle)); }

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
