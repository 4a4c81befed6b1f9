#pragma once

#include <impulse/backend/gpu/library_call.h>

#include <cuda/functional>
#include <cuda/std/functional>

namespace impulse::inline IMPULSE_BUILD::detail::gpu {

/// An order-free operator as the one that CUB knows and is tuned for. Naming its type also fixes CUB's accumulator.
template <class Accumulator, class Operator>
constexpr auto cub_operator() {
  if constexpr (one_of<Operator, Accumulator, minimum>) {
    return ::cuda::minimum<Accumulator>{};
  } else if constexpr (one_of<Operator, Accumulator, maximum>) {
    return ::cuda::maximum<Accumulator>{};
  } else if constexpr (one_of<Operator, Accumulator, bit_and>) {
    return ::cuda::std::bit_and<Accumulator>{};
  } else if constexpr (one_of<Operator, Accumulator, bit_or>) {
    return ::cuda::std::bit_or<Accumulator>{};
  } else if constexpr (one_of<Operator, Accumulator, bit_xor>) {
    return ::cuda::std::bit_xor<Accumulator>{};
  } else {
    static_assert(one_of<Operator, Accumulator, plus, std::plus>, "an order-free operator is missing here");
    return ::cuda::std::plus<Accumulator>{};
  }
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu
