#pragma once

#include <impulse/backend/seq/context.h>
#include <impulse/backend/seq/element.h>

namespace impulse::inline IMPULSE_BUILD::detail::seq {

/// One step of a scan. It reads before it writes, because the output may be the input.
IMPULSE_EITHER_SIDE
template <bool Inclusive, class Accumulator, class Input, class Output, class Operator>
IMPULSE_HOST_DEVICE void scan_step(Accumulator& sum, Input&& input, Output&& output, Operator& op) {
  if constexpr (Inclusive) {
    seq::absorb(sum, *input, op);
    seq::write(output, sum);
  } else {
    auto item = static_cast<Accumulator>(*input);
    seq::write(output, sum);
    seq::absorb(sum, portable::move(item), op);
  }
}

IMPULSE_EITHER_SIDE
template <class Accumulator, bool Inclusive, class Input, class Output, class Init, class Operator>
IMPULSE_HOST_DEVICE void scan(Input input, index count, Output output, const Init& init, Operator& op) {
  if (count <= 0) return;
  if constexpr (std::is_same_v<Init, none>) {
    const auto first = static_cast<Accumulator>(*input);
    seq::write(output, first);
    seq::scan<Accumulator, Inclusive>(++input, count - 1, ++output, first, op);
  } else {
    auto sum = static_cast<Accumulator>(init);
    // An exclusive scan has no use for its last element, and adding it could overflow.
    const index steps = Inclusive ? count : count - 1;
    for (index i = 0; i < steps; ++i, ++input, ++output) seq::scan_step<Inclusive>(sum, input, output, op);
    if constexpr (!Inclusive) seq::write(output, portable::move(sum));
  }
}

IMPULSE_EITHER_SIDE
template <class Accumulator, bool Inclusive, class Input, class Output, class Init, class Operator>
IMPULSE_HOST_DEVICE void scan_on(context& /*unused*/, std::type_identity<Accumulator> /*unused*/,
                                 std::bool_constant<Inclusive> /*unused*/, Input input, index count, Output output,
                                 const Init& init, Operator op) {
  seq::scan<Accumulator, Inclusive>(input, count, output, init, op);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::seq
