#pragma once

#include <impulse/backend/seq/context.h>

#include <type_traits>

namespace impulse::inline IMPULSE_BUILD::detail::seq {

IMPULSE_EITHER_SIDE
template <int BlockSize, class Function, class... Arguments>
IMPULSE_HOST_DEVICE void for_each_index_on(context& /*unused*/, std::integral_constant<int, BlockSize> /*unused*/,
                                           index count, Function function, Arguments... arguments) {
  for (index i = 0; i < count; ++i) function(i, arguments...);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::seq
