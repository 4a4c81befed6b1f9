#pragma once

#include <impulse/backend/hip/library/common.h>

#include <rocprim/device/device_select.hpp>
#include <rocprim/iterator/transform_iterator.hpp>

namespace impulse::inline IMPULSE_BUILD::detail::gpu {

/// rocPRIM tests each element once, and none of a last tile's padding.
template <class Input, class Stencil, plain_item T, class Predicate>
  requires std::same_as<const Input, const T> && (std::is_pointer_v<Stencil> || std::same_as<Stencil, none>)
bool library_select(context& call, Input* input, const Stencil& stencil, index count, T* output,
                    const Predicate& predicate, const result_slot<index>& result) {
  if (count > most_items_in_one_launch || gpu::is_in_place(input, output)) return false;
  const flag_of<Predicate> test{predicate};
  const slot_output<index> kept{result};
  const auto size = static_cast<std::size_t>(count);
  call_library(call, [&](void* storage, std::size_t& bytes) {
    if constexpr (std::same_as<Stencil, none>) {
      return rocprim::select(storage, bytes, input, output, kept, size, test, call.stream());
    } else {
      const rocprim::transform_iterator<Stencil, flag_of<Predicate>, bool> flags(stencil, test);
      return rocprim::select(storage, bytes, input, flags, output, kept, size, call.stream());
    }
  });
  return true;
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu
