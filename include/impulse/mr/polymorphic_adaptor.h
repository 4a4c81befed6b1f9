/// @file
/// A memory resource that is chosen at run time.
#pragma once

#include <impulse/mr/memory_resource.h>

namespace impulse::inline IMPULSE_BUILD::mr {

/// Passes each request to any resource with this pointer type, which it borrows.
template <class Pointer = void*>
class polymorphic_adaptor_resource final : public memory_resource<Pointer> {
 public:
  polymorphic_adaptor_resource(memory_resource<Pointer>* upstream) : upstream_(upstream) {}

  Pointer do_allocate(std::size_t bytes, std::size_t alignment = IMPULSE_MR_DEFAULT_ALIGNMENT) override {
    return upstream_->allocate(bytes, alignment);
  }

  void do_deallocate(Pointer block, std::size_t bytes, std::size_t alignment) override {
    upstream_->deallocate(block, bytes, alignment);
  }

  [[nodiscard]] IMPULSE_HOST_DEVICE bool do_is_equal(const memory_resource<Pointer>& other) const noexcept override {
    return this == &other || upstream_->do_is_equal(other);
  }

 private:
  memory_resource<Pointer>* upstream_;
};

}  // namespace impulse::inline IMPULSE_BUILD::mr
