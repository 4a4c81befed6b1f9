/// @file
/// The kinds of memory that the default back end can use, as resources.
#pragma once

#include <impulse/mr/memory_resource.h>
#include <impulse/universal_ptr.h>

namespace impulse::inline IMPULSE_BUILD {
namespace detail {

enum class memory_kind { device, managed, pinned };

/// Each block comes straight from the runtime, so any stream can use it at once. Freeing one waits for the device.
template <memory_kind Kind, class Pointer, class Runtime = default_runtime>
class runtime_resource final : public mr::memory_resource<Pointer> {
 public:
  Pointer do_allocate(std::size_t bytes, std::size_t alignment = IMPULSE_MR_DEFAULT_ALIGNMENT) override {
    bytes = larger<std::size_t>(bytes, 1);  // a GPU answers a request for nothing as it does one that fails
    if constexpr (Kind == memory_kind::pinned) {
      return Pointer(Runtime::allocate_pinned(bytes, alignment));
    } else if constexpr (Kind == memory_kind::managed && !Runtime::is_host) {
      return Pointer(Runtime::allocate_managed(bytes, alignment));
    } else {
      return Pointer(Runtime::allocate_device(bytes, alignment));
    }
  }

  void do_deallocate(Pointer block, std::size_t /*bytes*/, std::size_t alignment) override {
    if (Runtime::is_host && !Runtime::in_task()) Runtime::synchronize_device();  // as a GPU's own call does
    if constexpr (Kind == memory_kind::pinned) {
      Runtime::free_pinned(detail::unwrap(block), alignment);
    } else if constexpr (Kind == memory_kind::managed && !Runtime::is_host) {
      Runtime::free_managed(detail::unwrap(block));
    } else {
      Runtime::free_device(detail::unwrap(block), alignment);
    }
  }
};

}  // namespace detail

/// The memory of the current device: `cudaMalloc`, `hipMalloc` or the heap.
using device_memory_resource = detail::runtime_resource<detail::memory_kind::device, device_ptr<void>>;

/// Managed memory, which moves to the side that uses it.
using universal_memory_resource = detail::runtime_resource<detail::memory_kind::managed, universal_ptr<void>>;

/// Page-locked host memory that the device can reach.
using universal_host_pinned_memory_resource =
    detail::runtime_resource<detail::memory_kind::pinned, universal_ptr<void>>;

}  // namespace impulse::inline IMPULSE_BUILD
