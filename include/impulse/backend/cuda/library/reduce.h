#pragma once

#include <impulse/backend/cuda/vendor.h>

#if !defined(IMPULSE_MEASURED_DEVICES_ONLY)

#include <impulse/backend/cuda/library/operator.h>

#include <cub/device/device_reduce.cuh>

namespace impulse::inline IMPULSE_BUILD::detail::gpu {

/// Below this, one launch of ours takes less time than the two of CUB.
inline constexpr index least_library_reduce = index{1} << 22;

template <class Input, class Accumulator, class Operator>
  requires order_free<Accumulator, Input, Operator>
bool library_reduce(context& call, const Input& input, index count, const Accumulator& init, const Operator& /*unused*/,
                    const result_slot<Accumulator>& result) {
  if (count < least_library_reduce || device::current().properties().is_measured) return false;
  call_library(call, [&](void* storage, std::size_t& bytes) {
    return cub::DeviceReduce::Reduce(storage, bytes, input, slot_output<Accumulator>{result}, count,
                                     cub_operator<Accumulator, Operator>(), init, call.stream());
  });
  return true;
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu

#endif
