// The CUDA runtime. Functions that a destructor calls never throw: after a failure, or once the runtime has shut down,
// there is nothing left to release.
#pragma once

#include <cuda_runtime.h>
#include <nvtx3/nvToolsExt.h>

#include <impulse/no_wait_scope.h>

#include <cstdint>
#include <limits>
#include <string>

namespace impulse::inline IMPULSE_BUILD::detail::vendor {

using stream = cudaStream_t;
using event = cudaEvent_t;
using pool = cudaMemPool_t;
using graph = cudaGraphExec_t;

/// Takes a failure out of the runtime's last-error slot, where it would be blamed on a later call.
inline void forget(cudaError_t status) noexcept {
  if (status != cudaSuccess) static_cast<void>(cudaGetLastError());
}

inline void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  forget(status);
  const bool no_gpu = status == cudaErrorNoDevice || status == cudaErrorInsufficientDriver;
  const std::string cause = no_gpu ? "there is no NVIDIA GPU with a working driver here" : "CUDA failed";
  throw system_error(named_call::name() + ": " + cause + " (" + cudaGetErrorString(status) + ")", status);
}

/// CUB would return an error that the user's earlier call left pending as its own.
inline void check_nothing_pending() {
  const cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) return;
  if (status == cudaErrorNoDevice || status == cudaErrorInsufficientDriver) check(status);
  throw system_error(named_call::name() + ": a CUDA error predates this call (" + cudaGetErrorString(status) + ")",
                     status);
}

/// Host code never runs inside a kernel, as it does on a simulated device.
inline bool in_kernel() { return false; }

inline int current_device() {
  int device = 0;
  check(cudaGetDevice(&device));
  return device;
}

struct device_properties {
  int multiprocessors;
  int shared_bytes;          ///< the most that one block can have
  bool is_measured = false;  ///< whether Impulse's kernels are known to match or beat CUB's on it
};

inline device_properties describe(int device) {
  device_properties properties{};
  check(cudaDeviceGetAttribute(&properties.multiprocessors, cudaDevAttrMultiProcessorCount, device));
  check(cudaDeviceGetAttribute(&properties.shared_bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, device));
  int major = 0;
  check(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device));
  properties.is_measured = major == 9;
  return properties;
}

struct memory_state {
  std::size_t free;
  std::size_t total;
};

inline memory_state device_memory() {
  memory_state state{};
  check(cudaMemGetInfo(&state.free, &state.total));
  return state;
}

inline void begin_profiler_range(const char* name) noexcept { nvtxRangePushA(name); }
inline void end_profiler_range() noexcept { nvtxRangePop(); }

// Streams and events

/// The stream that is ordered with every ordered stream, whatever the build takes the null stream for.
inline stream legacy_stream() noexcept { return cudaStreamLegacy; }

inline stream create_stream(bool ordered) {
  stream created{};
  check(cudaStreamCreateWithFlags(&created, ordered ? cudaStreamDefault : cudaStreamNonBlocking));
  return created;
}

inline void destroy_stream(stream handle) noexcept { forget(cudaStreamDestroy(handle)); }

/// Not for a stream that is being captured.
inline std::uint64_t stream_id(stream handle) {
  unsigned long long id = 0;  // NOLINT(google-runtime-int): the runtime's own type
  check(cudaStreamGetId(handle, &id));
  return id;
}

inline void synchronize(stream handle) { check(cudaStreamSynchronize(handle)); }
inline void synchronize_device() noexcept { forget(cudaDeviceSynchronize()); }

inline event create_event() {
  event created{};
  check(cudaEventCreateWithFlags(&created, cudaEventDisableTiming));
  return created;
}

inline void record(event point, stream handle) { check(cudaEventRecord(point, handle)); }
inline void wait(event point) { check(cudaEventSynchronize(point)); }
inline void order_after(stream handle, event point) { check(cudaStreamWaitEvent(handle, point)); }

/// A failed stream counts as done: the next wait reports it.
inline bool is_done(event point) noexcept {
  const cudaError_t status = cudaEventQuery(point);
  forget(status);
  return status != cudaErrorNotReady;
}

// Memory. An allocation is aligned to 256 bytes, and is null when memory has run out.

inline void* allocated(cudaError_t status, void* const& pointer) {
  if (status == cudaErrorMemoryAllocation) {
    forget(status);
    return nullptr;
  }
  check(status);
  return pointer;
}

