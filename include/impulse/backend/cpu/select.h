#pragma once

#include <impulse/backend/cpu/marks.h>
#include <impulse/backend/cpu/submit.h>

namespace impulse::inline IMPULSE_BUILD::detail::cpu {

template <class Input, class Stencil, class Output, class Predicate>
index select(Input input, Stencil stencil, index count, Output output, const Predicate& predicate) {
  if constexpr (std::is_same_v<Stencil, none>) {
    return cpu::select(input, input, count, output, predicate);
  } else {
    index total = 0;
    chain::run(count, [&](chain::link link, index first, index size) {
      const marks kept(0, size, [own = predicate, tile = stencil + first](index i) mutable {
        auto&& item = *(tile + i);
        return static_cast<bool>(own(item));
      });
      const index before = link.in_turn([&] { return std::exchange(total, total + kept.count()); });
      cpu::gather(input + first, kept, output + before);
    });
    return total;
  }
}

template <class Input, class Stencil, class Count, class Output, class Predicate>
late_count select_on(context& call, const Input& input, const Stencil& stencil, const Count& count,
                     const Output& output, const Predicate& predicate) {
  const auto body = [predicate](const auto&... resolved) { return cpu::select(resolved..., predicate); };
  return count_in(cpu::submit_for<index>(call, body, input, stencil, count, output), detail::bound(count));
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::cpu
