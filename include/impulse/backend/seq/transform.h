#pragma once

#include <impulse/backend/seq/context.h>
#include <impulse/backend/seq/element.h>
#include <impulse/functional/function_objects.h>

#include <cstring>
#include <iterator>

namespace impulse::inline IMPULSE_BUILD::detail::seq {

/// Whether a transform is a copy of bytes.
template <class Function, class Output, class... Inputs>
inline constexpr bool copies_bytes = false;

template <std::contiguous_iterator Output, std::contiguous_iterator Input>
inline constexpr bool copies_bytes<identity<>, Output, Input> =
    std::is_same_v<std::iter_reference_t<Output>, std::iter_value_t<Input>&> &&
    std::is_convertible_v<std::iter_reference_t<Input>, const std::iter_value_t<Input>&> &&
    std::is_trivially_copyable_v<std::iter_value_t<Input>> &&
    std::is_trivially_assignable_v<std::iter_reference_t<Output>, std::iter_reference_t<Input>>;

/// All is passed by value, so that the compiler knows that no store in the loop changes it.
IMPULSE_EITHER_SIDE
template <class Function, class Output, class... Inputs>
IMPULSE_HOST_DEVICE void transform(index count, [[maybe_unused]] Function function, [[maybe_unused]] Output output,
                                   Inputs... inputs) {
#if !defined(IMPULSE_DEVICE_PASS)
  if constexpr (copies_bytes<Function, Output, Inputs...>) {
    const std::size_t bytes = sizeof(*output) * static_cast<std::size_t>(count);
    if (count > 0) std::memmove(std::to_address(output), std::to_address(inputs)..., bytes);
  } else
#endif
  {
    IMPULSE_UNROLL_ON_HOST
    for (index i = 0; i < count; ++i, (static_cast<void>(++inputs), ...)) {
      if constexpr (std::is_same_v<Output, none>) {
        static_cast<void>(function(*inputs...));
      } else {
        seq::write(output, function(*inputs...));
        ++output;
      }
    }
  }
}

IMPULSE_EITHER_SIDE
template <int BlockSize, class Function, class Output, class... Inputs>
IMPULSE_HOST_DEVICE void transform_on(context& /*unused*/, std::integral_constant<int, BlockSize> /*unused*/,
                                      index count, const Function& function, const Output& output,
                                      const Inputs&... inputs) {
#if !defined(IMPULSE_DEVICE_PASS)
  // On the host, device memory is reached through its proxies, unless the function needs the elements themselves.
  if constexpr (std::is_invocable_v<Function&, decltype(*std::declval<Inputs&>())...>) {
    seq::transform(count, function, output, inputs...);
  } else
#endif
  {
    seq::transform(count, function, detail::unwrap(output), detail::unwrap(inputs)...);
  }
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::seq