/// A pool that keeps its memory, and never makes one stream wait for another in order to reuse a block.
inline pool create_pool(int device) {
  cudaMemPoolProps properties{};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location.type = cudaMemLocationTypeDevice;
  properties.location.id = device;
  pool created{};
  check(cudaMemPoolCreate(&created, &properties));
  std::uint64_t keep = std::numeric_limits<std::uint64_t>::max();
  check(cudaMemPoolSetAttribute(created, cudaMemPoolAttrReleaseThreshold, &keep));
  int never = 0;
  check(cudaMemPoolSetAttribute(created, cudaMemPoolReuseAllowInternalDependencies, &never));
  return created;
}

inline void* allocate(pool from, stream handle, std::size_t bytes) {
  void* pointer = nullptr;
  return allocated(cudaMallocFromPoolAsync(&pointer, bytes, from, handle), pointer);
}

inline void deallocate(stream handle, void* pointer) noexcept { forget(cudaFreeAsync(pointer, handle)); }
inline void trim(pool from) { check(cudaMemPoolTrimTo(from, 0)); }

inline void* allocate_device(std::size_t bytes) {
  void* pointer = nullptr;
  return allocated(cudaMalloc(&pointer, bytes), pointer);
}

inline void free_device(void* pointer) noexcept { forget(cudaFree(pointer)); }

/// Host memory that kernels on every device can reach at the same address.
inline void* allocate_pinned(std::size_t bytes) {
  void* pointer = nullptr;
  return allocated(cudaHostAlloc(&pointer, bytes, cudaHostAllocPortable | cudaHostAllocMapped), pointer);
}

inline void free_pinned(void* pointer) noexcept { forget(cudaFreeHost(pointer)); }

inline bool is_pageable(const void* pointer) {
  cudaPointerAttributes attributes{};
  check(cudaPointerGetAttributes(&attributes, pointer));
  return attributes.type == cudaMemoryTypeUnregistered;
}

inline void copy_bytes(stream handle, void* to, const void* from, std::size_t bytes) {
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, handle));
}

inline void zero_bytes(stream handle, void* to, std::size_t bytes) { check(cudaMemsetAsync(to, 0, bytes, handle)); }

// Graphs

/// While one lives, this thread may allocate and query without breaking a capture, its own or another thread's.
class relaxed_capture {
 public:
  relaxed_capture() { check(cudaThreadExchangeStreamCaptureMode(&mode_)); }
  ~relaxed_capture() { forget(cudaThreadExchangeStreamCaptureMode(&mode_)); }
  relaxed_capture(const relaxed_capture&) = delete;
  relaxed_capture& operator=(const relaxed_capture&) = delete;

 private:
  cudaStreamCaptureMode mode_ = cudaStreamCaptureModeRelaxed;
};

/// Zero unless the stream is being captured.
inline std::uint64_t capture_id(stream handle) {
  cudaStreamCaptureStatus status{};
  unsigned long long id = 0;  // NOLINT(google-runtime-int): the runtime's own type
  check(cudaStreamGetCaptureInfo(handle, &status, &id));
  return status == cudaStreamCaptureStatusNone ? 0 : id + 1;
}

inline void begin_capture(stream handle) { check(cudaStreamBeginCapture(handle, cudaStreamCaptureModeRelaxed)); }

inline graph end_capture(stream handle) {
  cudaGraph_t captured{};
  check(cudaStreamEndCapture(handle, &captured));
  graph ready{};
  const cudaError_t status = cudaGraphInstantiate(&ready, captured, 0);
  forget(cudaGraphDestroy(captured));
  check(status);
  return ready;
}

inline void launch_graph(graph work, stream handle) { check(cudaGraphLaunch(work, handle)); }
inline void destroy_graph(graph work) noexcept { forget(cudaGraphExecDestroy(work)); }

/// Calls `release(object)`, on a thread that may not call the runtime, once the graph under capture and all its copies
/// and launches are gone. False where the vendor cannot.
inline bool keep_with_capture(stream handle, void* object, void (*release)(void*)) {
  cudaStreamCaptureStatus status{};
  cudaGraph_t captured{};
  check(cudaStreamGetCaptureInfo(handle, &status, nullptr, &captured));
  cudaUserObject_t holder{};
  check(cudaUserObjectCreate(&holder, object, release, 1, cudaUserObjectNoDestructorSync));
  check(cudaGraphRetainUserObject(captured, holder, 1, cudaGraphUserObjectMove));
  return true;
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::vendor
