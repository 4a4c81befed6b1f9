// The runtime of the simulated GPU: what cuda/runtime.h documents, on the queues of the CPU back end.
//
// It is as strict as the strictest real one. It throws where that would fail, as in a wait for a stream that is being
// captured, and it waits where that would, as in `free_device`.
#pragma once

#include <impulse/backend/cpu/task.h>
#include <impulse/no_wait_scope.h>

#include <cstddef>
#include <cstdint>
#include <functional>

namespace impulse::inline IMPULSE_BUILD::detail::vendor {

using stream = struct stream_state*;
using event = struct event_state*;
using pool = struct pool_state*;
using graph = struct graph_state*;

struct device_properties {
  int multiprocessors;
  int shared_bytes;
};

struct memory_state {
  std::size_t free;
  std::size_t total;
};

inline void check_nothing_pending() {}
inline bool in_kernel() { return cpu::task_scope::active(); }
inline int current_device() { return 0; }
device_properties describe(int device);
memory_state device_memory();

inline void begin_profiler_range(const char* /*name*/) noexcept {}
inline void end_profiler_range() noexcept {}

// Streams and events

inline stream legacy_stream() noexcept { return nullptr; }
stream create_stream(bool ordered);
void destroy_stream(stream handle) noexcept;
std::uint64_t stream_id(stream handle);
void synchronize(stream handle);
void synchronize_device() noexcept;

event create_event();
void record(event point, stream handle);
void wait(event point);
void order_after(stream handle, event point);
bool is_done(event point) noexcept;

// Memory, which starts as garbage

pool create_pool(int device);
void* allocate(pool from, stream handle, std::size_t bytes);
void deallocate(stream handle, void* pointer) noexcept;
inline void trim(pool /*from*/) {}

void* allocate_device(std::size_t bytes);
void free_device(void* pointer) noexcept;
void* allocate_pinned(std::size_t bytes);
void free_pinned(void* pointer) noexcept;
inline void* allocate_managed(std::size_t bytes) { return allocate_pinned(bytes); }
inline void free_managed(void* pointer) noexcept { free_pinned(pointer); }

bool is_pageable(const void* pointer);
void copy_bytes(stream handle, void* to, const void* from, std::size_t bytes);
void zero_bytes(stream handle, void* to, std::size_t bytes);

// Graphs

/// Every capture here is relaxed.
struct [[maybe_unused]] relaxed_capture {};

std::uint64_t capture_id(stream handle);
void begin_capture(stream handle);
graph end_capture(stream handle);
void launch_graph(graph work, stream handle);
void destroy_graph(graph work) noexcept;
bool keep_with_capture(stream handle, void* object, void (*release)(void*));

// What cuda/inspect.h documents

struct reach {
  bool from_host;
  bool from_device;
};

reach reach_of(const void* address) noexcept;
int device_of(stream handle);

// What this vendor alone has

/// A stream that claims to belong to device 1. It is never destroyed.
stream stream_of_another_device();

/// Queues host code.
void enqueue(stream handle, std::function<void()> task);

/// Throws `system_error` if the stream is being captured, where a real runtime would refuse `action`.
void refuse_in_capture(stream handle, const char* action);

}  // namespace impulse::inline IMPULSE_BUILD::detail::vendor
