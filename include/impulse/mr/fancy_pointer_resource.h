/// @file
/// A memory resource under another pointer type.
#pragma once

#include <impulse/iterator/iterator_traits.h>
#include <impulse/mr/validator.h>

namespace impulse::inline IMPULSE_BUILD::mr {

/// The memory of `Upstream`, handed out as `Pointer`: that is the user's word for where it can be used.
template <class Upstream, class Pointer>
class fancy_pointer_resource final : public memory_resource<Pointer>, validator<Upstream> {
 public:
  fancy_pointer_resource() : upstream_(mr::get_global_resource<Upstream>()) {}
  fancy_pointer_resource(Upstream* upstream) : upstream_(upstream) {}

  [[nodiscard]] Pointer do_allocate(std::size_t bytes, std::size_t alignment = IMPULSE_MR_DEFAULT_ALIGNMENT) override {
    return Pointer(detail::unwrap(upstream_->do_allocate(bytes, alignment)));
  }

  void do_deallocate(Pointer block, std::size_t bytes, std::size_t alignment) override {
    upstream_->do_deallocate(typename Upstream::pointer(detail::unwrap(block)), bytes, alignment);
  }

 private:
  Upstream* upstream_;
};

}  // namespace impulse::inline IMPULSE_BUILD::mr
