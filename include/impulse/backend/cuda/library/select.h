#pragma once

#include <impulse/backend/cuda/vendor.h>

#if !defined(IMPULSE_MEASURED_DEVICES_ONLY)

#include <impulse/backend/gpu/library_call.h>

#include <cub/device/device_select.cuh>

namespace impulse::inline IMPULSE_BUILD::detail::gpu {

/// Below this, one launch of ours takes less time than the two of CUB.
inline constexpr index least_library_select = index{1} << 22;

/// CUB tests each element once, and none of a last tile's padding.
template <class Input, number T, class Predicate>
  requires std::same_as<const Input, const T>
bool library_select(context& call, Input* input, const none& /*unused*/, index count, T* output,
                    const Predicate& predicate, const result_slot<index>& result) {
  if (count < least_library_select || device::current().properties().is_measured) return false;
  if (gpu::is_in_place(input, output)) return false;
  call_library(call, [&](void* storage, std::size_t& bytes) {
    return cub::DeviceSelect::If(storage, bytes, input, output, slot_output<index>{result}, count,
                                 flag_of<Predicate>{predicate}, call.stream());
  });
  return true;
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu

#endif
