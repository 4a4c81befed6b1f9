#pragma once

#include <impulse/backend/hip/library/common.h>

#include <rocprim/device/device_reduce.hpp>

namespace impulse::inline IMPULSE_BUILD::detail::gpu {

template <class Input, class Accumulator, class Operator>
  requires order_free<Accumulator, Input, Operator>
bool library_reduce(context& call, const Input& input, index count, const Accumulator& init, const Operator& op,
                    const result_slot<Accumulator>& result) {
  call_library(call, [&](void* storage, std::size_t& bytes) {
    return rocprim::reduce(storage, bytes, input, slot_output<Accumulator>{result}, init,
                           static_cast<std::size_t>(count), operator_on<Accumulator, Operator>{op}, call.stream());
  });
  return true;
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu
