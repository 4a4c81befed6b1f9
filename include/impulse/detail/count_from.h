#pragma once

#include <impulse/backend/evaluate.h>

namespace impulse::inline IMPULSE_BUILD::detail {

/// `function(counts...)`, as a count of at most `most` that is late if any of those is.
IMPULSE_EITHER_SIDE
template <class Context, class Function, class... Counts>
IMPULSE_HOST_DEVICE auto count_from([[maybe_unused]] Context& context, [[maybe_unused]] index most,
                                    const Function& function, const Counts&... counts) {
  if constexpr ((late<Counts> || ...)) {
    return count_in(primitive::evaluate<index>(context, function, counts...).cell, most);
  } else {
    return function(counts...);
  }
}

}  // namespace impulse::inline IMPULSE_BUILD::detail
