#pragma once

#include <impulse/backend/cpu/marks.h>
#include <impulse/backend/cpu/submit.h>
#include <impulse/backend/select_tags.h>

#include <vector>

namespace impulse::inline IMPULSE_BUILD::detail::cpu {

/// Whether to keep each element of the tile that starts at `first`.
template <class Input, class Stencil, class Predicate>
auto test_of_tile([[maybe_unused]] Input input, [[maybe_unused]] Stencil stencil, index first, Predicate predicate) {
  if constexpr (std::is_same_v<Stencil, none>) {
    return cpu::test_of_tile(none{}, input, first, predicate);
  } else if constexpr (std::is_same_v<Stencil, unlike_previous>) {
    return [=, tile = input + first](index i) mutable {
      return first + i == 0 || !predicate(*(tile + (i - 1)), *(tile + i));
    };
  } else {
    return [=, tile = stencil + first](index i) mutable {
      auto&& item = *(tile + i);
      return static_cast<bool>(predicate(item));
    };
  }
}

template <class Input, class Stencil, class Output, class Rejected, class Predicate>
index select(Input input, Stencil stencil, index count, Output output, Rejected rejected, const Predicate& predicate) {
  constexpr bool parts = !std::is_same_v<Rejected, none>;
  index total = 0;
  chain::run(count, [&](chain::link link, index first, index size) {
    [[maybe_unused]] bool keeps[parts ? tile_items : 1];
    const marks kept(0, size, [&, test = cpu::test_of_tile(input, stencil, first, predicate)](index i) mutable {
      const bool keep = test(i);
      if constexpr (parts) keeps[i] = keep;
      return keep;
    });
    const auto deal = [&](auto tile) {
      const index before = link.in_turn([&] { return std::exchange(total, total + kept.count()); });
      // Elements that stay where they are must not be written: the next tile may be reading the last of them.
      if (std::is_same_v<Output, to_front> && before == first && kept.count() == size) return;
      if constexpr (parts) {
        cpu::gather(tile, marks(0, size, [&](index i) { return !keeps[i]; }), rejected + (first - before));
      }
      cpu::gather(tile, kept, detail::destination(input, output) + before);
    };
    if constexpr (std::is_same_v<Output, to_front>) {
      if (first + size < count) {
        // Once this tile has had its turn, later ones write over it.
        const std::vector<iterator_value_t<Input>> held(input + first, input + (first + size));
        return deal(held.begin());
      }
    }
    deal(input + first);
  });
  return total;
}

template <class Input, class Stencil, class Count, class Output, class Rejected, class Predicate>
late_count select_on(context& call, const Input& input, const Stencil& stencil, const Count& count,
                     const Output& output, const Rejected& rejected, const Predicate& predicate) {
  const auto body = [](const auto&... resolved) { return cpu::select(resolved...); };
  return count_in(cpu::submit_for<index>(call, body, input, stencil, count, output, rejected, predicate),
                  detail::bound(count));
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::cpu
