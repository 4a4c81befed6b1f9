#pragma once

#include <impulse/backend/seq/context.h>
#include <impulse/backend/seq/element.h>

#include <cstring>
#include <iterator>

namespace impulse::inline IMPULSE_BUILD::detail::seq {

/// Whether a copy between two such ranges is a copy of their bytes.
template <class Input, class Output>
concept bytewise = std::contiguous_iterator<Input> && std::contiguous_iterator<Output> &&
                   std::is_same_v<std::iter_reference_t<Output>, std::iter_value_t<Input>&> &&
                   std::is_convertible_v<std::iter_reference_t<Input>, const std::iter_value_t<Input>&> &&
                   std::is_trivially_copyable_v<std::iter_value_t<Input>> &&
                   std::is_trivially_assignable_v<std::iter_reference_t<Output>, std::iter_reference_t<Input>>;

IMPULSE_EITHER_SIDE
template <class Input, class Output>
IMPULSE_HOST_DEVICE void copy(Input input, index count, Output output) {
#if !defined(IMPULSE_DEVICE_PASS)
  if constexpr (bytewise<Input, Output>) {
    if (count > 0) std::memmove(std::to_address(output), std::to_address(input), sizeof(*input) * std::size_t(count));
    return;
  }
#endif
  for (index i = 0; i < count; ++i, ++input, ++output) seq::write(output, *input);
}

IMPULSE_EITHER_SIDE
template <int BlockSize, class Input, class Output>
IMPULSE_HOST_DEVICE void copy_on(context& /*unused*/, std::integral_constant<int, BlockSize> /*unused*/, Input input,
                                 index count, Output output) {
  seq::copy(input, count, output);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::seq
