#pragma once

#include <impulse/backend/seq/context.h>
#include <impulse/backend/seq/element.h>

namespace impulse::inline IMPULSE_BUILD::detail::seq {

IMPULSE_EITHER_SIDE
template <class Input, class Stencil, class Output, class Predicate>
IMPULSE_HOST_DEVICE index select_on(context& /*unused*/, Input input, [[maybe_unused]] Stencil stencil, index count,
                                    Output output, Predicate predicate) {
  index kept = 0;
  for (index i = 0; i < count; ++i, ++input) {
    if constexpr (std::is_same_v<Stencil, none>) {
      auto&& item = *input;
      if (!predicate(item)) continue;
      seq::write(output, portable::forward<decltype(item)>(item));
    } else {
      auto&& mark = *stencil;
      const bool keep = static_cast<bool>(predicate(mark));
      ++stencil;
      if (!keep) continue;
      seq::write(output, *input);
    }
    ++output;
    ++kept;
  }
  return kept;
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::seq
