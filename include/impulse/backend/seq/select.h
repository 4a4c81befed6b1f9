#pragma once

#include <impulse/backend/select_tags.h>
#include <impulse/backend/seq/context.h>
#include <impulse/backend/seq/element.h>

namespace impulse::inline IMPULSE_BUILD::detail::seq {

/// Writes to an output and steps it, unless that is `none`.
IMPULSE_EITHER_SIDE
template <class Output, class Item>
IMPULSE_HOST_DEVICE void append([[maybe_unused]] Output& output, [[maybe_unused]] Item&& item) {
  if constexpr (!std::is_same_v<Output, none>) {
    seq::write(output, portable::forward<Item>(item));
    ++output;
  }
}

IMPULSE_EITHER_SIDE
template <class Input, class Stencil, class Output, class Rejected, class Predicate>
IMPULSE_HOST_DEVICE index select_on(context& /*unused*/, Input input, [[maybe_unused]] Stencil stencil, index count,
                                    const Output& output, Rejected rejected, Predicate predicate) {
  auto to = detail::destination(input, output);
  index kept = 0;
  [[maybe_unused]] Input previous = input;
  for (index i = 0; i < count; ++i, ++input) {
    bool keep = false;
    if constexpr (std::is_same_v<Stencil, none>) {
      auto&& item = *input;
      keep = static_cast<bool>(predicate(item));
      if (keep) seq::append(to, portable::forward<decltype(item)>(item));
    } else {
      if constexpr (std::is_same_v<Stencil, unlike_previous>) {
        keep = i == 0 || !predicate(*previous, *input);
        if (i > 0) ++previous;
      } else {
        auto&& mark = *stencil;
        keep = static_cast<bool>(predicate(mark));
        ++stencil;
      }
      if (keep) seq::append(to, *input);
    }
    if constexpr (!std::is_same_v<Rejected, none>) {
      if (!keep) seq::append(rejected, *input);
    }
    kept += keep ? 1 : 0;
  }
  return kept;
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::seq
