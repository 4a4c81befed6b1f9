#pragma once

#include <impulse/backend/cpu/for_each.h>
#include <impulse/backend/seq/copy.h>

namespace impulse::inline IMPULSE_BUILD::detail::cpu {

template <class Input, class Output>
void copy(Input input, index count, Output output) {
  if constexpr (seq::bytewise<Input, Output>) {
    if (count < surely_parallel * 4 / index{sizeof(*input)}) return seq::copy(input, count, output);
  }
  cpu::for_each_piece(count, [&](index first, index last) { seq::copy(input + first, last - first, output + first); });
}

template <int BlockSize, class Input, class Count, class Output>
void copy_on(context& call, std::integral_constant<int, BlockSize> /*unused*/, const Input& input, const Count& count,
             const Output& output) {
  cpu::submit(call, [](auto... resolved) { cpu::copy(resolved...); }, input, count, output);
}

}  // namespace impulse::inline IMPULSE_BUILD::detail::cpu
