// What may stand in for the stencil and the output of a selection (select.h).
#pragma once

#include <impulse/detail/config.h>

#include <type_traits>

namespace impulse::inline IMPULSE_BUILD::detail {

/// For a stencil: an element is kept unless `predicate(previous, element)` holds.
struct unlike_previous {};

/// For an output: the kept elements go to the front of the input.
struct to_front {};

IMPULSE_EITHER_SIDE
template <class Input, class Output>
IMPULSE_HOST_DEVICE auto destination([[maybe_unused]] const Input& input, [[maybe_unused]] const Output& output) {
  if constexpr (std::is_same_v<Output, to_front>) {
    return input;
  } else {
    return output;
  }
}

}  // namespace impulse::inline IMPULSE_BUILD::detail
