#pragma once

#include <impulse/backend/hip/library/common.h>

#include <rocprim/device/device_scan.hpp>
#include <rocprim/iterator/transform_iterator.hpp>

namespace impulse::inline IMPULSE_BUILD::detail::gpu {

template <class To>
struct convert_to {
  template <class From>
  IMPULSE_HOST_DEVICE To operator()(From value) const {
    return static_cast<To>(value);
  }
};

/// Before ROCm 7 an inclusive scan takes no init.
template <class Accumulator, bool Inclusive, class Input, class Output, class Init, class Operator>
  requires order_free<Accumulator, Input, Operator> && std::is_arithmetic_v<Output> &&
           (Inclusive == std::same_as<Init, none>)
bool library_scan(context& call, std::type_identity<Accumulator> /*unused*/, std::bool_constant<Inclusive> /*unused*/,
                  const Input& input, index count, Output* output, const Init& init, const Operator& op) {
  if (count > most_items_in_one_launch) return false;
  const rocprim::transform_iterator<Input, convert_to<Accumulator>, Accumulator> items(input, {});
  const operator_on<Accumulator, Operator> fold{op};
  const auto size = static_cast<std::size_t>(count);
  call_library(call, [&](void* storage, std::size_t& bytes) {
    if constexpr (Inclusive) {
      return rocprim::inclusive_scan(storage, bytes, items, output, size, fold, call.stream());
    } else {
      const auto first = static_cast<Accumulator>(init);
      return rocprim::exclusive_scan(storage, bytes, items, output, first, size, fold, call.stream());
    }
  });
  return true;
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::gpu
