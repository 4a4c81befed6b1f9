/// @file
/// The heap as a memory resource.
#pragma once

#include <impulse/mr/memory_resource.h>

#include <new>

namespace impulse::inline IMPULSE_BUILD::mr {

/// Ordinary host memory, from `operator new`.
class new_delete_resource : public memory_resource<> {
 public:
  void* do_allocate(std::size_t bytes, std::size_t alignment = IMPULSE_MR_DEFAULT_ALIGNMENT) override {
    return ::operator new(bytes, std::align_val_t{alignment});
  }

  void do_deallocate(void* block, std::size_t /*bytes*/,
                     std::size_t alignment = IMPULSE_MR_DEFAULT_ALIGNMENT) override {
    ::operator delete(block, std::align_val_t{alignment});
  }
};

using new_delete_resource_base = new_delete_resource;

}  // namespace impulse::inline IMPULSE_BUILD::mr
