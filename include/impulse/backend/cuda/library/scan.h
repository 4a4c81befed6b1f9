#pragma once

#include <impulse/backend/cuda/vendor.h>

#if !defined(IMPULSE_MEASURED_DEVICES_ONLY)

#include <impulse/backend/cuda/library/operator.h>

#include <cub/device/device_scan.cuh>

namespace impulse::inline IMPULSE_BUILD::detail::gpu {

/// Below this, one launch of ours takes less time than the two of CUB.
inline constexpr index least_library_scan = index{1} << 22;

template <class Accumulator, bool Inclusive, class Input, class Output, class Init, class Operator>
  requires order_free<Accumulator, Input, Operator> && std::is_arithmetic_v<Output>
bool library_scan(context& call, std::type_identity<Accumulator> /*unused*/, std::bool_constant<Inclusive> /*unused*/,
                  const Input& input, index count, Output* output, const Init& init, const Operator& /*unused*/) {
  if (count < least_library_scan || device::current().properties().is_measured) return false;
  const auto op = cub_operator<Accumulator, Operator>();
  call_library(call, [&](void* storage, std::size_t& bytes) {
    if constexpr (std::same_as<Init, none>) {
      return cub::DeviceScan::InclusiveScan(storage, bytes, input, output, op, count, call.stream());
    } else if constexpr (Inclusive) {
      return cub::DeviceScan::InclusiveScanInit(storage, bytes, input, output, op, static_cast<Accumulator>(init),
                                                count, call.stream());
    } else {
      return cub::DeviceScan::ExclusiveScan(storage, bytes, input, output, op, static_cast<Accumulator>(init), count,
                                            call.stream());
    }
  });
  return true;
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu

#endif
