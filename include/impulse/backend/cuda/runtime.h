// The CUDA runtime, where it differs from HIP's. gpu/common_calls.h has the rest.
#pragma once

#include <cuda_runtime.h>
#include <nvtx3/nvToolsExt.h>

#include <impulse/backend/gpu/common_calls.h>

#include <cstdint>

namespace impulse::inline IMPULSE_BUILD::detail::vendor {

inline bool means_no_gpu(error status) noexcept {
  return status == cudaErrorNoDevice || status == cudaErrorInsufficientDriver;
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

inline void begin_profiler_range(const char* name) noexcept { nvtxRangePushA(name); }
inline void end_profiler_range() noexcept { nvtxRangePop(); }

// Streams

/// The stream that is ordered with every ordered stream, whatever the build takes the null stream for.
inline stream legacy_stream() noexcept { return cudaStreamLegacy; }

/// Not for a stream that is being captured.
inline std::uint64_t stream_id(stream handle) {
  unsigned long long id = 0;  // NOLINT(google-runtime-int): the runtime's own type
  check(cudaStreamGetId(handle, &id));
  return id;
}

// Memory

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

// Graphs

/// Zero unless the stream is being captured.
inline std::uint64_t capture_id(stream handle) {
  cudaStreamCaptureStatus status{};
  unsigned long long id = 0;  // NOLINT(google-runtime-int): the runtime's own type
  check(cudaStreamGetCaptureInfo(handle, &status, &id));
  return status == cudaStreamCaptureStatusNone ? 0 : id + 1;
}

inline graph end_capture(stream handle) {
  cudaGraph_t captured{};
  check(cudaStreamEndCapture(handle, &captured));
  graph ready{};
  const cudaError_t status = cudaGraphInstantiate(&ready, captured, 0);
  forget(cudaGraphDestroy(captured));
  check(status);
  return ready;
}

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
